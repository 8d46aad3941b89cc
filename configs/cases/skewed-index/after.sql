CREATE MULTISET TABLE sale AS (SELECT * FROM sale_feed) WITH DATA PRIMARY INDEX (sale_id);
SELECT sale_month, COUNT(*) AS sales, SUM(amount) AS revenue FROM sale GROUP BY sale_month;

SELECT a.branch, COUNT(*) AS transfers, SUM(t.amount) AS total
FROM transfer AS t JOIN account AS a ON CAST(t.account_text AS BIGINT) = a.account_number
GROUP BY a.branch;

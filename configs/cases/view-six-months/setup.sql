CREATE MULTISET TABLE receipt AS (
  SELECT i AS receipt_id, DATE '2024-01-01' + i MOD 366 AS receipt_date, i MOD 11 AS store
  FROM SERIES(1, ${receipts}) AS s
) WITH DATA PRIMARY INDEX (receipt_id)
PARTITION BY RANGE_N(receipt_date BETWEEN DATE '2024-01-01' AND DATE '2024-12-31'
                     EACH INTERVAL '1' MONTH);
CREATE MULTISET TABLE receipt_line AS (
  SELECT i / 4 AS receipt_id, DATE '2024-01-01' + i / 4 MOD 366 AS posted_date,
         CAST(i MOD 997 AS DECIMAL(9,2)) AS amount, CAST('article' AS CHAR(300)) AS description
  FROM SERIES(4, 4 * ${receipts}) AS s
) WITH DATA PRIMARY INDEX (receipt_id)
PARTITION BY RANGE_N(posted_date BETWEEN DATE '2024-01-01' AND DATE '2024-12-31'
                     EACH INTERVAL '1' MONTH);
CREATE MULTISET TABLE daily_revenue (sale_date DATE, store BIGINT, revenue DECIMAL(18,2))
PRIMARY INDEX (sale_date, store);
REPLACE VIEW recent_sale AS
  SELECT r.receipt_date, r.store, l.amount
  FROM receipt AS r JOIN receipt_line AS l ON l.receipt_id = r.receipt_id
  WHERE r.receipt_date >= DATE '2024-07-01' AND l.posted_date >= DATE '2024-07-01';

CREATE MULTISET TABLE voucher AS (
  SELECT i AS voucher_id, i MOD 6 AS campaign FROM SERIES(1, 100) AS s
) WITH DATA PRIMARY INDEX (voucher_id);
COLLECT STATISTICS COLUMN (voucher_id) ON voucher;
INSERT INTO voucher SELECT i + 100, i MOD 6 FROM SERIES(1, ${vouchers}) AS s;
CREATE MULTISET TABLE customer_order AS (
  SELECT i AS order_id, i * 7 MOD ${vouchers} + 1 AS voucher_id,
         CAST(i MOD 997 AS DECIMAL(9,2)) AS amount
  FROM SERIES(1, ${orders}) AS s
) WITH DATA PRIMARY INDEX (order_id);

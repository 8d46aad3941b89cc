CREATE MULTISET TABLE sale_feed AS (
  SELECT i AS sale_id,
         CASE WHEN i MOD 2 = 0 THEN 1 ELSE i MOD 200000 + 2 END AS customer_id,
         i MOD 12 + 1 AS sale_month,
         CAST(i MOD 997 AS DECIMAL(9,2)) AS amount
  FROM SERIES(1, ${sales}) AS s
) WITH DATA PRIMARY INDEX (sale_month, sale_id);

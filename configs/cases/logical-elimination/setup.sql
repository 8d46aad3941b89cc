CREATE MULTISET TABLE listing AS (
  SELECT i AS item_id,
         CAST(DATE '2024-01-01' + i MOD 355 AS TIMESTAMP(0)) AS created_at,
         CASE WHEN i MOD 101 = 0 THEN DATE '1969-12-31'
              ELSE DATE '2024-01-01' + i MOD 355 + i MOD 11 END AS end_date,
         CAST(i MOD 997 AS DECIMAL(9,2)) AS price
  FROM SERIES(1, ${listings}) AS s
) WITH DATA PRIMARY INDEX (item_id)
PARTITION BY RANGE_N(end_date BETWEEN DATE '2024-01-01' AND DATE '2024-12-31'
                     EACH INTERVAL '1' DAY, NO RANGE);

CREATE MULTISET TABLE merchant AS (
  SELECT i AS merchant_id, i MOD 9 AS country FROM SERIES(1, ${merchants}) AS s
) WITH DATA UNIQUE PRIMARY INDEX (merchant_id);
CREATE MULTISET TABLE payment AS (
  SELECT i AS payment_id,
         CASE WHEN i MOD 5 = 0 THEN i / 5 MOD ${merchants} + 1 ELSE 1 END AS merchant_id,
         CAST(i MOD 997 AS DECIMAL(9,2)) AS amount
  FROM SERIES(1, ${payments}) AS s
) WITH DATA PRIMARY INDEX (payment_id);

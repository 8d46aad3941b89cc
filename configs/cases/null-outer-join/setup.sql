CREATE MULTISET TABLE card AS (
  SELECT i AS card_id, i MOD 7 AS issuer FROM SERIES(1, ${cards}) AS s
) WITH DATA UNIQUE PRIMARY INDEX (card_id);
CREATE MULTISET TABLE payment AS (
  SELECT i AS payment_id,
         CASE WHEN i MOD 10 = 0 THEN i / 10 MOD ${cards} + 1 END AS card_id,
         CAST(i MOD 997 AS DECIMAL(9,2)) AS amount
  FROM SERIES(1, ${payments}) AS s
) WITH DATA PRIMARY INDEX (payment_id);

CREATE MULTISET TABLE product AS (
  SELECT i AS id,
         CAST(CASE WHEN i MOD 10 = 0 THEN 'green apple ' ELSE 'yellow pear ' END || TRIM(i)
              AS VARCHAR(40)) AS name
  FROM SERIES(1, ${products}) AS s
) WITH DATA PRIMARY INDEX (id);
CREATE MULTISET TABLE offer AS (SELECT id + 1 AS id, name FROM product)
WITH DATA PRIMARY INDEX (id);
CREATE MULTISET TABLE review AS (SELECT id + 2 AS id, name FROM product)
WITH DATA PRIMARY INDEX (id);

CREATE MULTISET TABLE client_record AS (
  SELECT i AS record_id, i MOD ${clients} AS client_id, i MOD 7 AS segment,
         CAST('street ' || TRIM(i MOD 900) AS CHAR(60)) AS address
  FROM SERIES(1, 3 * ${clients}) AS s
) WITH DATA UNIQUE PRIMARY INDEX (record_id);

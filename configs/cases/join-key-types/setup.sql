CREATE MULTISET TABLE account AS (
  SELECT i AS account_id, i MOD 20 AS branch, 40817000000000 + i AS account_number,
         CAST(account_number AS VARCHAR(40)) AS account_text
  FROM SERIES(1, ${accounts}) AS s
) WITH DATA PRIMARY INDEX (account_id);
CREATE MULTISET TABLE transfer AS (
  SELECT i AS transfer_id, CAST(i MOD 997 AS DECIMAL(12,2)) AS amount,
         40817000000001 + i * 7 MOD ${accounts} AS account_number,
         CAST(account_number AS VARCHAR(40)) AS account_text
  FROM SERIES(1, ${transfers}) AS s
) WITH DATA PRIMARY INDEX (transfer_id);

CREATE MULTISET TABLE card_stage AS (
  SELECT i AS card_id,
         CAST(4276000000000000 + i * 7 MOD ${keys} AS VARCHAR(20)) AS agreement_code,
         CAST(4276000000000000 + i * 11 MOD ${keys} AS VARCHAR(20)) AS client_code,
         i MOD 3 AS product_code, i MOD 4 AS branch_code, i MOD 5 AS office_code,
         i MOD 6 AS region_code, i MOD 7 AS status_code, i MOD 8 AS reason_code,
         i MOD 9 AS class_code, i MOD 10 AS subtype_code, i MOD 11 AS bin_code,
         i MOD 12 AS currency_code
  FROM SERIES(1, ${cards}) AS s
) WITH DATA PRIMARY INDEX (card_id);
CREATE MULTISET TABLE agreement_key AS (
  SELECT i AS id, CAST(4276000000000000 + i - 1 AS VARCHAR(20)) AS code
  FROM SERIES(1, ${keys}) AS s
) WITH DATA PRIMARY INDEX (id);
CREATE MULTISET TABLE client_key AS agreement_key WITH DATA;
CREATE MULTISET TABLE product_key AS (
  SELECT i AS id, i - 1 AS code FROM SERIES(1, 10) AS s
) WITH DATA PRIMARY INDEX (id);
CREATE MULTISET TABLE branch_key AS product_key WITH DATA;
CREATE MULTISET TABLE office_key AS product_key WITH DATA;
CREATE MULTISET TABLE region_key AS product_key WITH DATA;
CREATE MULTISET TABLE status_key AS product_key WITH DATA;
CREATE MULTISET TABLE reason_key AS product_key WITH DATA;
CREATE MULTISET TABLE class_key AS product_key WITH DATA;
CREATE MULTISET TABLE subtype_key AS product_key WITH DATA;
CREATE MULTISET TABLE bin_key AS product_key WITH DATA;
CREATE MULTISET TABLE currency_key AS product_key WITH DATA;
COLLECT STATISTICS COLUMN (card_id) ON card_stage;
COLLECT STATISTICS COLUMN (id) ON agreement_key;
COLLECT STATISTICS COLUMN (id) ON client_key;
COLLECT STATISTICS COLUMN (id) ON product_key;
COLLECT STATISTICS COLUMN (id) ON branch_key;
COLLECT STATISTICS COLUMN (id) ON office_key;
COLLECT STATISTICS COLUMN (id) ON region_key;
COLLECT STATISTICS COLUMN (id) ON status_key;
COLLECT STATISTICS COLUMN (id) ON reason_key;
COLLECT STATISTICS COLUMN (id) ON class_key;
COLLECT STATISTICS COLUMN (id) ON subtype_key;
COLLECT STATISTICS COLUMN (id) ON bin_key;
COLLECT STATISTICS COLUMN (id) ON currency_key;

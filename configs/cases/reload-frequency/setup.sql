CREATE MULTISET TABLE listing AS (
  SELECT i AS item_id, i MOD 300 AS category, i * 7 MOD 100003 AS seller_id
  FROM SERIES(1, ${listings}) AS s
) WITH DATA PRIMARY INDEX (item_id);
CREATE MULTISET TABLE category_reach (category BIGINT, sellers INTEGER) PRIMARY INDEX (category);

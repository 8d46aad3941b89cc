CREATE MULTISET TABLE stock AS (
  SELECT i MOD 320 AS store, i / 320 AS article, i MOD 23 + 2 AS units
  FROM SERIES(1, 320 * ${articles}) AS s
) WITH DATA PRIMARY INDEX (store);
CREATE MULTISET TABLE stock_count AS (
  SELECT store, article, units - article MOD 2 AS units FROM stock
) WITH DATA PRIMARY INDEX (store);
CREATE MULTISET TABLE stock_by_article AS (SELECT * FROM stock)
WITH DATA PRIMARY INDEX (store, article);
CREATE MULTISET TABLE count_by_article AS (SELECT * FROM stock_count)
WITH DATA PRIMARY INDEX (store, article);

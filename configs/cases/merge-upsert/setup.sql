CREATE MULTISET TABLE watched_item AS (
  SELECT 2 * i AS item_id, CAST(i MOD 997 AS DECIMAL(9,2)) AS price, i MOD 31 AS watchers
  FROM SERIES(1, ${items}) AS s
) WITH DATA UNIQUE PRIMARY INDEX (item_id);
CREATE MULTISET TABLE item_feed AS (
  SELECT 9 * i AS item_id, CAST(i MOD 499 AS DECIMAL(9,2)) AS price
  FROM SERIES(1, ${items} / 5) AS s
) WITH DATA UNIQUE PRIMARY INDEX (item_id);

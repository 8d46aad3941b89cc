CREATE MULTISET TABLE listing AS (
  SELECT i AS item_id, i MOD 2 * (i MOD 9 + 1) AS site_id, CAST(i MOD 997 AS DECIMAL(9,2)) AS price
  FROM SERIES(1, ${listings}) AS s
) WITH DATA UNIQUE PRIMARY INDEX (item_id);
CREATE MULTISET TABLE feedback AS (
  SELECT i AS feedback_id, i * 7 MOD ${listings} + 1 AS item_id,
         item_id MOD 2 * (item_id MOD 9 + 1) AS site_id, i MOD 5 AS score
  FROM SERIES(1, 3 * ${listings}) AS s
) WITH DATA PRIMARY INDEX (feedback_id);
COLLECT STATISTICS COLUMN (site_id) ON listing;
COLLECT STATISTICS COLUMN (site_id) ON feedback;

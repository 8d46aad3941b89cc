CREATE MULTISET TABLE listing AS (
  SELECT i AS item_id, DATE '2024-01-01' + i MOD 60 AS end_date, i MOD 13 AS bids
  FROM SERIES(1, ${listings}) AS s
) WITH DATA PRIMARY INDEX (item_id)
PARTITION BY RANGE_N(end_date BETWEEN DATE '2024-01-01' AND DATE '2024-02-29'
                     EACH INTERVAL '1' DAY);
COLLECT STATISTICS COLUMN (item_id), COLUMN (PARTITION) ON listing;
CREATE MULTISET TABLE listing_detail AS (
  SELECT i AS item_id, DATE '2024-01-01' + i MOD 60 AS end_date, i MOD 5 AS photos
  FROM SERIES(1, ${listings}) AS s
) WITH DATA PRIMARY INDEX (item_id)
PARTITION BY RANGE_N(end_date BETWEEN DATE '2023-11-17' AND DATE '2024-02-29'
                     EACH INTERVAL '1' DAY);
COLLECT STATISTICS COLUMN (item_id), COLUMN (PARTITION) ON listing_detail;
CREATE MULTISET TABLE aligned_detail AS (
  SELECT i AS item_id, DATE '2024-01-01' + i MOD 60 AS end_date, i MOD 5 AS photos
  FROM SERIES(1, ${listings}) AS s
) WITH DATA PRIMARY INDEX (item_id)
PARTITION BY RANGE_N(end_date BETWEEN DATE '2024-01-01' AND DATE '2024-02-29'
                     EACH INTERVAL '1' DAY);
COLLECT STATISTICS COLUMN (item_id), COLUMN (PARTITION) ON aligned_detail;

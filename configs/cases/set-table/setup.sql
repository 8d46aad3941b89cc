CREATE MULTISET TABLE reading_feed AS (
  SELECT i MOD 64 AS sensor_id, i / 64 AS tick, i MOD 101 AS level
  FROM SERIES(1, 64 * ${ticks}) AS s
) WITH DATA PRIMARY INDEX (tick);

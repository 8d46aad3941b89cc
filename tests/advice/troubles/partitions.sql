-- amps 6 --set optimizer.hash_join_memory=16KB
CREATE DATABASE fleet AS PERM = 1e10;
CREATE MULTISET TABLE fleet.trip AS (
  SELECT i AS trip_id, CURRENT_DATE - i MOD 700 AS "Day", i MOD 90 AS km,
         CAST(CURRENT_DATE - i MOD 700 - i MOD 5 AS TIMESTAMP(0)) AS booked_at,
         CAST(i MOD 700 / 10 AS INTEGER) AS period_no
  FROM SERIES(1, 42000) AS s
) WITH DATA PRIMARY INDEX (trip_id)
PARTITION BY RANGE_N("Day" BETWEEN DATE '2020-01-01' AND DATE '2099-12-31' EACH INTERVAL '1' MONTH);
CREATE MULTISET TABLE fleet.toll AS (
  SELECT trip_id, "Day" AS toll_day, "Day" + trip_id MOD 3 AS billed_day, km / 9 AS fee,
         CAST('gate' AS CHAR(200)) AS note
  FROM fleet.trip
) WITH DATA PRIMARY INDEX (trip_id)
PARTITION BY RANGE_N(toll_day BETWEEN DATE '2020-01-01' AND DATE '2099-12-31'
  EACH INTERVAL '1' MONTH);
CREATE MULTISET TABLE fleet.bill AS (SELECT trip_id, billed_day, fee, note FROM fleet.toll)
WITH DATA PRIMARY INDEX (trip_id)
PARTITION BY RANGE_N(billed_day BETWEEN DATE '2020-01-01' AND DATE '2099-12-31'
  EACH INTERVAL '1' MONTH);
CREATE MULTISET TABLE fleet.damage AS (SELECT trip_id, "Day" AS hit_day, km AS cost FROM fleet.trip)
WITH DATA PRIMARY INDEX (trip_id)
PARTITION BY RANGE_N(hit_day BETWEEN DATE '2019-01-01' AND DATE '2099-12-31' EACH INTERVAL '7' DAY);
CREATE MULTISET TABLE fleet.ledger AS (SELECT trip_id, period_no, km FROM fleet.trip)
WITH DATA PRIMARY INDEX (trip_id) PARTITION BY RANGE_N(period_no BETWEEN 0 AND 99 EACH 1);
CREATE MULTISET TABLE fleet.batch_run AS (
  SELECT CURRENT_DATE - 100 - i AS run_day
  FROM SERIES(0, 9) AS s) WITH DATA PRIMARY INDEX (run_day);
DATABASE fleet;
CREATE VIEW tolled (on_day, km, fee) AS
  SELECT t."Day", t.km, l.fee FROM trip t, toll l WHERE l.trip_id = t.trip_id;
CREATE VIEW billed AS
  SELECT t."Day", SUM(b.fee) AS fee FROM trip t JOIN bill b ON b.trip_id = t.trip_id GROUP BY 1;
CREATE VIEW outlay AS SELECT toll_day AS paid, fee FROM toll UNION ALL SELECT billed_day, fee
FROM bill;
CREATE VIEW trip_by_year AS SELECT km, CURRENT_DATE - "Day" AS age FROM trip;

-- expect hidden-partition-column: CURRENT_DATE - 19
SELECT SUM(km) FROM fleet.trip WHERE "Day" + 20 > CURRENT_DATE;

-- expect hidden-partition-column
SELECT SUM(km) FROM fleet.trip AS t
WHERE TO_CHAR(t."Day", 'YYYYMM') = TO_CHAR(CURRENT_DATE - 200, 'YYYYMM') AND km > 3;

-- expect hidden-partition-column
SELECT SUM(km) FROM fleet.trip WHERE EXTRACT(MONTH FROM "Day") = 3;

-- expect hidden-partition-column
SELECT SUM(km) FROM fleet.trip_by_year WHERE age < 45;

-- expect hidden-partition-column
SELECT trip_id, CURRENT_DATE - "Day" AS age FROM fleet.trip WHERE age BETWEEN 100 AND 130;

-- expect hidden-partition-column
SELECT SUM(fee) FROM fleet.outlay WHERE paid + 30 > CURRENT_DATE;

-- expect hidden-partition-column: Day IS NULL
SELECT SUM(km) FROM fleet.trip WHERE COALESCE("Day", CURRENT_DATE) > CURRENT_DATE - 40;

-- expect hidden-partition-column
SELECT SUM(km) FROM fleet.ledger WHERE period_no / 10 = 3;

-- expect hidden-partition-column
DELETE FROM fleet.trip WHERE CURRENT_DATE - "Day" > 680;

-- expect nothing
SELECT SUM(km) FROM fleet.trip WHERE "Day" > CURRENT_DATE - 300;

-- expect nothing
SELECT SUM(km) FROM fleet.trip WHERE km = 7;

-- expect derived-range
SELECT SUM(km) FROM fleet.trip
WHERE "Day" >= (SELECT MIN(run_day) FROM fleet.batch_run)
  AND "Day" <= (SELECT MAX(run_day) FROM fleet.batch_run);

-- expect derived-range
SELECT SUM(km) FROM fleet.trip t
JOIN (SELECT MIN(run_day), MAX(run_day)
FROM fleet.batch_run) AS r (lo, hi) ON t."Day" BETWEEN lo AND hi;

-- expect implied-range
SELECT SUM(km) FROM fleet.trip WHERE booked_at >= CAST(CURRENT_DATE - 60 AS TIMESTAMP(0));

-- expect also partitions-behind-join: CURRENT_DATE - 25
SELECT on_day, SUM(fee) FROM fleet.tolled WHERE on_day >= CURRENT_DATE - 25 GROUP BY 1;

-- expect partitions-behind-join
SELECT * FROM fleet.billed WHERE "Day" BETWEEN CURRENT_DATE - 130 AND CURRENT_DATE - 70;

-- expect partition-column-not-joined
SELECT SUM(km), SUM(fee) FROM fleet.tolled;

-- expect mismatched-partitions
SELECT SUM(km + cost) FROM fleet.trip t, fleet.damage d
WHERE d.trip_id = t.trip_id AND d.hit_day = t."Day";

-- expect nothing
SELECT SUM(km + fee)
FROM fleet.trip t JOIN fleet.toll l ON l.trip_id = t.trip_id AND l.toll_day = t."Day";

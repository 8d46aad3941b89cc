-- amps 5
CREATE MULTISET TABLE scan_feed AS (
  SELECT CAST('depot ' || TRIM(i MOD 40) AS VARCHAR(12)) AS depot, i AS parcel, i MOD 9 AS kilos
  FROM SERIES(1, 16000) AS s
) WITH DATA PRIMARY INDEX (parcel);
CREATE TABLE scanned (depot VARCHAR(12) NOT NULL, parcel BIGINT, kilos BIGINT)
PRIMARY INDEX (depot);
INSERT INTO scanned VALUES ('none', 0, 0);
CREATE MULTISET TABLE weighed AS (SELECT * FROM scan_feed) WITH DATA PRIMARY INDEX (depot);
CREATE MULTISET TABLE priced AS (SELECT depot, parcel, kilos * 3 AS price FROM scan_feed)
WITH DATA PRIMARY INDEX (depot);
CREATE TABLE parcel_state AS (SELECT 2 * i AS parcel, 0 (BIGINT) AS kilos, 1 AS version
FROM SERIES(1, 40000) AS s)
WITH DATA UNIQUE PRIMARY INDEX (parcel);
CREATE TABLE even_feed AS (SELECT parcel, parcel MOD 9 AS kilos FROM parcel_state)
WITH DATA UNIQUE PRIMARY INDEX (parcel);
CREATE TABLE routed (lane INTEGER, parcel BIGINT REFERENCES parcel_state (parcel))
PRIMARY INDEX (lane);
CREATE MULTISET TABLE depot_load (depot VARCHAR(12), kilos BIGINT) PRIMARY INDEX (depot);
CREATE MULTISET TABLE grown AS (SELECT i AS parcel, i MOD 7 AS lane FROM SERIES(1, 10) AS s)
WITH DATA PRIMARY INDEX (parcel);
COLLECT STATISTICS COLUMN (parcel) ON grown;
INSERT INTO grown SELECT i, i MOD 7 FROM SERIES(11, 40000) AS s;

-- expect set-table: MULTISET
INS scanned SEL * FROM scan_feed;

-- expect set-table: MULTISET
CREATE TABLE scan_copy AS (SELECT * FROM scan_feed) WITH DATA;
SELECT COUNT(*) FROM scan_copy;

-- expect set-table: MODIFY PRIMARY INDEX
INSERT INTO scanned SELECT depot, parcel / 80, 1 FROM scan_feed;

-- expect set-table: MODIFY PRIMARY INDEX
INSERT INTO scanned SELECT * FROM scan_feed;
INSERT INTO scanned SELECT * FROM scan_feed WHERE parcel = 7;

-- expect set-table: ADD FOREIGN KEY
INSERT INTO routed SELECT parcel MOD 50, 2 * parcel FROM scan_feed;

-- expect hidden-product-join
UPDATE w FROM weighed w, priced p SET kilos = p.price
WHERE p.depot = w.depot AND p.parcel = w.parcel;

-- expect update-then-insert
UPDATE parcel_state SET kilos = scan_feed.kilos, version = version + 1
WHERE parcel_state.parcel = scan_feed.parcel;
INSERT INTO parcel_state (version, parcel, kilos)
SELECT 1, f.parcel, f.kilos FROM scan_feed f LEFT JOIN parcel_state p ON p.parcel = f.parcel
WHERE p.parcel IS NULL;

-- expect update-then-insert
.SET WIDTH 200
UPDATE p FROM parcel_state p, scan_feed f SET kilos = f.kilos WHERE f.parcel = p.parcel;
.IF ERRORCODE <> 0 THEN .QUIT 8
INSERT parcel_state SELECT parcel, kilos, 1 FROM scan_feed
WHERE parcel NOT IN (SELECT parcel FROM parcel_state);

-- expect update-then-insert
INSERT parcel_state SELECT parcel, kilos, 1 FROM scan_feed
WHERE parcel NOT IN (SELECT parcel FROM parcel_state);
UPDATE parcel_state SET kilos = scan_feed.kilos WHERE parcel_state.parcel = scan_feed.parcel;

-- expect nothing
INSERT parcel_state SELECT parcel, 0, 1 FROM even_feed
WHERE parcel NOT IN (SELECT parcel FROM parcel_state);
UPDATE parcel_state SET kilos = parcel_state.kilos + even_feed.kilos
WHERE parcel_state.parcel = even_feed.parcel;

-- expect nothing
DELETE depot_load ALL;
INSERT INTO depot_load SELECT depot, SUM(kilos) FROM scan_feed GROUP BY 1;
DELETE depot_load WHERE kilos < 0;
DELETE depot_load ALL;
INSERT INTO depot_load SELECT depot, SUM(kilos) FROM scan_feed GROUP BY 1;

-- expect repeated-load
DELETE depot_load ALL;
INSERT INTO depot_load SELECT depot, SUM(kilos) FROM scan_feed GROUP BY 1;
SELECT MAX(kilos) FROM depot_load;
DELETE FROM depot_load;
insert into depot_load
select depot, sum(kilos) from scan_feed group by 1;
SELECT MIN(kilos) FROM depot_load;

-- expect nothing
DELETE depot_load ALL;
INSERT INTO depot_load SELECT depot, SUM(kilos) FROM scan_feed GROUP BY 1;
INSERT INTO scan_feed VALUES ('depot 1', 0, 5);
DELETE depot_load ALL;
INSERT INTO depot_load SELECT depot, SUM(kilos) FROM scan_feed GROUP BY 1;

-- expect stale-statistics
SELECT lane, SUM(kilos) FROM scan_feed f JOIN grown g ON g.parcel = f.parcel + f.kilos GROUP BY 1;

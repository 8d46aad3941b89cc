-- amps 12
CREATE MULTISET TABLE doctor AS (
  SELECT i AS id, CAST('ward ' || TRIM(i MOD 9) AS VARCHAR(12)) AS name FROM SERIES(1, 20000) AS s
) WITH DATA UNIQUE PRIMARY INDEX (id);
CREATE MULTISET TABLE visit AS (
  SELECT i AS id, CASE WHEN i MOD 8 = 0 THEN i / 8 END AS doctor_id,
         CASE WHEN i MOD 4 = 0 THEN i / 4 ELSE -1 END AS referrer_id, i MOD 50 AS fee,
         CAST(CASE WHEN i MOD 3 = 0 THEN TRIM(i) ELSE 'n''a' END AS VARCHAR(12)) AS insurer
  FROM SERIES(1, 60000) AS s
) WITH DATA PRIMARY INDEX (id);
CREATE VIEW seen AS
  SELECT v.id, v.fee, d.name FROM doctor d RIGHT OUTER JOIN visit v ON d.id = v.doctor_id;
CREATE MULTISET TABLE claim AS (SELECT insurer, fee, id
FROM visit) WITH DATA PRIMARY INDEX (insurer);
CREATE MULTISET TABLE claim_archive (insurer VARCHAR(12), fee BIGINT, id BIGINT)
PRIMARY INDEX (insurer);
CREATE MULTISET TABLE moved AS (SELECT id, id MOD 20000 AS doctor_id, fee FROM visit)
WITH DATA PRIMARY INDEX (id);
COLLECT STATISTICS COLUMN (doctor_id) ON moved;
UPDATE moved SET doctor_id = 7 WHERE id MOD 10 > 0;
CREATE DATABASE clinic AS PERM = 1e9;
CREATE TABLE clinic.local_doctor AS doctor WITH DATA;

-- expect null-join-keys
SELECT * FROM visit LEFT JOIN doctor ON doctor.id = visit.doctor_id ORDER BY fee;

-- expect null-join-keys: DATABASE clinic;
DATABASE clinic;
SELECT COUNT(name) FROM ampsim.visit LEFT JOIN local_doctor d ON d.id = visit.doctor_id;

-- expect null-join-keys: AS "SUM(fee)"
SELECT name, SUM(fee) FROM visit LEFT JOIN doctor ON doctor.id = visit.doctor_id GROUP BY 1;

-- expect null-join-keys
SELECT name, SUM(fee) FROM seen WHERE fee > 3 GROUP BY name;

-- expect null-join-keys
WITH billed AS (SELECT v.id, d.id AS who, fee FROM visit v LEFT JOIN doctor d ON v.doctor_id = d.id)
SELECT COUNT(who), SUM(fee), MAX(id) FROM billed;

-- expect nothing
SELECT d.name, SUM(fee) FROM visit v JOIN doctor d ON v.doctor_id = d.id GROUP BY 1;

-- expect skewed-redistribution
SELECT d.name, SUM(fee) FROM visit v LEFT JOIN doctor d ON v.referrer_id = d.id GROUP BY 1;

-- expect stale-statistics
SELECT d.name, SUM(fee) FROM moved m, doctor d WHERE m.doctor_id = d.id AND d.id < 9000 GROUP BY 1;

-- expect skewed-table
SELECT fee, COUNT(*) FROM claim GROUP BY 1;

-- expect skewed-table
INSERT INTO claim_archive SELECT insurer, fee, id FROM visit;

-- expect skewed-table
CREATE MULTISET VOLATILE TABLE by_doctor AS (SELECT doctor_id, id, fee FROM visit)
WITH DATA ON COMMIT PRESERVE ROWS;
SELECT SUM(fee) FROM by_doctor;

-- expect nothing
SELECT fee, COUNT(*) FROM visit GROUP BY 1;

-- expect nothing
SELECT * FROM claim WHERE insurer = '300';

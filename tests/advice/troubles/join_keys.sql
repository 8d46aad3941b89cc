-- amps 48
CREATE MULTISET TABLE "Call Record" AS (
  SELECT i AS call_id, CAST(5000000 + i * 13 MOD 9000 AS INTEGER) AS "Line No", i MOD 60 AS secs,
         CAST(5000000 + i * 13 MOD 9000 AS VARCHAR(30)) AS line_text
  FROM SERIES(1, 30000) AS s
) WITH DATA PRIMARY INDEX (call_id);
CREATE MULTISET TABLE subscriber AS (
  SELECT i AS sub_id, CAST(5000000 + i AS VARCHAR(30)) AS msisdn, i MOD 4 AS tariff,
         CAST(5000000 + i AS DECIMAL(12,0)) AS line_number
  FROM SERIES(0, 19999) AS s
) WITH DATA PRIMARY INDEX (sub_id);
CREATE VIEW call_v AS LOCKING ROW FOR ACCESS
  SELECT c.secs, s.tariff FROM "Call Record" c
  LEFT JOIN subscriber s ON s.msisdn = CAST(c."Line No" AS VARCHAR(30)) AND s.tariff = 2;
CREATE MULTISET TABLE tariff_usage (tariff BIGINT, secs BIGINT, made TIMESTAMP(6))
PRIMARY INDEX (secs);
CREATE MACRO usage_of (wanted INTEGER) AS (
  SELECT SUM(secs) FROM "Call Record" c JOIN subscriber s ON TRIM(c."Line No") = s.msisdn
  WHERE s.tariff <> :wanted;);

-- expect cast-in-join
SEL tariff, SUM(secs) FROM "Call Record", subscriber
WHERE "Line No" (VARCHAR(30)) = msisdn GROUP BY 1;

-- expect cast-in-join
SELECT tariff, SUM(secs) FROM call_v GROUP BY 1;

-- expect cast-in-join
SELECT SUM(secs) FROM "Call Record"
WHERE CAST("Line No" AS VARCHAR(30)) IN (SELECT msisdn FROM subscriber WHERE tariff = 1);

-- expect cast-in-join
INSERT INTO tariff_usage
SELECT s.tariff, SUM(c.secs), CURRENT_TIMESTAMP
FROM "Call Record" c JOIN subscriber s ON c."Line No" = s.msisdn GROUP BY 1;

-- expect cast-in-join
SELECT COUNT(*) FROM "Call Record" c JOIN subscriber s ON UPPER(c.line_text) = UPPER(s.msisdn);

-- expect cast-in-join
EXEC usage_of (9);

-- expect nothing
SELECT s.tariff, SUM(c.secs) FROM "Call Record" c JOIN subscriber s ON c."Line No" = s.line_number
GROUP BY 1;

-- expect product-join
SELECT COUNT(*), SUM(c.secs) FROM "Call Record" c JOIN subscriber s
  ON c."Line No" = s.line_number OR c.call_id = s.sub_id
WHERE s.sub_id < 1500;

-- expect also product-join without a fix
SELECT COUNT(*), SUM(c.secs) FROM "Call Record" c JOIN subscriber s
  ON (c."Line No" = s.line_number OR c.call_id = s.sub_id) AND s.sub_id < 1500
RIGHT JOIN SERIES(1, 2) AS wanted ON wanted.i <= s.sub_id;

-- expect product-join without a fix
SELECT SUM(c.secs * s.tariff)
FROM "Call Record" c, subscriber s WHERE c.call_id < 2000 AND s.sub_id < 900;

-- expect nothing
SELECT COUNT(*) FROM "Call Record" c, (SELECT AVG(secs) AS usual FROM "Call Record") AS a
WHERE c.secs > a.usual;

-- amps 64
CREATE MULTISET TABLE booking AS (
  SELECT i AS id, i * 3 MOD 9000 AS guest, i * 7 MOD 9000 AS agent, i * 11 MOD 9000 AS payer,
         i MOD 5 AS kind
  FROM SERIES(1, 12000) AS s
) WITH DATA PRIMARY INDEX (id);
CREATE MULTISET TABLE person AS (SELECT i AS id, i - 1 AS code, i MOD 5 AS land
FROM SERIES(1, 9000) AS s)
WITH DATA PRIMARY INDEX (id);
CREATE MULTISET TABLE label AS (SELECT i AS id, TRIM(i) AS name FROM SERIES(0, 4) AS s)
WITH DATA PRIMARY INDEX (id);
CREATE VIEW full_booking AS
  SELECT b.id, g.id AS guest_id, a.id AS agent_id, l.name
  FROM booking b LEFT JOIN person g ON g.code = b.guest LEFT JOIN person a ON a.code = b.agent
  LEFT JOIN label l ON l.id = a.land;

-- expect large-duplication
SELECT b.id, g.id, a.id, p.id, k.name
FROM booking b
LEFT JOIN label k ON k.id = b.kind
LEFT JOIN person g ON g.code = b.guest
LEFT JOIN person a ON a.code = b.agent
LEFT JOIN person p ON p.code = b.payer;

-- expect large-duplication
SELECT name, SUM(guest_id - agent_id) FROM full_booking GROUP BY 1;

-- expect missing-statistics
SELECT SUM(b.kind) FROM booking b JOIN person p ON p.code = b.guest
WHERE p.land <> 9 AND p.land BETWEEN 0 AND 8 AND p.code >= 0 AND p.id MOD 1 = 0
  AND TRIM(p.land) LIKE '%';

-- expect nothing
SELECT k.name, COUNT(*) FROM booking b LEFT JOIN label k ON k.id = b.kind GROUP BY 1;

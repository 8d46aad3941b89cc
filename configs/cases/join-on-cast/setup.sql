CREATE MULTISET TABLE client_event AS (
  SELECT i AS event_id, 70000000 + i * 7 MOD ${clients} AS client_number, i MOD 8 AS event_type
  FROM SERIES(1, ${events}) AS s
) WITH DATA PRIMARY INDEX (event_id);
CREATE MULTISET TABLE party_key AS (
  SELECT i AS party_id,
         1201 + i MOD 5 AS system_id,
         CAST(CASE WHEN i MOD 5 = 0 THEN '' ELSE 'W4-' END || TRIM(70000000 + i / 5) AS VARCHAR(40))
           AS host_id
  FROM SERIES(1, 5 * ${clients}) AS s
) WITH DATA PRIMARY INDEX (party_id);
COLLECT STATISTICS COLUMN (system_id), COLUMN (host_id) ON party_key;
COLLECT STATISTICS COLUMN (client_number) ON client_event;

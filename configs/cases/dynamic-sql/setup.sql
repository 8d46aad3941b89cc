CREATE MULTISET TABLE user_session AS (
  SELECT i AS session_id, DATE '2024-01-01' + i MOD 366 AS session_date, i MOD 50021 AS user_id,
         CAST('browser' AS CHAR(80)) AS agent
  FROM SERIES(1, ${sessions}) AS s
) WITH DATA PRIMARY INDEX (session_id)
PARTITION BY RANGE_N(session_date BETWEEN DATE '2024-01-01' AND DATE '2024-12-31'
                     EACH INTERVAL '1' DAY);
CREATE MULTISET TABLE ad_event AS (
  SELECT i AS event_id, DATE '2024-08-26' + i MOD 6 AS event_date FROM SERIES(1, 5000) AS s
) WITH DATA PRIMARY INDEX (event_id);
CREATE MULTISET TABLE session_sample (session_id BIGINT, user_id BIGINT) PRIMARY INDEX (session_id);

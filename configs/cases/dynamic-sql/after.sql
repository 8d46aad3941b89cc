.EXPORT REPORT FILE='${scratch}/insert.sql'
SELECT 'INSERT INTO session_sample SELECT session_id, user_id FROM user_session'
       || ' WHERE session_date BETWEEN DATE ''' || TO_CHAR(MIN(event_date), 'YYYY-MM-DD')
       || ''' AND DATE ''' || TO_CHAR(MAX(event_date), 'YYYY-MM-DD') || ''';' (TITLE '')
FROM ad_event;
.EXPORT RESET
.RUN FILE='${scratch}/insert.sql'
SELECT COUNT(*) AS sessions FROM session_sample;

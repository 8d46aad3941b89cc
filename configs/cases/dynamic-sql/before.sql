INSERT INTO session_sample
SELECT session_id, user_id
FROM user_session,
     (SELECT MIN(event_date) AS first_day, MAX(event_date) AS last_day FROM ad_event) AS days
WHERE session_date BETWEEN first_day AND last_day;
SELECT COUNT(*) AS sessions FROM session_sample;

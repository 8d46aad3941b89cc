CREATE MULTISET TABLE reading (sensor_id BIGINT, tick BIGINT, level BIGINT)
PRIMARY INDEX (sensor_id);
INSERT INTO reading SELECT sensor_id, tick, level FROM reading_feed;
SELECT COUNT(*) AS readings, SUM(level) AS total FROM reading;

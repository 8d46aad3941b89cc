SELECT r.segment, COUNT(*) AS clients
FROM (SELECT client_id, MAX(record_id) AS record_id FROM client_record GROUP BY client_id) AS latest
JOIN client_record AS r ON r.record_id = latest.record_id
GROUP BY r.segment;

SELECT COUNT(*) AS listings, SUM(price) AS total_price FROM listing
WHERE created_at >= TIMESTAMP '2024-11-01 00:00:00';

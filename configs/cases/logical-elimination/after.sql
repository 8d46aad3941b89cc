SELECT COUNT(*) AS listings, SUM(price) AS total_price FROM listing
WHERE created_at >= TIMESTAMP '2024-11-01 00:00:00'
  AND (end_date >= DATE '2024-11-01' OR end_date = DATE '1969-12-31');

REPLACE VIEW recent_sale AS
  SELECT r.receipt_date, r.store, l.amount
  FROM receipt AS r JOIN receipt_line AS l ON l.receipt_id = r.receipt_id
  WHERE r.receipt_date >= DATE '2024-12-01' AND l.posted_date >= DATE '2024-12-01';
INSERT INTO daily_revenue
SELECT receipt_date, store, SUM(amount) FROM recent_sale
WHERE receipt_date >= DATE '2024-12-01'
GROUP BY receipt_date, store;

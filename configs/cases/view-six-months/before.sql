INSERT INTO daily_revenue
SELECT receipt_date, store, SUM(amount) FROM recent_sale
WHERE receipt_date >= DATE '2024-12-01'
GROUP BY receipt_date, store;

SELECT TOP 20 customer_id, SUM(amount) AS spent, COUNT(*) AS visits
FROM sale
WHERE customer_id IS NOT NULL
GROUP BY customer_id
ORDER BY spent DESC, customer_id;

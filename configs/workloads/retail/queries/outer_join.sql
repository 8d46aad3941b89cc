SELECT COALESCE(c.segment, 'unknown') AS buyer, COUNT(*) AS sales, SUM(s.amount) AS revenue
FROM sale s
LEFT JOIN customer c ON c.customer_id = s.customer_id
GROUP BY 1
ORDER BY 1;

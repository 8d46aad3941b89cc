SELECT c.segment, COUNT(*) AS lapsed
FROM customer c
WHERE NOT EXISTS (
  SELECT * FROM sale s WHERE s.customer_id = c.customer_id AND s.sold_on >= DATE '2024-10-01'
)
GROUP BY 1
ORDER BY 1;

SELECT shop_id, COUNT(DISTINCT customer_id) AS customers
FROM sale
GROUP BY shop_id
ORDER BY shop_id;

SELECT h.region, p.category, SUM(s.amount - s.quantity * p.unit_cost) AS margin
FROM sale s
JOIN shop h ON h.shop_id = s.shop_id
JOIN product p ON p.product_id = s.product_id
WHERE p.category <= 10 AND h.opened < DATE '2015-01-01'
GROUP BY 1, 2
ORDER BY 1, 2;

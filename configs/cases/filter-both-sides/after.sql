SELECT f.score, COUNT(*) AS comments, SUM(l.price) AS total_price
FROM listing AS l JOIN feedback AS f ON f.item_id = l.item_id
WHERE l.site_id = 0 AND f.site_id = 0
GROUP BY f.score;

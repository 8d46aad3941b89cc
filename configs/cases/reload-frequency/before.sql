.REPEAT 32
DELETE FROM category_reach
;INSERT INTO category_reach
 SELECT category, COUNT(DISTINCT seller_id) FROM listing GROUP BY category
;SELECT COUNT(*) AS categories, MAX(sellers) AS most_sellers FROM category_reach;

UPDATE w FROM watched_item AS w, item_feed AS f SET price = f.price WHERE w.item_id = f.item_id;
INSERT INTO watched_item
SELECT f.item_id, f.price, 0 FROM item_feed AS f
WHERE NOT EXISTS (SELECT 1 FROM watched_item AS w WHERE w.item_id = f.item_id);

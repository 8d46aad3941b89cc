MERGE INTO watched_item AS w USING item_feed AS f ON w.item_id = f.item_id
WHEN MATCHED THEN UPDATE SET price = f.price
WHEN NOT MATCHED THEN INSERT VALUES (f.item_id, f.price, 0);

SELECT COUNT(*) AS listings, SUM(h.bids) AS bids, SUM(c.photos) AS photos
FROM listing AS h JOIN listing_detail AS c ON h.item_id = c.item_id AND h.end_date = c.end_date;

SELECT shop_id, sale_id, amount
FROM sale
WHERE sold_on >= DATE '2024-07-01'
QUALIFY ROW_NUMBER() OVER (PARTITION BY shop_id ORDER BY amount DESC, sale_id) <= 3
ORDER BY shop_id, sale_id;

COLLECT STATISTICS COLUMN (shop_id), COLUMN (region) ON shop;
COLLECT STATISTICS COLUMN (product_id), COLUMN (category) ON product;
COLLECT STATISTICS COLUMN (customer_id), COLUMN (segment), COLUMN (home_shop_id) ON customer;
COLLECT STATISTICS COLUMN (sale_id), COLUMN (sold_on), COLUMN (shop_id), COLUMN (product_id),
  COLUMN (customer_id), COLUMN (payment) ON sale;

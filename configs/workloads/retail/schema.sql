-- A chain of shops: one large table of sales, and the things that a sale refers to.
CREATE MULTISET TABLE shop (
  shop_id INTEGER NOT NULL,
  region CHAR(5) NOT NULL,
  opened DATE NOT NULL
) UNIQUE PRIMARY INDEX (shop_id);

CREATE MULTISET TABLE product (
  product_id INTEGER NOT NULL,
  category SMALLINT NOT NULL,
  product_name VARCHAR(40) NOT NULL,
  unit_cost DECIMAL(9,2) NOT NULL
) UNIQUE PRIMARY INDEX (product_id);

CREATE MULTISET TABLE customer (
  customer_id BIGINT NOT NULL,
  segment VARCHAR(10) NOT NULL,
  email VARCHAR(40) NOT NULL,
  home_shop_id INTEGER NOT NULL
) UNIQUE PRIMARY INDEX (customer_id);

CREATE MULTISET TABLE sale (
  sale_id BIGINT NOT NULL,
  sold_on DATE NOT NULL,
  shop_id INTEGER NOT NULL,
  product_id INTEGER NOT NULL,
  customer_id BIGINT,
  quantity BYTEINT NOT NULL,
  amount DECIMAL(11,2) NOT NULL,
  payment VARCHAR(8) NOT NULL
) PRIMARY INDEX (sale_id);

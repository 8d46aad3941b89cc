-- The log behind report_pages.py, which knows these statements by their order.
CREATE DATABASE shop AS PERM = 1e9;
CREATE USER etl AS PERM = 1e9, PASSWORD = hunter2;
.LOGON etl,hunter2
DATABASE shop;
SET QUERY_BAND = 'job=nightly;stage=load;' FOR SESSION;
CREATE MULTISET TABLE customer AS (
  SELECT i AS id, CAST('Customer ' || TRIM(i) AS VARCHAR(30)) AS name FROM SERIES(1, 50000) AS s
) WITH DATA UNIQUE PRIMARY INDEX (id);
CREATE MULTISET TABLE region AS (SELECT i AS id FROM SERIES(1, 5) AS s) WITH DATA;
CREATE MULTISET TABLE sale AS (
  SELECT i AS id, CASE WHEN i MOD 10 = 0 THEN i MOD 50000 END AS customer_id, i MOD 4 AS shop_id
  FROM SERIES(1, 200000) AS s
) WITH DATA PRIMARY INDEX (id);
CREATE MULTISET TABLE by_shop AS (SELECT * FROM sale WHERE id <= 4000) WITH DATA PRIMARY INDEX (shop_id);
CREATE UNIQUE INDEX (name) ON customer;
CREATE JOIN INDEX shop_totals AS SELECT shop_id, SUM(id) AS total FROM by_shop GROUP BY 1;
COLLECT STATISTICS COLUMN (id) ON region;
INSERT INTO region SELECT i FROM SERIES(6, 10) AS s;
CREATE TABLE "</script><b>gone" (a INTEGER);
SELECT * FROM "</script><b>gone";
DROP TABLE "</script><b>gone";
.LOGON ana,x
DATABASE shop;
SET QUERY_BAND = 'job=dashboard;' FOR SESSION;
select s.id, c.name from shop.sale s left join shop.customer c on s.customer_id = c.id;
SELECT COUNT(*) FROM by_shop b, region r WHERE b.id > r.id;
SELECT * FROM customer WHERE id IN (1, 2, 3);
select  *  from customer where id in (-4) /* again */;
SELECT id FROM customer WHERE name = 'Customer 9';
SELECT shop_id, SUM(id) FROM by_shop GROUP BY 1;
SELECT nothing FROM nowhere;
SELECT '</script><img src=x onerror=alert(1)><!--' AS "<script>";
EXPLAIN SELECT * FROM sale;

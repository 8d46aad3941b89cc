-- Each unit of ${scale} adds 2,000 products, 50,000 customers and 500,000 sales.
INSERT INTO shop
SELECT i,
  CASE i MOD 4 WHEN 0 THEN 'north' WHEN 1 THEN 'east' WHEN 2 THEN 'south' ELSE 'west' END,
  DATE '2000-01-01' + SEEDED_UNIFORM(i, 1, 0, 7500)
FROM SERIES(1, 400) AS s;

INSERT INTO product
SELECT i, SEEDED_UNIFORM(i, 2, 1, 40), 'Product number ' || TRIM(i),
  SEEDED_UNIFORM(i, 3, 50, 4000) * 0.01
FROM SERIES(1, 2000 * ${scale}) AS s;

-- Customer numbers are far apart, so that no engine can use them as array positions.
INSERT INTO customer
SELECT i * 1000003,
  CASE SEEDED_ZIPF(i, 4, 3, 1) WHEN 1 THEN 'household' WHEN 2 THEN 'student' ELSE 'business' END,
  TRIM(SEEDED_UNIFORM(i, 5, 100000, 999999999)) || '@' ||
    CASE WHEN i MOD 3 = 0 THEN 'mail' ELSE 'post' END || '.example',
  SEEDED_UNIFORM(i, 6, 1, 400)
FROM SERIES(1, 50000 * ${scale}) AS s;

INSERT INTO sale
SELECT i, DATE '2022-01-01' + SEEDED_UNIFORM(i, 7, 0, 1095), SEEDED_UNIFORM(i, 8, 1, 400),
  SEEDED_ZIPF(i, 9, 2000 * ${scale}, 0.8),
  CASE WHEN i MOD 5 > 0 THEN SEEDED_UNIFORM(i, 10, 1, 50000 * ${scale}) * 1000003 END,
  SEEDED_UNIFORM(i, 11, 1, 9), SEEDED_UNIFORM(i, 12, 100, 50000) * 0.01,
  CASE SEEDED_ZIPF(i, 13, 3, 1) WHEN 1 THEN 'card' WHEN 2 THEN 'cash' ELSE 'voucher' END
FROM SERIES(1, 500000 * ${scale}) AS s;

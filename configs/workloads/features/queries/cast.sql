-- [measure] text_to_integer
SELECT MAX(CAST(member_text AS INTEGER)) FROM visit;

-- [measure] text_to_decimal
SELECT SUM(CAST(member_text AS DECIMAL(12,2))), MAX(CAST(member_text AS FLOAT)) FROM visit;

-- [measure] text_to_date
SELECT MAX(CAST(date_text AS DATE)) FROM visit;

-- [measure] integer_to_text
SELECT SUM(LENGTH(CAST(device AS VARCHAR(20)))) FROM visit;

-- [measure] decimal_to_text
SELECT SUM(LENGTH(CAST(amount AS VARCHAR(20)))) FROM visit;

-- [measure] timestamp_to_text
SELECT MAX(CAST(seen_at AS VARCHAR(19))) FROM visit;

-- [measure] timestamp_to_date
SELECT MAX(CAST(seen_at AS DATE)) FROM visit;

-- [measure] float_to_decimal
SELECT SUM(CAST(weight AS DECIMAL(9,2))) FROM visit;

-- [measure] narrow_decimal
SELECT MAX(CAST(amount AS DECIMAL(9,1))), SUM(ROUND(amount, 0)), SUM(FLOOR(amount)) FROM visit;

-- [measure] divide_decimal
SELECT MAX(amount / region), MIN(amount / 1.19) FROM visit;

-- [measure] float_functions
SELECT MAX(SQRT(ABS(weight))), MAX(ROUND(weight, 2)), MAX(LN(amount)) FROM visit;

-- [measure] choice
SELECT MAX(COALESCE(member_key, device)), MAX(GREATEST(shop, region * 40)),
  MIN(CASE WHEN region > 25 THEN code ELSE kind END)
FROM visit;

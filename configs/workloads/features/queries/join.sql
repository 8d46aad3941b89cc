-- [measure] sparse
SELECT COUNT(*), SUM(v.amount + m.balance)
FROM visit AS v JOIN member AS m ON v.member_key = m.member_key;

-- [measure] sparse_large
SELECT COUNT(*), SUM(a.amount + b.amount) FROM visit AS a JOIN visit AS b ON a.device = b.device;

-- [measure] short_text
SELECT COUNT(*), SUM(v.amount + m.balance) FROM visit AS v JOIN member AS m ON v.code = m.code;

-- [measure] long_text
SELECT COUNT(*), SUM(v.amount + m.balance) FROM visit AS v JOIN member AS m ON v.page = m.page;

-- [measure] compound
SELECT COUNT(*), SUM(v.amount + m.balance) FROM visit AS v JOIN member AS m
ON v.region = m.region AND v.shop = m.shop AND v.visited_on = m.joined_on;

-- [measure] compound_wide
SELECT COUNT(*), SUM(v.amount + m.balance)
FROM visit AS v JOIN member AS m ON v.member_key = m.member_key AND v.code = m.code;

-- [measure] cast_key
SELECT COUNT(*), SUM(m.balance)
FROM visit AS v JOIN member AS m ON CAST(v.member_text AS BIGINT) = m.member_id;

-- [measure] left
SELECT COUNT(*), COUNT(m.balance), MAX(m.code)
FROM visit AS v LEFT JOIN member AS m ON v.member_key = m.member_key;

-- [measure] full
SELECT COUNT(*), COUNT(v.amount), COUNT(m.balance)
FROM visit AS v FULL JOIN member AS m ON v.code = m.code;

-- [measure] semi
SELECT COUNT(*), SUM(amount) FROM visit
WHERE member_key IN (SELECT member_key FROM member WHERE region <= 5);

-- [measure] semi_text
SELECT COUNT(*) FROM member AS m
WHERE EXISTS (SELECT 1 FROM visit AS v WHERE v.code = m.code AND v.amount > m.balance);

-- [measure] anti
SELECT COUNT(*), SUM(amount) FROM visit AS v
WHERE NOT EXISTS (SELECT 1 FROM member AS m WHERE m.member_key = v.member_key);

-- [measure] not_in
SELECT COUNT(*) FROM visit WHERE member_key NOT IN (SELECT member_key FROM member WHERE shop > 500);

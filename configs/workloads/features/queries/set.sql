-- [measure] union_all
SELECT COUNT(*), SUM(amount), MAX(code) FROM (
  SELECT amount, code FROM visit UNION ALL SELECT balance, code FROM member
) AS u;

-- [measure] union_all_numbers
SELECT region, SUM(amount) FROM (
  SELECT region, amount FROM visit UNION ALL SELECT region, balance FROM member
) AS u GROUP BY region;

-- [measure] union
SELECT COUNT(*) FROM (SELECT member_key FROM visit UNION SELECT member_key FROM member) AS u;

-- [measure] union_text
SELECT COUNT(*) FROM (SELECT code, region FROM visit UNION SELECT code, region FROM member) AS u;

-- [measure] intersect
SELECT COUNT(*) FROM (SELECT code FROM visit INTERSECT SELECT code FROM member) AS u;

-- [measure] except
SELECT COUNT(*) FROM (
  SELECT shop, visited_on FROM visit EXCEPT SELECT shop, joined_on FROM member
) AS u;

-- [measure] except_all
SELECT COUNT(*) FROM (SELECT member_key FROM visit EXCEPT ALL SELECT member_key FROM member) AS u;

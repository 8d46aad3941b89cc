-- [measure] numbers
SELECT COUNT(*) FROM (SELECT DISTINCT shop, visited_on FROM visit) AS d;

-- [measure] text
SELECT COUNT(*) FROM (SELECT DISTINCT code, kind FROM visit) AS d;

-- [measure] count_sparse
SELECT COUNT(DISTINCT device) FROM visit;

-- [measure] count_long_text
SELECT COUNT(DISTINCT page) FROM visit;

-- [measure] count_unique_text
SELECT COUNT(DISTINCT note) FROM visit;

-- [measure] count_by_group
SELECT region, COUNT(DISTINCT member_key), COUNT(DISTINCT shop), SUM(amount)
FROM visit GROUP BY region;

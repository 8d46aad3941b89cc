-- [measure] sparse
SELECT COUNT(*), MAX(total)
FROM (SELECT member_key, SUM(amount) AS total FROM visit GROUP BY member_key) AS g;

-- [measure] sparse_unique
SELECT COUNT(*), MAX(n) FROM (SELECT device, COUNT(*) AS n FROM visit GROUP BY device) AS g;

-- [measure] short_text_few
SELECT kind, COUNT(*), SUM(amount), AVG(weight) FROM visit GROUP BY kind;

-- [measure] short_text_many
SELECT COUNT(*), MAX(total) FROM (SELECT code, SUM(amount) AS total FROM visit GROUP BY code) AS g;

-- [measure] long_text_few
SELECT agent, COUNT(*), MIN(visited_on) FROM visit GROUP BY agent;

-- [measure] long_text_many
SELECT COUNT(*), MAX(total) FROM (SELECT page, SUM(amount) AS total FROM visit GROUP BY page) AS g;

-- [measure] compound
SELECT COUNT(*), MAX(total) FROM (
  SELECT region, shop, kind, SUM(amount) AS total FROM visit GROUP BY region, shop, kind
) AS g;

-- [measure] compound_wide
SELECT COUNT(*), MAX(n) FROM (
  SELECT member_key, code, region, COUNT(*) AS n FROM visit GROUP BY member_key, code, region
) AS g;

-- [measure] text_extremes
SELECT shop, MIN(note), MAX(code) FROM visit GROUP BY shop;

-- [measure] rollup
SELECT region, kind, SUM(amount), STDDEV_SAMP(weight) FROM visit GROUP BY ROLLUP (region, kind);

-- [measure] rank
SELECT SUM(CAST(place AS BIGINT)) FROM (
  SELECT RANK() OVER (PARTITION BY shop ORDER BY amount DESC) AS place FROM visit
) AS w;

-- [measure] rank_whole_table
SELECT SUM(place MOD 7 * region) FROM (
  SELECT region, ROW_NUMBER() OVER (ORDER BY device) AS place FROM visit
) AS w;

-- [measure] rank_by_text
SELECT SUM(place MOD 7 * region) FROM (
  SELECT region, DENSE_RANK() OVER (ORDER BY note) AS place FROM visit
) AS w;

-- [measure] running_sum
SELECT MAX(total), SUM(total) FROM (
  SELECT SUM(amount) OVER (PARTITION BY region ORDER BY visit_id ROWS UNBOUNDED PRECEDING) AS total
  FROM visit
) AS w;

-- [measure] running_sum_whole_table
SELECT MAX(total), SUM(total) FROM (
  SELECT SUM(amount) OVER (ORDER BY visit_id ROWS UNBOUNDED PRECEDING) AS total FROM visit
) AS w;

-- [measure] moving_frame
SELECT MAX(mean), SUM(most) FROM (
  SELECT
    AVG(weight) OVER (PARTITION BY shop ORDER BY seen_at, visit_id ROWS 9 PRECEDING) AS mean,
    MAX(amount) OVER (PARTITION BY shop ORDER BY seen_at, visit_id ROWS 9 PRECEDING) AS most
  FROM visit
) AS w;

-- [measure] lag
SELECT COUNT(gap), MAX(gap) FROM (
  SELECT visited_on - LAG(visited_on) OVER (PARTITION BY code ORDER BY visited_on) AS gap FROM visit
) AS w;

-- [measure] partition_total
SELECT COUNT(*) FROM (
  SELECT amount, SUM(amount) OVER (PARTITION BY kind) AS total FROM visit
) AS w WHERE amount * 400000 > total;

-- [measure] table_total
SELECT COUNT(*) FROM (SELECT amount, MAX(amount) OVER () AS most FROM visit) AS w
WHERE 2 * amount > most;

-- [measure] qualify_latest
SELECT COUNT(*), SUM(amount), MAX(note) FROM (
  SELECT amount, note FROM visit
  QUALIFY ROW_NUMBER() OVER (PARTITION BY member_key ORDER BY seen_at DESC, visit_id) = 1
) AS w;

-- [measure] qualify_best
SELECT region, visit_id, note FROM visit
QUALIFY ROW_NUMBER() OVER (PARTITION BY region ORDER BY amount DESC, visit_id) <= 3;

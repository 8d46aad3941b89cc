-- [check]
SELECT COUNT(*) FROM visit;

-- [measure] few_values
COLLECT STATISTICS COLUMN (region), COLUMN (visited_on) ON visit;
-- [duckdb]
SELECT approx_count_distinct(region), approx_quantile(region, [0.1, 0.5, 0.9]),
  approx_count_distinct(visited_on), approx_quantile(visited_on, [0.1, 0.5, 0.9]) FROM visit;

-- [measure] many_values
COLLECT STATISTICS COLUMN (member_key), COLUMN (amount) ON visit;
-- [duckdb]
SELECT approx_count_distinct(member_key), approx_quantile(member_key, [0.1, 0.5, 0.9]),
  approx_count_distinct(amount), approx_quantile(amount, [0.1, 0.5, 0.9]) FROM visit;

-- [measure] primary_index
COLLECT STATISTICS COLUMN (visit_id) ON visit;
-- [duckdb]
SELECT approx_count_distinct(visit_id), approx_quantile(visit_id, [0.1, 0.5, 0.9]) FROM visit;

-- [measure] text
-- DuckDB has no approximate quantiles of text.
COLLECT STATISTICS COLUMN (kind), COLUMN (code) ON visit;
-- [duckdb]
SELECT approx_count_distinct(kind), MIN(kind), MAX(kind),
  approx_count_distinct(code), MIN(code), MAX(code) FROM visit;

-- [measure] extract
SELECT EXTRACT(YEAR FROM visited_on), EXTRACT(MONTH FROM visited_on), COUNT(*)
FROM visit GROUP BY 1, 2;

-- [measure] extract_timestamp
SELECT EXTRACT(DAY FROM seen_at), EXTRACT(HOUR FROM seen_at), COUNT(*) FROM visit GROUP BY 1, 2;

-- [measure] add_days
SELECT MAX(visited_on + region), MAX(DATE '2030-01-01' - visited_on) FROM visit;

-- [measure] add_months
SELECT MAX(ADD_MONTHS(visited_on, 7)), MIN(LAST_DAY(visited_on)) FROM visit;
-- [duckdb]
SELECT MAX(CAST(visited_on + INTERVAL 7 MONTH AS DATE)), MIN(last_day(visited_on)) FROM visit;

-- [measure] add_interval
SELECT MAX(seen_at + INTERVAL '90' MINUTE) FROM visit;

-- [measure] truncate
SELECT TRUNC(visited_on, 'MM'), COUNT(*) FROM visit GROUP BY 1;
-- [duckdb]
SELECT CAST(date_trunc('month', visited_on) AS DATE), COUNT(*) FROM visit GROUP BY 1;

-- [measure] weekday
SELECT TD_DAY_OF_WEEK(visited_on), COUNT(*) FROM visit GROUP BY 1;
-- [duckdb]
SELECT dayofweek(visited_on) + 1, COUNT(*) FROM visit GROUP BY 1;

-- [measure] print
SELECT MAX(TO_CHAR(seen_at, 'DD/MM/YYYY HH24:MI')) FROM visit;
-- [duckdb]
SELECT MAX(strftime(seen_at, '%d/%m/%Y %H:%M')) FROM visit;

CREATE MULTISET TABLE visit AS (
  SELECT i AS visit_id, DATE '${today}' - i MOD 730 AS visit_date, i MOD 17 AS pages,
         CAST('/start' AS CHAR(40)) AS first_page
  FROM SERIES(1, ${visits}) AS s
) WITH DATA PRIMARY INDEX (visit_id)
PARTITION BY RANGE_N(visit_date BETWEEN DATE '2020-01-01' AND DATE '2099-12-31'
                     EACH INTERVAL '7' DAY);

SELECT COUNT(*) AS visits, SUM(pages) AS pages FROM visit
WHERE visit_date > DATE '${today}' - INTERVAL '30' DAY;

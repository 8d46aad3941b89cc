SELECT COUNT(*) AS visits, SUM(pages) AS pages FROM visit
WHERE visit_date > CURRENT_DATE - INTERVAL '30' DAY;

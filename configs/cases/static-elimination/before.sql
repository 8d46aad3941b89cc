SELECT COUNT(*) AS visits, SUM(pages) AS pages FROM visit
WHERE DATE '${today}' - visit_date < 30;

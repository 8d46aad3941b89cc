SELECT c.continent, COUNT(*) AS payments, SUM(p.amount) AS total
FROM payment AS p JOIN country AS c ON c.country_id = p.country_id
GROUP BY 1;

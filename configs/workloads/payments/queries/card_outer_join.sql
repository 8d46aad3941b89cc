SELECT c.issuer, COUNT(*) AS payments, SUM(p.amount) AS total
FROM payment AS p LEFT JOIN card AS c ON c.card_id = p.card_id
GROUP BY 1;

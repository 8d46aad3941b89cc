SELECT c.issuer, COUNT(*) AS payments, SUM(p.amount) AS total
FROM payment AS p LEFT JOIN card AS c ON p.card_id = c.card_id
GROUP BY c.issuer;

SELECT m.category, COUNT(*) AS payments, SUM(p.amount) AS total
FROM payment AS p JOIN merchant AS m ON m.merchant_id = p.merchant_id
GROUP BY 1;

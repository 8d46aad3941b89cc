SELECT paid_on, COUNT(*) AS payments, SUM(amount) AS total FROM payment GROUP BY 1 ORDER BY 1;

SELECT SUM(amount) AS revenue, COUNT(*) AS sales
FROM sale
WHERE sold_on BETWEEN DATE '2023-03-01' AND DATE '2023-08-31' AND quantity >= 5;

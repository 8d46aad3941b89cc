SELECT SUBSTRING(email FROM 1 FOR 3) AS prefix, COUNT(*) AS customers
FROM customer
WHERE email LIKE '%7%@mail%'
GROUP BY 1
ORDER BY 1;

SELECT a.branch, COUNT(*) AS transfers, SUM(t.amount) AS total
FROM transfer AS t JOIN account AS a ON t.account_number = a.account_number
GROUP BY a.branch;

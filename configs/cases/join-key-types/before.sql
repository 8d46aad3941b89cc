SELECT a.branch, COUNT(*) AS transfers, SUM(t.amount) AS total
FROM transfer AS t JOIN account AS a ON t.account_text = a.account_text
GROUP BY a.branch;

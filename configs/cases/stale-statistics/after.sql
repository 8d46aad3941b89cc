COLLECT STATISTICS ON voucher;
SELECT v.campaign, COUNT(*) AS orders, SUM(o.amount) AS revenue
FROM customer_order AS o JOIN voucher AS v ON v.voucher_id = o.voucher_id
GROUP BY v.campaign;

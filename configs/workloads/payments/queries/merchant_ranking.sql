SELECT COUNT(*) AS payments, SUM(amount) AS total
FROM (
  SELECT amount FROM payment
  QUALIFY PERCENT_RANK() OVER (PARTITION BY merchant_id ORDER BY amount) >= 0.9
) AS largest_tenth;

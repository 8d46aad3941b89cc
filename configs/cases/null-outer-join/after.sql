SELECT issuer, COUNT(*) AS payments, SUM(amount) AS total
FROM (
  SELECT c.issuer, p.amount
  FROM payment AS p LEFT JOIN card AS c ON p.card_id = c.card_id
  WHERE p.card_id IS NOT NULL
  UNION ALL
  SELECT CAST(NULL AS BIGINT), amount FROM payment WHERE card_id IS NULL
) AS both_kinds
GROUP BY issuer;

SELECT COUNT(*) AS products, SUM(o.id) AS offers, SUM(r.id) AS reviews
FROM product AS p, offer AS o, review AS r
WHERE p.name = o.name AND o.name = r.name
  AND p.name LIKE '%apple%' AND o.name LIKE '%apple%' AND r.name LIKE '%apple%';

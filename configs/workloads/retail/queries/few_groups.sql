SELECT payment, EXTRACT(YEAR FROM sold_on) AS sale_year, SUM(amount) AS revenue,
  AVG(quantity) AS usual_quantity, MAX(amount) AS largest
FROM sale
GROUP BY 1, 2
ORDER BY 1, 2;

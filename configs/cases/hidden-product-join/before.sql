SELECT COUNT(*) AS articles, SUM(s.units - c.units) AS missing_units
FROM stock AS s JOIN stock_count AS c
  ON s.store = c.store AND s.article = c.article;

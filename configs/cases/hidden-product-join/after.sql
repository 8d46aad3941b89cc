SELECT COUNT(*) AS articles, SUM(s.units - c.units) AS missing_units
FROM stock_by_article AS s JOIN count_by_article AS c
  ON s.store = c.store AND s.article = c.article;

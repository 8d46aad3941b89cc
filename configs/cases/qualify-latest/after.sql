SELECT segment, COUNT(*) AS clients
FROM (
  SELECT segment FROM client_record
  QUALIFY ROW_NUMBER() OVER (PARTITION BY client_id ORDER BY record_id DESC) = 1
) AS latest
GROUP BY segment;

SELECT COUNT(*) AS events, COUNT(k.party_id) AS matched, MAX(k.party_id) AS latest_party
FROM client_event AS e
LEFT JOIN (
  SELECT party_id, CAST(TRIM(host_id) AS BIGINT) AS host_number
  FROM party_key WHERE system_id = 1201
) AS k ON e.client_number = k.host_number;

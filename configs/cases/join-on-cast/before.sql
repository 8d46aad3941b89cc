SELECT COUNT(*) AS events, COUNT(k.party_id) AS matched, MAX(k.party_id) AS latest_party
FROM client_event AS e
LEFT JOIN party_key AS k ON CAST(e.client_number AS VARCHAR(40)) = k.host_id AND k.system_id = 1201;

COLLECT STATISTICS COLUMN (agreement_code), COLUMN (client_code) ON card_stage;
COLLECT STATISTICS COLUMN (code) ON agreement_key;
COLLECT STATISTICS COLUMN (code) ON client_key;
CREATE JOIN INDEX card_with_client AS
  SELECT s.card_id, s.client_code, k.id
  FROM card_stage AS s INNER JOIN client_key AS k ON k.code = s.client_code
PRIMARY INDEX (card_id);

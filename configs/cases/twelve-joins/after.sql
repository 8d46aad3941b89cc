CREATE MULTISET VOLATILE TABLE keyed_card AS (
  SELECT s.client_code, agreement_key.id AS agreement_id,
    product_key.id + branch_key.id + office_key.id + region_key.id + status_key.id +
    reason_key.id + class_key.id + subtype_key.id + bin_key.id + currency_key.id AS other_ids
  FROM card_stage AS s
  LEFT JOIN agreement_key ON agreement_key.code = s.agreement_code
  LEFT JOIN product_key ON product_key.code = s.product_code
  LEFT JOIN branch_key ON branch_key.code = s.branch_code
  LEFT JOIN office_key ON office_key.code = s.office_code
  LEFT JOIN region_key ON region_key.code = s.region_code
  LEFT JOIN status_key ON status_key.code = s.status_code
  LEFT JOIN reason_key ON reason_key.code = s.reason_code
  LEFT JOIN class_key ON class_key.code = s.class_code
  LEFT JOIN subtype_key ON subtype_key.code = s.subtype_code
  LEFT JOIN bin_key ON bin_key.code = s.bin_code
  LEFT JOIN currency_key ON currency_key.code = s.currency_code
) WITH DATA NO PRIMARY INDEX ON COMMIT PRESERVE ROWS;
SELECT COUNT(*) AS cards, SUM(s.agreement_id) AS agreements, SUM(client_key.id) AS clients,
       SUM(s.other_ids) AS others
FROM keyed_card AS s
LEFT JOIN client_key ON client_key.code = s.client_code;

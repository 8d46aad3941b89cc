CREATE MULTISET TABLE merchant_payment AS (SELECT * FROM payment)
WITH DATA PRIMARY INDEX (merchant_id);

-- Card payments, and the tables of three sizes that they refer to.
CREATE MULTISET TABLE country (country_id INTEGER NOT NULL, continent BYTEINT NOT NULL)
UNIQUE PRIMARY INDEX (country_id);

CREATE MULTISET TABLE merchant (merchant_id INTEGER NOT NULL, category SMALLINT NOT NULL)
UNIQUE PRIMARY INDEX (merchant_id);

CREATE MULTISET TABLE card (card_id INTEGER NOT NULL, issuer SMALLINT NOT NULL)
UNIQUE PRIMARY INDEX (card_id);

CREATE MULTISET TABLE payment (
  payment_id BIGINT NOT NULL,
  paid_on DATE NOT NULL,
  country_id INTEGER NOT NULL,
  merchant_id INTEGER NOT NULL,
  card_id INTEGER,
  amount DECIMAL(9,2) NOT NULL
) PRIMARY INDEX (payment_id);

COLLECT STATISTICS COLUMN (country_id), COLUMN (continent) ON country;
COLLECT STATISTICS COLUMN (merchant_id), COLUMN (category) ON merchant;
COLLECT STATISTICS COLUMN (card_id), COLUMN (issuer) ON card;
COLLECT STATISTICS COLUMN (country_id), COLUMN (merchant_id), COLUMN (card_id) ON payment;

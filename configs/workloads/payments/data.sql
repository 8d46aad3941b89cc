-- Each unit of scale adds 10,000 merchants, 500,000 cards and 1,000,000 payments.
INSERT INTO country SELECT i, i MOD 6 FROM SERIES(1, 200) AS s;

INSERT INTO merchant SELECT i, SEEDED_UNIFORM(i, 1, 1, 40) FROM SERIES(1, 10000 * ${scale}) AS s;

INSERT INTO card SELECT i, SEEDED_UNIFORM(i, 2, 1, 25) FROM SERIES(1, 500000 * ${scale}) AS s;

-- The Zipf exponent says how much the first merchants outdo the rest, and the NULL share how many
-- payments have no card.
INSERT INTO payment
SELECT i, DATE '2024-01-01' + SEEDED_UNIFORM(i, 3, 0, 365), SEEDED_UNIFORM(i, 4, 1, 200),
  SEEDED_ZIPF(i, 5, 10000 * ${scale}, ${zipf}),
  CASE WHEN SEEDED_UNIFORM(i, 6, 1, 1000000) > 1000000 * ${null_share}
    THEN SEEDED_UNIFORM(i, 7, 1, 500000 * ${scale}) END,
  SEEDED_UNIFORM(i, 8, 100, 50000) * 0.01
FROM SERIES(1, 1000000 * ${scale}) AS s;

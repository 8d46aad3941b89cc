-- Each unit of ${scale} adds 50,000 members and 200,000 visits. Keys follow from a member's number,
-- and a fifth of the visits have the number of no member. All text is in lower case, which both
-- engines compare alike.
INSERT INTO member
SELECT i, SEEDED_UNIFORM(i, 1, -4000000000000000000, 4000000000000000000),
  SEEDED_UNIFORM(i, 2, 1, 50), SEEDED_UNIFORM(i, 3, 1, 2000),
  DATE '2015-01-01' + SEEDED_UNIFORM(i, 4, 0, 3650), SEEDED_UNIFORM(i, 5, 0, 900000) * 0.01,
  OTRANSLATE(TRIM(SEEDED_UNIFORM(i, 6, 1000000, 9999999999)), '01234', 'aeiou'),
  'https://www.shop.example/members/' || TRIM(i MOD 97) || '/profile?key=' ||
    TRIM(SEEDED_UNIFORM(i, 7, 1, 999999999999))
FROM SERIES(1, 50000 * ${scale}) AS s;

INSERT INTO visit
SELECT i,
  CASE WHEN i MOD 20 > 0 THEN SEEDED_UNIFORM(m, 1, -4000000000000000000, 4000000000000000000) END,
  SEEDED_UNIFORM(i, 10, -4000000000000000000, 4000000000000000000),
  SEEDED_UNIFORM(i, 11, 1, 50), SEEDED_UNIFORM(i, 12, 1, 2000),
  DATE '2015-01-01' + SEEDED_UNIFORM(i, 13, 0, 3650),
  TO_TIMESTAMP(SEEDED_UNIFORM(i, 14, 1500000000, 1700000000)),
  SEEDED_UNIFORM(i, 15, 100, 500000) * 0.01, SEEDED_NORMAL(i, 16, 100, 15),
  CASE SEEDED_ZIPF(i, 17, 4, 1) WHEN 1 THEN 'view' WHEN 2 THEN 'search' WHEN 3 THEN 'basket'
    ELSE 'purchase' END,
  OTRANSLATE(TRIM(SEEDED_UNIFORM(m, 6, 1000000, 9999999999)), '01234', 'aeiou'),
  'https://www.shop.example/members/' || TRIM(m MOD 97) || '/profile?key=' ||
    TRIM(SEEDED_UNIFORM(m, 7, 1, 999999999999)),
  'browser/5.0 (desktop; 64-bit) layout/537.36 release ' || TRIM(SEEDED_ZIPF(i, 18, 300, 1)),
  OTRANSLATE(TRIM(SEEDED_UNIFORM(i, 19, 10, 99999999)), '0123456789', 'etaoinshrd') || ' left ' ||
    TRIM(SEEDED_UNIFORM(i, 20, 1, 9999)) || ' ' ||
    OTRANSLATE(TRIM(SEEDED_UNIFORM(i, 21, 100, 99999999999999)), '0123456789', 'lucmf wypv') || '.',
  TRIM(m), TO_CHAR(DATE '1990-01-01' + SEEDED_UNIFORM(i, 22, 0, 12000), 'YYYY-MM-DD')
FROM (
  SELECT i, SEEDED_UNIFORM(i, 23, 1, 62500 * ${scale}) AS m FROM SERIES(1, 200000 * ${scale}) AS s
) AS numbered;

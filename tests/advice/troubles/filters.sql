-- amps 20
CREATE MULTISET TABLE policy AS (
  SELECT i AS policy_id, CAST('R' || TRIM(i MOD 8) AS CHAR(3)) AS region, i MOD 97 AS premium,
         CAST(CASE WHEN i MOD 12 = 0 THEN 'O''Neil ' ELSE 'Smith ' END || TRIM(i)
           AS VARCHAR(30)) AS holder
  FROM SERIES(1, 15000) AS s
) WITH DATA UNIQUE PRIMARY INDEX (policy_id);
CREATE MULTISET TABLE claim AS (
  SELECT i AS claim_id, i MOD 15000 + 1 AS policy_id, CAST('R' || TRIM(policy_id MOD 8)
    AS CHAR(3)) AS region,
         region AS area, i MOD 5 AS state, i MOD 31 AS amount, DATE '2024-01-01' + i / 500 AS filed
  FROM SERIES(1, 60000) AS s
) WITH DATA PRIMARY INDEX (claim_id);
CREATE MULTISET TABLE letter AS (SELECT policy_id + 5 AS letter_id, holder AS addressee FROM policy)
WITH DATA PRIMARY INDEX (letter_id);
CREATE MULTISET TABLE notice AS (
  SELECT claim_id, CAST(policy_id AS DECIMAL(9,2)) AS policy_number FROM claim
  WHERE policy_id MOD 100 = 0 OR policy_id > 3000
) WITH DATA PRIMARY INDEX (claim_id);
CREATE VIEW last_claim AS
  SELECT * FROM claim QUALIFY ROW_NUMBER() OVER (PARTITION BY policy_id ORDER BY claim_id DESC) = 1;
COLLECT STATISTICS COLUMN (region), COLUMN (policy_id) ON policy;
COLLECT STATISTICS COLUMN (region), COLUMN (area), COLUMN (policy_id) ON claim;

-- expect filter-on-one-side
SELECT SUM(amount * premium) FROM policy p, claim c
WHERE c.policy_id = p.policy_id AND p.region IN ('R1', 'R2');

-- expect filter-on-one-side
SELECT COUNT(c.claim_id), SUM(premium)
FROM (SELECT policy_id, premium FROM policy WHERE region < 'R3') AS p
LEFT JOIN claim c ON c.policy_id = p.policy_id;

-- expect nothing
SELECT SUM(amount * premium) FROM policy p JOIN claim c ON c.policy_id = p.policy_id;

-- expect pattern-on-one-side
SELECT COUNT(*), SUM(letter_id) FROM policy p INNER JOIN letter l ON l.addressee = p.holder
WHERE p.holder LIKE ANY ('%O''Neil%', '%Jones%');

-- expect nothing
SELECT COUNT(*) FROM notice JOIN policy ON policy_id = policy_number
WHERE policy_id / 100 IN (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20);

-- expect join-back
SELECT c.state, m.policy_id, c.amount FROM claim c,
  (SELECT policy_id, MAX(filed) FROM claim GROUP BY 1) AS m (policy_id, latest)
WHERE c.policy_id = m.policy_id AND c.filed = m.latest AND c.amount > 2;

-- expect join-back
SELECT SUM(amount) FROM claim AS c
WHERE filed = (SELECT MIN(o.filed) FROM claim AS o WHERE o.policy_id = c.policy_id);

-- expect late-filter
SELECT SUM(amount) FROM last_claim WHERE region = 'R3';

-- expect rejected late-filter
SELECT COUNT(*), SUM(amount) FROM last_claim WHERE amount < 5;

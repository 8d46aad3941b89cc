-- [before]
CREATE MULTISET TABLE work AS (
  SELECT visit_id, member_key, device, region, shop, visited_on, seen_at, amount, weight, kind, code
  FROM visit WHERE region <= 25
) WITH DATA UNIQUE PRIMARY INDEX (visit_id);
-- [after]
DROP TABLE work;
-- [check]
SELECT COUNT(*), SUM(amount), SUM(LENGTH(code)) FROM work;

-- [measure] update_one
UPDATE work SET amount = 0 WHERE visit_id = 4711;

-- [measure] update_few
UPDATE work SET amount = amount + 1 WHERE shop <= 20;

-- [measure] update_all
UPDATE work SET amount = amount + 1;

-- [measure] update_text
UPDATE work SET code = kind WHERE shop <= 400;

-- [measure] update_joined
UPDATE work FROM member SET amount = member.balance WHERE work.member_key = member.member_key;
-- [duckdb]
UPDATE work SET amount = member.balance FROM member WHERE work.member_key = member.member_key;

-- [measure] delete_few
DELETE FROM work WHERE shop <= 20;

-- [measure] delete_third
DELETE FROM work WHERE shop <= 666;

-- [measure] delete_most
DELETE FROM work WHERE shop > 600;

-- [measure] delete_joined
DELETE FROM work WHERE member_key IN (SELECT member_key FROM member WHERE region <= 10);

-- [measure] merge
MERGE INTO work USING (SELECT * FROM visit WHERE shop <= 400) AS feed
ON work.visit_id = feed.visit_id
WHEN MATCHED THEN UPDATE SET amount = work.amount + feed.amount
WHEN NOT MATCHED THEN INSERT (visit_id, amount, kind, code)
  VALUES (feed.visit_id, feed.amount, feed.kind, feed.code);

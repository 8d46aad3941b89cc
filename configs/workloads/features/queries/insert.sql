-- [after]
DROP TABLE work;
-- [check]
SELECT COUNT(*), SUM(amount), MAX(member_key) FROM work;

-- [measure] create_table_as
CREATE MULTISET TABLE work AS (SELECT * FROM visit WHERE region <= 25)
WITH DATA PRIMARY INDEX (visit_id);

-- [measure] numbers
INSERT INTO work SELECT visit_id, member_key, shop, visited_on, amount FROM visit;
-- [before]
CREATE MULTISET TABLE work AS (SELECT visit_id, member_key, shop, visited_on, amount FROM visit)
WITH NO DATA PRIMARY INDEX (visit_id);

-- [measure] redistributed
INSERT INTO work SELECT device, member_key, amount, kind, code FROM visit;
-- [before]
CREATE MULTISET TABLE work AS (SELECT device, member_key, amount, kind, code FROM visit)
WITH NO DATA UNIQUE PRIMARY INDEX (device);

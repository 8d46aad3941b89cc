-- [measure] length
SELECT SUM(LENGTH(note)) FROM visit;

-- [measure] case
SELECT MAX(UPPER(note)), MIN(LOWER(code)) FROM visit;

-- [measure] substring
SELECT SUBSTR(note, 2, 2) AS letters, COUNT(*) FROM visit GROUP BY 1;

-- [measure] ends
SELECT COUNT(*) FROM visit WHERE LEFT(code, 2) = RIGHT(page, 2);

-- [measure] concatenate
SELECT SUM(LENGTH(code || '-' || kind || ':' || note)) FROM visit;

-- [measure] trim
SELECT SUM(LENGTH(TRIM(note))), SUM(LENGTH(TRIM(LEADING 'a' FROM code))) FROM visit;

-- [measure] pad
SELECT MAX(LPAD(code, 14, '0')) FROM visit;

-- [measure] position
SELECT SUM(POSITION('left' IN note)), SUM(INSTR(page, '=')) FROM visit;

-- [measure] like
SELECT COUNT(*) FROM visit WHERE note LIKE '%left 1%cm%' OR code LIKE 'a_e%';

-- [measure] compare
SELECT COUNT(*) FROM visit WHERE code > note OR code IN ('aeiou', '5555555', '99999999');

-- [measure] replace
SELECT SUM(LENGTH(OREPLACE(note, 'left', 'returned'))) FROM visit;
-- [duckdb]
SELECT SUM(LENGTH(replace(note, 'left', 'returned'))) FROM visit;

-- [measure] translate
SELECT MAX(OTRANSLATE(code, 'aeiou', '01234')) FROM visit;
-- [duckdb]
SELECT MAX(translate(code, 'aeiou', '01234')) FROM visit;

-- [measure] token
SELECT SUM(LENGTH(STRTOK(note, ' ', 3))) FROM visit;
-- [duckdb]
SELECT SUM(LENGTH(split_part(note, ' ', 3))) FROM visit;

-- [measure] reverse
SELECT MAX(REVERSE(note)) FROM visit;

-- [measure] regexp_match
SELECT COUNT(*) FROM visit WHERE REGEXP_SIMILAR(note, '[a-h]+ left [0-9]{3} .*') = 1;
-- [duckdb]
SELECT COUNT(*) FROM visit WHERE regexp_full_match(note, '[a-h]+ left [0-9]{3} .*');

-- [measure] regexp_extract
SELECT SUM(LENGTH(REGEXP_SUBSTR(note, '[0-9]+'))) FROM visit;
-- [duckdb]
SELECT SUM(LENGTH(regexp_extract(note, '[0-9]+'))) FROM visit;

-- [measure] regexp_replace
SELECT SUM(LENGTH(REGEXP_REPLACE(note, '[0-9]+', '#'))) FROM visit;
-- [duckdb]
SELECT SUM(LENGTH(regexp_replace(note, '[0-9]+', '#', 'g'))) FROM visit;

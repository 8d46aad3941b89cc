#!/usr/bin/env bash
# `ampsim export` writes what `load` reads back exactly, and never spoils an existing file.
# shellcheck source=tests/commands/helpers.sh
source "$(dirname "$0")/helpers.sh"

cat >tables.sql <<'SQL'
CREATE MULTISET TABLE kinds (
  id BYTEINT, big BIGINT, exact DECIMAL(38,10), approximate FLOAT, fixed CHAR(4),
  born DATE FORMAT 'DD/MM/YY', seen TIME(3), stamp TIMESTAMP(6), raw VARBYTE(4),
  span INTERVAL DAY(2) TO MINUTE, "odd, ""name""" NUMBER);
INSERT INTO kinds VALUES (1, -9223372036854775807, -1234567890123456789012345678.0123456789,
  1E0 / 3, 'ab', DATE '1875-03-04', TIME '23:59:59.125', TIMESTAMP '9999-12-31 23:59:59.999999',
  '00FF'XB, INTERVAL -'3 04:05' DAY TO MINUTE, 0.125);
INSERT INTO kinds (id, approximate, fixed, raw) VALUES (2, -1.5E300, '', ''XB);
INSERT INTO kinds (id) VALUES (NULL);
CREATE MULTISET TABLE texts (body VARCHAR(20) CHARACTER SET UNICODE CASESPECIFIC);
INSERT INTO texts VALUES (NULL);
INSERT INTO texts VALUES ('');
INSERT INTO texts VALUES ('  padded ');
INSERT INTO texts VALUES ('say "hi", 世界');
INSERT INTO texts VALUES ('two' || '0D0A'XC || 'lines');
INSERT INTO texts VALUES ('=1+1');
INSERT INTO texts VALUES ('''=1+1');
INSERT INTO texts VALUES ('-5');
INSERT INTO texts VALUES ('NULL');
CREATE TABLE kinds_copy AS kinds WITH NO DATA;
CREATE TABLE texts_copy AS texts WITH NO DATA;
SQL
expect_status 0 ampsim run tables.sql --db db --amps 3

rows_of() {
  ampsim run --db db --format jsonl -c "SELECT * FROM $1 ORDER BY 1;" | grep -o '"rows": .*]]'
}

for table in kinds texts; do
  ranks=2 expect_status 0 ampsim export $table $table.csv --db db
  ranks=3 expect_status 0 ampsim load ${table}_copy $table.csv --db db
  expect_equal "$(rows_of $table)" "$(rows_of ${table}_copy)"
done
expect_text <(rows_of texts_copy) '[[null], [""], ["  padded "], ["'"'"'=1+1"], ["-5"], ["=1+1"]'

# A spreadsheet takes a leading apostrophe to mean text.
expect_text texts.csv "\"'=1+1\""
expect_equal 0 "$(grep -c '^"\?=' texts.csv)"
expect_status 0 ampsim export texts plain.csv --verbatim --db db
expect_equal 1 "$(grep -c '^=1+1$' plain.csv)"

echo kept >old.csv
expect_status 8 ampsim export absent old.csv --db db
expect_lines old.csv kept
expect_status 8 ampsim export texts no/such/folder.csv --db db
expect_text stderr 'Cannot write no/such/folder.csv'
expect_status 8 ampsim export texts /dev/full --db db
expect_text stderr 'No space left'

ln -s old.csv link.csv
expect_status 0 ampsim export texts link.csv --db db
[[ -L link.csv ]] || fail 'the link was replaced'
cmp old.csv texts.csv
expect_equal '' "$(find . -name '*.partial')"

#!/usr/bin/env bash
# How a script is split into requests, and how its variables are filled.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/helpers.sh"

cat >script.sql <<'SQL'
/* A comment; it's
.QUIT 1
   over two lines; */ SELECT 'a;' AS "b;"; -- it's done;
SELECT 'two;
.lines' AS t
; /* ends
here */
SELECT 1 AS n; SELECT 2 AS n;
;;
SELECT 3 -- not yet;
  + 0 AS n
SQL
expect_status 0 ampsim run --format csv script.sql
expect_lines stdout '"b;"' '"a;"' t '"two;' '.lines"' n 1 n 2 n 3
mv stdout plain

{ printf '\xEF\xBB\xBF'; sed 's/$/\r/' script.sql; } >windows.sql
expect_status 0 ampsim run --format csv windows.sql
cmp plain stdout
tr '\n' '\r' <script.sql >old-mac.sql
expect_status 8 ampsim run old-mac.sql
expect_text stderr 'carriage return'

# A line that begins with a semicolon joins one request, which fails as a whole.
expect_status 8 ampsim run --format csv <<'SQL'
CREATE MULTISET TABLE t (k INTEGER) UNIQUE PRIMARY INDEX (k);
INSERT INTO t VALUES (1)
;INSERT INTO t VALUES (1);
SELECT COUNT(*) AS n FROM t;
SQL
expect_lines stdout n 0
expect_equal 1 "$(grep -c 'Failure 2801' stderr)"
expect_text stderr 'At line 2 of standard input.'

# A semicolon inside a body ends nothing: a refused procedure's statements must not run.
expect_status 8 ampsim run --format csv <<'SQL'
CREATE TABLE t (k INTEGER);
CREATE MACRO fill AS (
  INSERT INTO t VALUES (1);
  INSERT INTO t VALUES (CASE WHEN 1 = 1 THEN 2 END);
);
EXEC fill;
REPLACE PROCEDURE wipe ()
BEGIN
  IF 1 = 1 THEN
    DELETE FROM t;
  END IF;
  DELETE FROM t;
END;
SELECT COUNT(*) AS n FROM t;
SQL
expect_lines stdout n 2
expect_equal 1 "$(grep -c Failure stderr)"

for unclosed in "SELECT 'open" '/* open'; do
  expect_status 8 ampsim run -c "$unclosed"$'\nSELECT 1;'
done

expect_status 8 ampsim run --format csv --var n=7 --var name=x <<'SQL'
SELECT ${n} + $n AS ${name}_1, '${name} $names $9' AS a$b; -- ${unset}
SELECT ${missing};
SQL
expect_lines stdout "x_1,a\$b" "14,x \$names \$9"
expect_text stderr '--var missing=VALUE'

# Comments that are not UTF-8 reach neither results nor messages. The fuzzer found the second.
printf 'CREATE VIEW v AS SELECT 1 /* gr\xFCn */ AS a;\nSHOW VIEW v;\nU&\x27\x27/*\xB4*/ 1;\n' >latin.sql
expect_status 8 ampsim run latin.sql
expect_text stdout '/* gr n */'
expect_text stderr "but found 'U&'''."
iconv -f UTF-8 -t UTF-8 stdout stderr >/dev/null

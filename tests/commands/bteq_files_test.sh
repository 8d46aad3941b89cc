#!/usr/bin/env bash
# BTEQ's commands that read and write files.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/helpers.sh"

printf 'k;name\r\n1;one\r\n\r\n2;\r\n1;again\r\n3;"three"' >rows.txt
cat >import.bteq <<'SQL'
CREATE TABLE t (k INTEGER, name VARCHAR(9)) UNIQUE PRIMARY INDEX (k);
.IMPORT VARTEXT ';' FILE = rows.txt, SKIP = 1
.REPEAT *
USING (k VARCHAR(9), name VARCHAR(9))
INSERT INTO t VALUES (:k, :name);
.SET SEPARATOR '|'; .SET NULL AS '-'
.SET TITLEDASHES OFF
.SET WIDTH 200
.EXPORT REPORT FILE='the report.txt'
SELECT k, name FROM t ORDER BY k;
.EXPORT RESET
SQL
ranks=2 expect_status 8 ampsim run import.bteq
expect_text stderr 'At line 5 of rows.txt'
expect_lines 'the report.txt' 'k|name' '1|one' '2|-' '3|"three"'
expect_no_text stdout three

rm 'the report.txt'
expect_status 8 ampsim run - import.bteq <<<'.SET REPEATSTOP ON'
expect_lines 'the report.txt' 'k|name' '1|one' '2|-'

expect_status 0 ampsim run <<'SQL'
.QUIET ON
.SET HEADING 'Sales//page &PAGE'
.SET FOLDLINE ON ALL
.SET SIDETITLES ON
.SET RETLIMIT 1
SELECT i, 'x' (TITLE 'name') FROM SERIES(1, 5) AS s ORDER BY i;
SQL
expect_lines stdout '' Sales 'page 1' 'i    1' 'name x'

# A script that writes a script. An export appends.
expect_status 0 ampsim run --format csv <<'SQL'
.EXPORT FILE=generated.sql
SELECT 'SELECT 1 AS skipped;' (TITLE '');
.EXPORT FILE=generated.sql
SELECT 'SELECT ' || TRIM(i) || ' AS n;' (TITLE '') FROM SERIES(1, 2) AS s ORDER BY i;
.EXPORT RESET
.RUN FILE=generated.sql SKIP=1
.REMARK 'it''s//done'
.REPEAT 2
SELECT 3 AS n;
SQL
expect_lines stdout n 1 n 2 n 3 n 3
expect_text stderr "it's"

echo '.RUN FILE=loop.sql' >loop.sql
expect_status 8 ampsim run loop.sql
expect_text stderr 'nested more than'
expect_status 8 ampsim run -c '.RUN FILE=absent.sql'
expect_status 8 ampsim run -c '.EXPORT FILE=absent/report.txt'

expect_status 8 ampsim run -c '.OS touch made'
expect_text stderr --allow-os
[[ ! -e made ]] || fail ".OS ran without --allow-os"
expect_status 5 ampsim run --allow-os --format jsonl <<'SQL'
.OS touch made; cat; echo noise; exit 5
.QUIT SYSTEMRETURNCODE
SQL
[[ -e made ]] || fail ".OS did not run"
expect_lines stdout
expect_text stderr noise

#!/usr/bin/env bash
# Every type comes back from `export` and `load` exactly, at both ends of its range and as NULL.
# Names that look like paths or formulas stay names.
# shellcheck source=tests/commands/helpers.sh
source "$(dirname "$0")/helpers.sh"

# A type, then literals.
kinds=(
  'BYTEINT#-128#127' 'SMALLINT#-32768#32767' "INTEGER FORMAT 'ZZZ,ZZ9'#-2147483648#2147483647"
  'BIGINT#-9223372036854775808#9223372036854775807'
  'DECIMAL(38,0)#-99999999999999999999999999999999999999#1000'
  'DECIMAL(38,38)#-.99999999999999999999999999999999999999#.00000000000000000000000000000000000001'
  'DECIMAL(6,3)#1.234#-999.999' "DECIMAL(6,2) FORMAT 'Z.ZZ9,99'#1234.56#-1.5"
  "DECIMAL(5,2) FORMAT '999V99'#123#.01" 'NUMBER#12345678901234567890123.000000000000001#1.234'
  'NUMBER(5,1)#-9999.9#0' 'FLOAT#1.7976931348623157E308#4.9E-324' 'FLOAT#1.234E0#-1E0 / 3'
  "FLOAT FORMAT 'ZZ9,99'#1.234E30#1E-7" "CHAR(3)#' a'#''" "CHAR(2) UPPERCASE#'é'#'\"'"
  "VARCHAR(9)#'a  '#''" "VARCHAR(9)#'\"a\",;|'#'09000D'XC" "VARCHAR(9)#'-1+2'#'@a'"
  "VARCHAR(9) CHARACTER SET UNICODE#U&'\\FEFF\\+01F600'#'0A0A'XC" "BYTE(3)#'00'XB#'FFFFFF'XB"
  "VARBYTE(3)#''XB#'1E10'XB" "DATE#DATE '0001-01-01'#DATE '9999-12-31'"
  "DATE FORMAT 'YYYY-DD-MM'#DATE '2024-03-04'#DATE '2024-12-31'"
  "TIME(0) FORMAT 'HH:MIBT'#TIME '00:00:01'#TIME '23:59:59'" "TIME(6)#TIME '00:00:00.000001'#NULL"
  "TIME(2) WITH TIME ZONE#TIME '01:00:00.25+02:00'#TIME '12:00:00-05:30'"
  "TIMESTAMP(0) FORMAT 'DD/MM/YY'#TIMESTAMP '0001-01-01 00:00:00'#TIMESTAMP '2024-03-04 05:06:07'"
  "TIMESTAMP(6) WITH TIME ZONE#TIMESTAMP '2024-01-01 00:30:00.000001+01:00'#NULL"
  "INTERVAL YEAR(4)#INTERVAL -'9999' YEAR#INTERVAL '0' YEAR"
  "INTERVAL YEAR TO MONTH#INTERVAL -'0-11' YEAR TO MONTH#INTERVAL '99-11' YEAR TO MONTH"
  "INTERVAL DAY(4) TO SECOND#INTERVAL -'9999 23:59:59.999999' DAY TO SECOND#NULL"
  "INTERVAL HOUR TO MINUTE#INTERVAL -'0:01' HOUR TO MINUTE#INTERVAL '99:59' HOUR TO MINUTE"
  "INTERVAL SECOND(4,3)#INTERVAL -'0.001' SECOND#INTERVAL '9999.999' SECOND"
)
columns='"../id" INTEGER' lows=1 highs=2
for index in "${!kinds[@]}"; do
  IFS='#' read -r type low high <<<"${kinds[index]}"
  columns+=", \"=c$index\" $type" lows+=", $low" highs+=", $high"
done

mkdir -p outer/inner
db=(--db outer/inner/db)
expect_status 0 ampsim run "${db[@]}" --amps 3 -c "
CREATE DATABASE \"..\" AS PERM = 1e9;
CREATE MULTISET TABLE \"..\".\"../../every\" ($columns) INDEX (\"=c0\");
INSERT \"..\".\"../../every\" ($lows);
INSERT \"..\".\"../../every\" ($highs);
INSERT \"..\".\"../../every\" (\"../id\") VALUES (NULL);
CREATE TABLE \"$scratch/outer/copy\" AS \"..\".\"../../every\" WITH NO DATA;"
original='"..". "../../every"' copy="\"$scratch/outer/copy\""

rows_of() {
  ampsim run "${db[@]}" --format jsonl -c "SELECT * FROM $1 ORDER BY 1;" | grep -o '"rows": .*]]'
}
for style in '' --verbatim; do
  expect_status 0 ampsim export "$original" every.csv $style "${db[@]}"
  ranks=2 expect_status 0 ampsim load "$copy" every.csv $style "${db[@]}"
  expect_equal "$(rows_of "$original")" "$(rows_of "$copy")"
  expect_status 0 ampsim run "${db[@]}" -c "DELETE FROM $copy;"
done

expect_status 0 ampsim export "$original" every.csv "${db[@]}"
expect_text every.csv "../id,\"'=c0\""
expect_text every.csv "\"'-1+2\""
expect_status 0 ampsim run "${db[@]}" -c "DROP INDEX (\"=c0\") ON $copy;"
expect_status 0 ampsim load "$copy" every.csv --fastload "${db[@]}"
expect_equal $'outer/inner\nouter/inner/db' "$(find outer -mindepth 1 -not -path 'outer/inner/db/*')"
expect_equal '' "$(find outer -name '*every*' -o -name '*copy*' -o -name '*=c*')"

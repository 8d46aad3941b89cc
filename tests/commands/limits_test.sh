#!/usr/bin/env bash
# Each limit of docs/limits.md: a statement at it runs, one past it is refused, and the next runs.
# shellcheck source=tests/commands/helpers.sh
source "$(dirname "$0")/helpers.sh"

expect_status 0 ampsim run --db db --amps 2 -c "CREATE TABLE t AS (
  SELECT CAST(i AS INTEGER) AS k, CAST(i AS VARCHAR(9)) AS s FROM SERIES(1, 9) AS x) WITH DATA;"

# list COUNT SEPARATOR PATTERN: in the pattern, @ counts from 1 and ^ from 0.
list() {
  awk -v count="$1" -v separator="$2" -v pattern="$3" 'BEGIN {
    pieces = split(pattern, text, /[@^]/)
    marks = pattern
    gsub(/[^@^]/, "", marks)
    for (n = 1; n <= count; ++n) {
      printf "%s%s", (n > 1 ? separator : ""), text[1]
      for (piece = 2; piece <= pieces; ++piece) {
        printf "%d%s", n - (substr(marks, piece - 1, 1) == "^"), text[piece]
      }
    }
  }'
}
# nest COUNT BEFORE CORE AFTER
nest() { echo "$(list "$1" '' "$2")$3$(list "$1" '' "$4")"; }

run_script() {
  local status=$1
  { "${@:2}" && printf '\n%s\n' "SELECT 'next';"; } >script.sql
  expect_status "$status" ampsim run script.sql --db db --format csv
  expect_equal next "$(tail -n 1 stdout)"
}
# expect_answer FIRST_VALUE SCRIPT_MAKER ARGUMENT...
expect_answer() {
  run_script 0 "${@:2}"
  expect_equal "$1" "$(grep -v '^$' stdout | tail -n 3 | head -n 1 | cut -d, -f1)"
}
# expect_refusal MESSAGE SCRIPT_MAKER ARGUMENT...
expect_refusal() {
  run_script 8 "${@:2}"
  expect_text stderr "$1"
}
# expect_limit SCRIPT_MAKER LIMIT FIRST_VALUE MESSAGE
expect_limit() {
  expect_answer "$3" "$1" "$2"
  expect_refusal "$4" "$1" $(($2 + 1))
}

count_where() { echo "SELECT COUNT(*) FROM t WHERE $1;"; }
expect_answer 9 count_where "k IN ($(list 100000 , @))"
expect_answer 0 count_where "k NOT IN ($(list 100000 , @))"
expect_answer 9 count_where "s IN ($(list 100000 , "'@'"))"
expect_answer 9 count_where "s NOT IN ($(list 100000 , "'x@'"))"
expect_answer 9 count_where "$(list 10000 ' OR ' "s = '@'")"
expect_answer 9 count_where "$(list 10000 ' AND ' "s <> 'x@'")"
expect_answer 9 count_where "k = CASE k $(list 10000 ' ' 'WHEN @ THEN @') END"
expect_answer 9 count_where "$(list 5000 '||' "s||'@'") = $(list 5000 '||' "(s||'@')")"
in_list() { count_where "k IN ($(list "$1" , @))"; }
expect_limit in_list 249998 9 '250000 parts'

padded() { printf 'SELECT 1 /*%*s*/;' $(($1 - 14)) ''; }
expect_limit padded $((64 << 20)) 1 '67108864 bytes'
tokens() { echo "SELECT 1 $(list $(($1 - 2)) '' ';')"; }
expect_limit tokens 2000000 1 '2000000 tokens'
statements() { list "$1" '' 'SELECT @;'; }
expect_refusal '50000 statements' statements 50001

parentheses() { echo "SELECT $(nest "$1" '(' 1 ')');"; }
expect_limit parentheses 253 1 '256 levels'
expect_refusal '256 levels' parentheses 100000
sum() { echo "SELECT $(list "$1" + k) FROM t WHERE k = 1;"; }
expect_limit sum 1000 1000 '1000 operators'
derived() { echo "$(nest "$1" 'SELECT k + 1 AS k FROM (' 'SELECT 0 AS k' ') AS d');"; }
expect_answer 100 derived 100
expect_refusal 9903 derived 200
subqueries() { count_where "$(nest "$1" 'k IN (SELECT k FROM t WHERE ' 'k = 1' ')')"; }
expect_answer 1 subqueries 100
expect_refusal 9903 subqueries 200

# views NAME COUNT QUERY: each view's query reads NAME^, the one before it.
views() {
  echo "CREATE VIEW ${1}0 AS SELECT k FROM t;"
  list "$2" '\n' "CREATE VIEW $1@ AS $3;"
  printf '\n%s\n' "SELECT COUNT(*) FROM $1$2 WHERE k = 1;"
}
expect_answer 1 views plain 100 'SELECT k FROM plain^'
expect_refusal 'nests too deeply' views deep 130 'SELECT k FROM deep^'
# Written out, these would grow threefold or twofold at each level.
expect_answer 1 views grouped 60 'SELECT k + k - k AS k FROM grouped^ GROUP BY 1'
expect_answer 1 views joined 60 'SELECT a.k + a.k - a.k AS k FROM joined^ AS a, t WHERE a.k = t.k'
expect_refusal 'too large' views doubled 15 'SELECT k FROM doubled^ UNION ALL SELECT k FROM doubled^'
aliases() { echo "SELECT k AS a0, $(list 60 , 'a^ + a^ AS a@') FROM t;"; }
expect_refusal 'too large' aliases
stacked() {
  local windows
  windows=$(list 200 , 'MAX(k) OVER (PARTITION BY k + @)')
  echo "$(nest "$1" "SELECT COALESCE($windows) AS k FROM (" 'SELECT k FROM t WHERE k = 1' ') AS d');"
}
expect_limit stacked 7 1 '1500 joins and other operations'

joins() { echo "SELECT COUNT(*) FROM t AS a0 $(list $(($1 - 1)) ' ' 'JOIN t AS a@ ON a^.k = a@.k');"; }
expect_limit joins 128 9 '128 tables'
chain() { echo "SELECT COUNT(*) FROM ($(list $(($2 + 1)) " $1 " 'SELECT k FROM t')) AS u;"; }
unions() { chain 'UNION ALL' "$1"; }
expect_answer 45009 unions 5000
expect_refusal 'too large' unions 20000
intersections() { chain INTERSECT "$1"; }
expect_limit intersections 128 9 '128 INTERSECT'
common() { echo "WITH $(list "$1" , 'w@ AS (SELECT @ AS k)') SELECT k FROM w$1;"; }
expect_limit common 1024 1024 '1024 queries'
scalars() { echo "SELECT $(list "$1" , '(SELECT @)');"; }
expect_limit scalars 127 1 '128 tables and subqueries'
expect_refusal '256 subqueries' scalars 257

items() { echo "SELECT $(list "$1" , @);"; }
expect_limit items 4096 1 '4096 items'
keys() { echo "SELECT TOP 1 7 FROM t $1 BY $(list "$2" , 'k + @');"; }
for clause in GROUP ORDER; do
  expect_answer 7 keys $clause 4096
  expect_refusal '4096 keys' keys $clause 4097
done
distinct() { echo "SELECT $(list "$1" , 'COUNT(DISTINCT k + @)') FROM t;"; }
expect_limit distinct 512 9 '512 values'
aggregates() { echo "SELECT COALESCE($(list "$1" , 'MIN(k + @)')) FROM t;"; }
expect_limit aggregates 4096 2 '4096 aggregates'
windows() { echo "SELECT TOP 1 $(list "$1" , 'COUNT(*) OVER (PARTITION BY k + @)') FROM t;"; }
expect_limit windows 256 1 '256 windows'
sets() { echo "SELECT TOP 1 COUNT(*) FROM t GROUP BY GROUPING SETS ($(list "$1" , 'k + @'));"; }
expect_limit sets 256 1 '256 grouping sets'

# widest COLUMNS LENGTH: one row that fills them.
widest() {
  echo "CREATE VOLATILE MULTISET TABLE w ($(list "$1" , "c@ VARCHAR($2)")) ON COMMIT PRESERVE ROWS;"
  echo "INSERT w SELECT $(list "$1" , "RPAD(s, 64000, 'x')") FROM t WHERE k = 1;"
  echo "SELECT CHARACTER_LENGTH(c$1) FROM w;"
}
expect_answer 64000 widest 2048 64000
expect_refusal '2048 columns' widest 2049 64000
expect_refusal 64000 widest 1 64001

rounds() {
  echo "WITH RECURSIVE r (n) AS (SELECT k FROM t WHERE k = 1
    UNION ALL SELECT n + 1 FROM r WHERE n < $1) SELECT COUNT(*) FROM r;"
}
expect_limit rounds 100000 100000 '100000 rounds'

# macros NAME COUNT CALLS: each calls the one before it.
macros() {
  echo "CREATE MACRO ${1}0 AS (SELECT 5;);"
  list "$2" '\n' "CREATE MACRO $1@ AS ($(list "$3" '' "EXEC $1%;" | tr % ^));"
  printf '\n%s\n' "EXEC $1$2;"
}
expect_answer 5 macros single 15 1
expect_refusal '16 deep' macros deeper 16 1
expect_refusal '50000 statements through its macros' macros spreading 15 10

for depth in {1..33}; do echo ".RUN FILE=$((depth - 1)).sql" >"$depth.sql"; done
echo 'SELECT 6;' >0.sql
run_file() { echo ".RUN FILE=$(($1 - 1)).sql"; }
expect_limit run_file 32 6 '32 deep'
list 2 '\n' '.RUN FILE=twice.sql' >twice.sql
expect_refusal '32 deep' echo '.RUN FILE=twice.sql'

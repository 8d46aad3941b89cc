#!/usr/bin/env bash
# The log outlives its job, stays within its size, and can be lost without harm.
# shellcheck source=tests/commands/helpers.sh
source "$(dirname "$0")/helpers.sh"

ask() { ampsim run --db db --format csv "${@:2}" -c "$1" 2>/dev/null | tail -n +2; }

ranks=2 expect_status 0 ampsim run --db db --amps 4 -c "SELECT '$(printf '%040000d' 7)' AS long_text"
expect_equal 1,200,2,40022 "$(ask "
  SELECT q.QueryID, CHARACTERS(QueryText), COUNT(*), SUM(CHARACTERS(SqlTextInfo))
  FROM DBC.DBQLogTbl q JOIN DBC.DBQLSqlTbl s ON s.ProcID = q.ProcID AND s.QueryID = q.QueryID
  GROUP BY 1, 2")"

# Neither a job with the log off nor a comparison adds to it.
echo 'SELECT 1;' >one.sql
expect_status 0 ampsim run one.sql --db db --set log.enabled=false
expect_status 0 ampsim compare one.sql one.sql --db db
expect_equal 2,2 "$(ask 'SELECT COUNT(*), COUNT(DISTINCT SessionID) FROM DBC.QryLogV')"

for number in {1..300}; do printf "SELECT $number /* %03000d */;\n" 0; done >many.sql
expect_status 0 ampsim run many.sql --db db --set log.size=200KB
(($(stat -c %s db/querylog.sqlite) < 230000)) || fail 'the log outgrew its size'
expect_equal 303 "$(ask 'SELECT MAX(QueryID) FROM DBC.DBQLogTbl HAVING COUNT(*) BETWEEN 20 AND 99')"

# With many AMPs, their own figures go before any statement does.
for number in {1..60}; do echo "SELECT SUM(i) FROM SERIES(1, ${number}000) AS s;"; done >wide.sql
expect_status 0 ampsim run wide.sql --db wide --amps 512 --set log.size=700KB
expect_status 0 ampsim run --db wide --format csv --set log.enabled=false -c "
  SELECT COUNT(*), (SELECT COUNT(DISTINCT QueryID) FROM DBC.DBQLAmpStepTbl) AS detailed
  FROM DBC.DBQLogTbl HAVING detailed BETWEEN 5 AND 50"
expect_text stdout '60,'
expect_status 0 ampsim report --db wide --no-advise -o wide.html

echo 'not a database' >db/querylog.sqlite
expect_status 0 ampsim run one.sql --db db
expect_text stderr 'will not be kept'

# A load has no SQL, and is logged by its table and files.
printf 'a\n1\n' >one.csv
expect_status 0 ampsim run --db loads -c 'CREATE TABLE t (a INTEGER)'
expect_status 0 ampsim load t one.csv --db loads
expect_status 0 ampsim run --db loads --format csv -c 'SELECT QueryText FROM DBC.QryLogV'
expect_text stdout 'LOAD t FROM one.csv'

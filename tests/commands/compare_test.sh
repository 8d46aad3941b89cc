#!/usr/bin/env bash
# compare: what counts as the same result, and that it leaves nothing behind.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/helpers.sh"

# same BEFORE AFTER: whether compare finds the two scripts' results equal.
same() {
  echo "$1" >before.sql
  echo "$2" >after.sql
  expect_status 0 ampsim compare before.sql after.sql --setup setup.sql --amps 4 --format jsonl
  grep -oP '"same_result": \K\w+' stdout
}

echo 'CREATE MULTISET TABLE t AS (SELECT i, i MOD 3 AS m FROM SERIES(1, 99) AS s) WITH DATA;' >setup.sql
expect_equal true "$(same 'SELECT m FROM t ORDER BY i;' 'SELECT m * 1.00 AS n FROM t ORDER BY i DESC;')"
expect_equal true "$(same 'SELECT m, SUM(i / 7e0) FROM t GROUP BY m;' 'SELECT m, SUM(i) / 7e0 FROM t GROUP BY m;')"
expect_equal false "$(same 'SELECT m FROM t;' 'SELECT DISTINCT m FROM t;')"
expect_equal false "$(same 'SELECT i, m FROM t;' 'SELECT i, (i + 1) MOD 3 FROM t;')"
expect_equal false "$(same 'SELECT m FROM t;' 'SELECT NULLIF(m, 0) FROM t;')"

# Both sides start from the set-up, whose tables count as results.
change=$'CREATE TABLE u (k INTEGER);\nUPDATE t SET m = m + 1;'
expect_equal true "$(same "$change" "$change")"
expect_equal false "$(same 'DELETE FROM t WHERE m = 1;' 'DELETE FROM t WHERE m = 2;')"

# A stored database is left as it was.
expect_status 0 ampsim run setup.sql --db db --amps 4
find db -name '*.h5' -exec cksum {} + | sort >files
echo $'.LOGON etl,hunter2\nDELETE FROM t WHERE m = 1;' >before.sql
echo 'DROP TABLE t;' >after.sql
ranks=2 expect_status 0 ampsim compare before.sql after.sql --db db
expect_text stdout 'results DIFFER'
expect_text stdout 'Critical path'
expect_no_text stdout hunter2
find db -name '*.h5' -exec cksum {} + | sort | diff files -
expect_status 0 ampsim run --db db --format csv -c 'SELECT COUNT(*) AS n FROM t'
expect_lines stdout n 99

echo 'SELECT * FROM absent;' >after.sql
expect_status 8 ampsim compare before.sql after.sql --db db --format csv
expect_text stdout 'after,false,3807,'
expect_status 8 ampsim compare before.sql before.sql --setup after.sql
expect_text stderr 'nothing was compared'

# An empty folder is no database yet, so a case gives it its own AMPs.
mkdir vacant
expect_status 0 ampsim case qualify-latest --scale 0.02 --db vacant
expect_text stderr 'on 32 AMPs'

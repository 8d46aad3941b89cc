#!/usr/bin/env bash
# What advise does around its rules: the scratch copy, the log, guards, the budget and its output.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/helpers.sh"

cat >setup.sql <<'SQL'
CREATE MULTISET TABLE feed AS (
  SELECT i AS id, CASE WHEN i MOD 2 = 0 THEN 1 ELSE i END AS buyer, i MOD 9 AS amount
  FROM SERIES(1, 30000) AS s
) WITH DATA PRIMARY INDEX (id);
CREATE MULTISET TABLE totals (amount BIGINT, sales BIGINT) PRIMARY INDEX (amount);
SQL
skewing='CREATE MULTISET TABLE sale AS (SELECT * FROM feed) WITH DATA PRIMARY INDEX (buyer);'
kinds() { jq -r .kind stdout | xargs; }
stored() { find db -name '*.h5' -print0 | sort -z | xargs -0 cksum; }
answer() { ampsim run --db db --format csv -c "$1" 2>/dev/null | tail -1; }
expect_status 0 ampsim run setup.sql --db db --amps 8
stored >before

# A script's changes, commands and files stay in the scratch copy, where it can still use them.
cat >job.bteq <<SQL
.OS touch from-os
.EXPORT REPORT FILE=generated.sql
SELECT '$skewing' (TITLE '');
.EXPORT RESET
.RUN FILE=generated.sql
COLLECT STATISTICS COLUMN (buyer) ON feed;
BT;
DELETE FROM feed WHERE amount = 1;
ET;
DROP TABLE totals;
.QUIT 0
SQL
ranks=2 expect_status 0 ampsim advise job.bteq --db db --allow-os --format jsonl
expect_equal skewed-table "$(kinds)"
expect_equal 'true true 0' "$(jq -r '.verified, .same_result, .after.error_code' stdout | xargs)"
expect_text stderr 'skewed-table: proved'
[[ ! -e from-os && ! -e generated.sql ]] || fail 'the script changed a file'
expect_equal "$(cat before)" "$(stored)"
expect_equal 0 "$(answer 'SELECT COUNT(*) FROM DBC.StatsV;')"
expect_equal 0 "$(answer 'SELECT COUNT(*) FROM totals;')"
expect_equal 0 "$(answer "SELECT COUNT(*) FROM DBC.QryLogV WHERE StatementType = 'Delete';")"

# A kill in the middle of a trial leaves nothing either.
endless='SELECT COUNT(*) FROM feed AS a, feed AS b, SERIES(1, 1000) AS s WHERE a.id * b.id + i = 7;'
"$build/ampsim" advise --db db -c 'UPDATE feed SET amount = 0;' -c "$endless" 2>/dev/null &
until [[ $(stored 2>/dev/null) != "$(cat before)" ]]; do sleep 0.05; done
kill -KILL $!
wait $! || true
expect_equal 8 "$(answer 'SELECT MAX(amount) FROM feed;')"
expect_equal "$(cat before)" "$(stored)"

# The budget stops a statement, which is still diagnosed.
expect_status 4 ampsim advise --db db -c "$endless" --budget 1 --format jsonl
expect_text stderr 'The budget of 1 s ran out'
expect_equal 'product-join null' "$(jq -r '.kind, .fix_sql' stdout | head -2 | xargs)"

# Guards and exit statuses.
healthy='SELECT amount, COUNT(*) FROM feed GROUP BY 1; SELECT * FROM feed WHERE id = 7;'
expect_status 0 ampsim advise setup.sql -c "$healthy" --amps 8 \
  --fail-on skew=40,product-join,spool=10GB,any
expect_lines stdout 'No findings in 4 statements.'
expect_status 1 ampsim advise --db db -c "$skewing" --fail-on skew=40
expect_status 0 ampsim advise --db db -c "$skewing" --fail-on skew=95,set-table
expect_status 1 ampsim advise --db db -c "$skewing" --fail-on skewed-table --format csv
expect_text stdout 'query_id,kind,summary,fix_sql,before_amp_cpu_s'
expect_status 1 ampsim advise --db db -c "$healthy" --fail-on spool=100
expect_status 1 ampsim advise -c 'SELECT * FROM SERIES(1, 3) AS a, SERIES(1, 3) AS b;' \
  --fail-on product-join
expect_status 8 ampsim advise --db db -c 'SELECT * FROM absent;'
expect_status 8 ampsim advise --db db --fail-on product-jion
expect_text stderr "Did you mean 'product-join'?"
expect_status 8 ampsim advise --db db --fail-on skew=much
expect_status 8 ampsim advise --db db --table fed
expect_text stderr "Did you mean 'ampsim.feed'?"
expect_status 8 ampsim advise

# From the log: a table that now exists, a volatile one that does not, and loads in separate jobs.
expect_status 0 ampsim run --db db -c "$skewing" -c '
  CREATE MULTISET VOLATILE TABLE lines (buyer BIGINT, id BIGINT) ON COMMIT PRESERVE ROWS;
  INSERT INTO lines SELECT buyer, id FROM feed;'
reload='DELETE FROM totals; INSERT INTO totals SELECT amount, COUNT(*) FROM feed GROUP BY 1;'
for _ in 1 2 3; do expect_status 0 ampsim run --db db -c "$reload" -c 'SELECT * FROM totals;'; done
expect_status 0 ampsim advise --db db --format jsonl
expect_equal 'repeated-load skewed-table skewed-table' "$(jq -r .kind stdout | sort | xargs)"
id=$(jq 'select(.statement | startswith("CREATE")).query_id' stdout)
jq -r "select(.query_id == $id).fix_sql" stdout >fix.sql
expect_equal "\"$skewing\"" "$(answer "SELECT QueryText FROM DBC.QryLogV WHERE QueryID = $id;")"
expect_status 0 ampsim run fix.sql --db db

# An index that is already the best is ranked first, and stays.
expect_status 0 ampsim advise --db db --table feed --format jsonl --fail-on any
expect_equal 'primary-index null' "$(jq -r '.kind, .fix_sql' stdout | xargs)"
expect_text stdout '(id), the present'

# A kept finding ends when the statement, however it is spelled, no longer has the trouble.
expect_status 0 ampsim run setup.sql --db cured --amps 8
is_reported() {
  ampsim report --db cured -o cured.html --no-advise 2>/dev/null
  grep -qF '"kind":"skewed-table"' cured.html
}
expect_status 0 ampsim advise --db cured -c "$skewing"
is_reported || fail 'the finding was not kept'
expect_status 0 ampsim advise --db cured -c "$healthy"
is_reported || fail 'advice on other statements removed the finding'
expect_status 0 ampsim run --db cured -c 'UPDATE feed SET buyer = id;'
expect_status 0 ampsim advise --db cured -c "${skewing,,}"
! is_reported || fail 'the finding outlived its trouble'

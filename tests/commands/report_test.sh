#!/usr/bin/env bash
# `report`, and -o of `compare` and `case`: the commands here, and their pages in Chromium.
# shellcheck source=tests/commands/helpers.sh
source "$(dirname "$0")/helpers.sh"

logged() {
  ampsim run --db "$1" --set log.enabled=false --format csv -c "
    SELECT COUNT(*), MAX(QueryID) FROM DBC.DBQLogTbl" 2>/dev/null | tail -n 1
}

# Some of these statements fail on purpose.
ranks=2 expect_status 8 ampsim run --db shop --amps 8 "$tests/browser/shop.sql"
printf "SELECT 'not \xff UTF-8';\n" >bytes.sql
expect_status 8 ampsim run --db shop bytes.sql
before=$(logged shop)

# Unless told not to, a report runs the advisor, and keeps nothing of that. `advise` keeps it all.
has_finding() { grep -qF '"kind":"null-join-keys"' shop.html; }
expect_status 0 ampsim report --db shop -o shop.html --budget 200
has_finding || fail 'the report found nothing'
expect_status 0 ampsim report --db shop -o shop.html --no-advise
! has_finding || fail 'the report kept its finding'
expect_status 0 ampsim advise --db shop -c \
  'SELECT s.id, c.name FROM shop.sale s LEFT JOIN shop.customer c ON s.customer_id = c.id'
ranks=2 expect_status 0 ampsim report --db shop -o shop.html --no-advise
expect_equal "$before" "$(logged shop)"
expect_no_text shop.html 'hunter2'
expect_no_text shop.html '<img src=x'
grep -qF 'Released under the MIT License' shop.html || fail "Chart.js's notice is missing"

# A page replaces a page, and nothing else.
expect_status 0 ampsim report --db shop -o one.html --no-advise
expect_status 0 ampsim report --db shop -o one.html --query 7 --no-advise
expect_no_text one.html 'FROM nowhere'
expect_status 8 ampsim report --db shop -o bytes.sql
expect_text stderr 'is not a page that ampsim wrote'
expect_text bytes.sql 'SELECT'
expect_status 8 ampsim report --db shop -o absent/report.html
expect_text stderr 'Cannot write absent/report.html'
expect_status 8 ampsim report --db shop -o one.html --query 99999
expect_text stderr 'no query 99999'
expect_status 0 ampsim report -o empty.html

# One hot AMP among 2,048.
expect_status 0 ampsim run --db wide --amps 2048 -c "
  CREATE MULTISET TABLE hot AS (
    SELECT i AS id, CASE WHEN i MOD 2 = 0 THEN 7 ELSE i END AS k FROM SERIES(1, 100000) AS s
  ) WITH DATA PRIMARY INDEX (k)"
expect_status 0 ampsim report --db wide -o wide.html --no-advise

for number in {1..10000}; do echo "SELECT $number AS c$((number % 3));"; done >many.sql
expect_status 0 ampsim run --db many many.sql
expect_status 0 ampsim report --db many -o many.html --no-advise
(($(stat -c %s many.html) < 2000000)) || fail 'the report of 10,000 statements is too large'

echo 'SELECT COUNT(*) FROM shop.sale s, shop.region r WHERE s.shop_id > r.id;' >before.sql
echo "SELECT COUNT(*) FROM shop.sale WHERE 'x' <> '</script>';" >after.sql
expect_status 0 ampsim compare before.sql after.sql --db shop -o compare.html --set log.enabled=false
expect_text stdout 'The results DIFFER'
expect_equal "$before" "$(logged shop)"
expect_status 8 ampsim compare before.sql after.sql --db shop -o after.sql
expect_status 0 ampsim case all --scale 0.001 --amps 4 -o cases.html

if ! command -v chromium >/dev/null; then
  echo 'Skipped the pages: Chromium is absent.'
  exit 77
fi
# Debian's own Python is the one that has Debian's Selenium.
timeout 400 /usr/bin/python3 -B "$tests/browser/report_pages.py"

#!/usr/bin/env bash
# No fix that advise offers for TPC-H changes an answer, with statistics or without.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/helpers.sh"
need_shared tpch
tpch=$shared/tpch

check_fixes() {
  local query finding
  for query in "$tpch"/queries/*.sql; do
    expect_status 0 ampsim advise "$query" --db db --format jsonl
    jq -c 'select(.verified)' stdout >findings
    while IFS= read -r finding; do
      jq -r .fix_sql <<<"$finding" >fix.sql
      jq -r '.statement + ";"' <<<"$finding" >slow.sql
      echo "$(basename "$query"): $(jq -r .kind <<<"$finding")"
      expect_status 0 ampsim compare slow.sql fix.sql --db db --format jsonl </dev/null
      expect_equal true "$(jq .same_result stdout)"
    done <findings
  done
}

expect_status 0 ampsim run "$tpch/schema.sql" --db db --amps 8
for packed in "$tpch"/sf0.01/*.tbl.gz; do
  zcat "$packed" >rows.tbl
  expect_status 0 ampsim load "$(basename "$packed" .tbl.gz)" rows.tbl \
    --delimiter '|' --no-header --db db
done
check_fixes
expect_status 0 ampsim run "$tpch/statistics.sql" --db db
check_fixes

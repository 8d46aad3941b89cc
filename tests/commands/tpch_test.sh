#!/usr/bin/env bash
# All 22 TPC-H answers at several AMP and rank counts, before and after collecting statistics.
# shellcheck source=tests/commands/helpers.sh
source "$(dirname "$0")/helpers.sh"
need_shared tpch
tpch=$shared/tpch

expect_answers() {
  ampsim run "$tpch"/queries/*.sql --db "db$amps" --format jsonl "$@" >results || true
  PYTHONPATH=$tests/../scripts python3 -B -m benchmark.check_answers \
    "$tpch/queries" "$tpch/sf0.01/answers" <results || fail "on $amps AMPs $*"
}

for packed in "$tpch"/sf0.01/*.tbl.gz; do
  zcat "$packed" >"$(basename "$packed" .gz)"
done

for shape in 1:1 3:3 61:2; do
  amps=${shape%:*} ranks=${shape#*:}
  expect_status 0 ampsim run "$tpch/schema.sql" --db "db$amps" --amps "$amps"
  for file in *.tbl; do
    expect_status 0 ampsim load "${file%.tbl}" "$file" --delimiter '|' --no-header --db "db$amps"
  done
  expect_answers --profile classic
  expect_status 0 ampsim run "$tpch/statistics.sql" --db "db$amps"
  expect_answers --profile classic
  expect_answers --profile modern
done

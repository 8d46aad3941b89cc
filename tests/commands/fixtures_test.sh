#!/usr/bin/env bash
# Databases that earlier versions wrote: each must be readable in full, and take changes.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/helpers.sh"

expect_fixture_answers() {
  expect_status 0 ampsim run "$tests/fixtures/read.sql" --db db --format csv "$@"
  diff "$tests/fixtures/expected.csv" stdout
}

expect_refusal() {
  expect_status 8 ampsim run --db db -c "$2"
  expect_text stderr "Failure $1"
}

for fixture in "$tests"/fixtures/format-*; do
  rm -rf db
  cp -r "$fixture" db
  expect_status 0 ampsim check --db db
  ranks=2 expect_fixture_answers
  expect_fixture_answers --profile modern
  # Only a commit brings the catalog to a newer format.
  cmp "$fixture/catalog.sqlite" db/catalog.sqlite

  expect_status 0 ampsim run --db db -c "EXPLAIN SELECT * FROM mart.sale WHERE receipt = 'r123';
    EXPLAIN SELECT id FROM mart.sale WHERE shop = 3;
    EXPLAIN SELECT town, SUM(amount) FROM mart.sale s JOIN mart.shop h ON h.shop = s.shop
    GROUP BY 1"
  tr -s ' \n' ' ' <stdout >plans
  for path in 'unique index # 4' 'index # 8' town_total; do expect_text plans "$path"; done
  expect_refusal 2801 'INSERT INTO plain VALUES (7, 0)'
  expect_refusal 2803 "INSERT INTO mart.sale VALUES (999, 1, DATE '2024-05-05', 'r123', 0)"
  expect_refusal 2700 "INSERT INTO mart.sale VALUES (999, 77, DATE '2024-05-05', 'new', 0)"
  expect_refusal 5317 'INSERT INTO every_type (k) VALUES (-1)'

  expect_status 0 ampsim run --db db -c 'UPDATE mart.sale SET amount = -amount;
    UPDATE mart.sale SET amount = -amount'
  expect_fixture_answers
  expect_status 0 ampsim reconfig --db db --amps 3
  expect_fixture_answers
  expect_status 0 ampsim check --db db
done

#!/usr/bin/env bash
# Spools that spill, spools that pass their limit, and the keys that make an AMP hot.
# shellcheck source=tests/commands/helpers.sh
source "$(dirname "$0")/helpers.sh"

expect_status 0 ampsim run --db db --amps 6 -c "
CREATE MULTISET TABLE fact AS (
  SELECT i AS id, 'note ' || TRIM(i) AS note,
    CASE WHEN i MOD 10 < 5 THEN NULL WHEN i MOD 10 = 5 THEN 0 ELSE i END AS skewed,
    CASE WHEN i MOD 4 = 0 THEN 'walk-in' ELSE TRIM(i) END AS buyer, i MOD 50 AS kind
  FROM SERIES(1, 60000) AS s) WITH DATA PRIMARY INDEX (id);
CREATE MULTISET TABLE kinds AS (SELECT i AS id, i - 1 AS kind, 'kind ' || TRIM(i) AS label
  FROM SERIES(1, 50) AS s) WITH DATA PRIMARY INDEX (id);
CREATE MULTISET TABLE by_skewed (skewed BIGINT, id BIGINT) PRIMARY INDEX (skewed);
CREATE MULTISET TABLE by_pair (buyer VARCHAR(20), flag BYTEINT) PRIMARY INDEX (buyer, flag);
CREATE MULTISET TABLE by_id (id BIGINT) PRIMARY INDEX (id);"

# A redistribution, a duplication, local spools and a large answer.
cat >queries.sql <<'SQL'
SELECT a.note, b.buyer, k.label FROM fact a JOIN fact b ON a.skewed = b.id
JOIN kinds k ON k.kind = b.kind ORDER BY 1;
WITH RECURSIVE halves (id, note) AS (
  SELECT id, note FROM fact WHERE id > 50000 UNION ALL SELECT id / 8, note FROM halves WHERE id > 0)
SELECT COUNT(*), SUM(id), COUNT(DISTINCT note) FROM halves;
SQL
counted() { sed -E 's/"(query_id|[a-z_]+_s)": [0-9.]+//g' stdout; }
expect_status 0 ampsim run queries.sql --db db --format jsonl
counted >in_memory
for limit in 1 300KB; do
  for ranks in 1 2; do
    expect_status 0 ampsim run queries.sql --db db --format jsonl --set limits.memory=$limit
    counted | cmp - in_memory || fail "a limit of $limit on $ranks ranks changed a result"
  done
done
expect_equal '' "$(find db -name 'spill-*')"

# analyze STATEMENT OPTION...: leaves its EXPLAIN ANALYZE on one line in the file `plan`.
analyze() {
  expect_status 0 ampsim run --db db -c "EXPLAIN ANALYZE $1" "${@:2}"
  tr -s ' \n' ' ' <stdout >plan
}

for ranks in 1 3; do
  analyze 'INSERT INTO by_skewed SELECT skewed, id FROM fact;'
  # NULL and 0 have one row hash, and are still told apart.
  expect_text plan 'skewed = NULL, 30,000 rows'
  expect_text plan 'skewed = 0, 6,000 rows'
  expect_no_text plan spilled
  analyze 'INSERT INTO by_pair SELECT buyer, 1 FROM fact;' --set limits.memory=100KB
  expect_text plan "('walk-in', 1), 15,000 rows"
  expect_text plan spilled
  analyze 'INSERT INTO by_id SELECT id + 1 FROM fact;'
  expect_no_text plan 'Hot key'

  expect_status 8 ampsim run --db db --set limits.spool=3MB \
    -c 'INSERT INTO by_skewed SELECT skewed, id FROM fact;
        INSERT INTO by_skewed SELECT id + 1, id FROM fact;'
  expect_text stderr 'on AMP 0, whose share of the limit is 512'
  expect_text stderr 'skewed = NULL'
  expect_equal 1 "$(grep -c 2646 stderr)"
  expect_status 0 ampsim run --db db -c 'DELETE FROM by_skewed;'
done

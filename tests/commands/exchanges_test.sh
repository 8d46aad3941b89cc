#!/usr/bin/env bash
# For one AMP count, the number of ranks changes neither the order of rows, nor a counted figure,
# nor the error that is reported, also when an exchange takes several rounds.
source "$(dirname "$0")/helpers.sh"

cat >script.sql <<'SQL'
CREATE MULTISET TABLE big AS (
  SELECT i AS k, i MOD 10 AS kind, RPAD(TRIM(i), 200, '.') AS note FROM SERIES(1, 40000) AS s
) WITH DATA PRIMARY INDEX (k);
CREATE MULTISET TABLE small AS (SELECT i AS k FROM SERIES(1, 5) AS s) WITH DATA;
SELECT COUNT(*) FROM big, small WHERE big.kind < small.k;
SELECT k, note, ROW_NUMBER() OVER (PARTITION BY kind ORDER BY kind) FROM big;
SELECT k, note FROM big ORDER BY kind;
SELECT SUM(CAST('x' || TRIM(k) AS INTEGER)) FROM big;
SQL

for count in 1 2 3; do
  ranks=$count expect_status 8 ampsim run script.sql --amps 61 --format jsonl
  # A failure stops each rank at its first AMP, so only there does the work done differ.
  sed -E 's/"[a-z_]+_s": ?[^,]*,//g; $s/"activity_count".*//' stdout >"on-$count"
  cmp on-1 "on-$count" || fail "$count ranks differ from one"
done

# Five rows, on each of 61 AMPs.
grep -qE '\[\[60000\]\].*"duplicated_rows": ?305\b' on-1 || fail "no duplication: $(head -3 on-1)"

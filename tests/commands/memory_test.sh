#!/usr/bin/env bash
# Work that passes limits.memory, work that would fill a disk, and a rank that runs out of memory.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/helpers.sh"

fill='CREATE MULTISET TABLE fact AS (
  SELECT i AS id, i * 7919 MOD 1500007 AS other, CASE WHEN i MOD 2 = 0 THEN 7 ELSE i END AS hot,
    CAST(i AS FLOAT) / 7 AS weight, '"'a note on row '"' || TRIM(i) AS note
  FROM SERIES(1, 1500000) AS s) WITH DATA PRIMARY INDEX (id);'
cat >work.sql <<SQL
$fill
COLLECT STATISTICS COLUMN (other), COLUMN (note) ON fact;
SELECT COUNT(*), SUM(a.weight), MAX(b.note) FROM fact a FULL JOIN fact b ON a.other = b.hot;
SELECT COUNT(DISTINCT note) FROM fact;
SELECT SUM(so_far) FROM (
  SELECT SUM(weight) OVER (PARTITION BY hot / 9 ORDER BY note ROWS UNBOUNDED PRECEDING) AS so_far
  FROM fact) AS running;
UPDATE fact SET id = -id, note = note || '!' WHERE hot = 7;
SELECT TOP 3 id FROM fact;
SQL
# What the statements gave and counted, and every row in order.
outcome() {
  rm -rf db
  expect_status 0 ampsim run work.sql --db db --format jsonl "$@"
  sed -E 's/"(query_id|[a-z_]+_s)": [0-9.e-]+//g' stdout
  expect_status 0 ampsim run -c 'SELECT * FROM fact ORDER BY note DESC' --db db "$@"
  cksum <stdout
}
outcome >in_memory
# ulimit -d bounds the process's own memory, and leaves mapped files aside.
(
  ulimit -d $((96 * 1024))
  outcome --set limits.memory=32MB --set spill.folder=spill/area >spilled
  diff in_memory spilled || fail "the memory limit changed a result"
  expect_equal '' "$(ls -A spill/area)"
  ! ampsim run --db db -c 'SELECT * FROM fact ORDER BY note' >/dev/null 2>&1 ||
    fail "the work fits the ulimit without spilling, so this test proves nothing"
)

cat >runaways.sql <<'SQL'
SELECT a.note, b.id FROM fact a, fact b;
WITH RECURSIVE twice (n) AS (
  SELECT id FROM fact WHERE id = 1 UNION ALL SELECT n FROM twice, SERIES(1, 2) AS s)
SELECT COUNT(*) FROM twice;
SELECT 'still here';
SQL
rm -rf db
expect_status 0 ampsim run --db db --amps 2 -c "$fill"
expect_runaways_stopped() {
  expect_equal 2 "$(grep -c 2646 stderr)"
  expect_text stderr "on $(hostname)"
  expect_text stderr 'product join'
  expect_text stderr 'recursion'
  expect_text stdout 'still here'
}
ranks=2 expect_status 8 ampsim run runaways.sql --db db --set limits.memory=8MB --set limits.spill=100MB
expect_runaways_stopped
expect_text stderr limits.spill

# A disk of the test's own, where the kernel lets it mount one.
mkdir disk
if unshare -rm mount -t tmpfs none disk 2>/dev/null; then
  on_small_disk() {
    unshare -rm sh -c 'mount -t tmpfs -o size=200m none disk && exec "$@"' - \
      timeout 300 "$build/ampsim" "$@"
  }
  expect_status 8 on_small_disk run runaways.sql --db db --set limits.memory=8MB \
    --set spill.folder=disk
  expect_runaways_stopped
  expect_text stderr 'are kept free'
  expect_status 8 on_small_disk run --db disk/db -c '
    CREATE MULTISET TABLE pairs (a INTEGER, b INTEGER) NO PRIMARY INDEX;
    INSERT INTO pairs SELECT a.i, b.i FROM SERIES(1, 99999) AS a, SERIES(1, 99999) AS b;'
  expect_text stderr 2646
  expect_text stderr 'product join'
fi

touch plain-file
ranks=2 expect_status 12 ampsim run runaways.sql --db db --set limits.memory=1 --set spill.folder=plain-file
expect_text stderr plain-file

# One rank is short of memory: in a redistribution, a duplication, a sort, and on rank 0 the answer.
cat >greedy.sql <<'SQL'
SELECT COUNT(DISTINCT i * 7919 + 5000000000) FROM SERIES(1, 30000000) AS s;
SELECT COUNT(*) FROM SERIES(5000000001, 5030000000) AS a, SERIES(5000000001, 5030000000) AS b
WHERE a.i < b.i;
SELECT TOP 20000000 i, -i FROM SERIES(1, 30000000) AS s ORDER BY 2;
SQL
echo 'SELECT i, -i FROM SERIES(5000000001, 5030000000) AS s;' >answer.sql
echo "SELECT 'still here';" >after.sql

# expect_out_of_memory RANK STATEMENTS FILE...
expect_out_of_memory() {
  # shellcheck disable=SC2016 # Each rank expands its own number.
  expect_status 12 timeout 300 "$tests/on-ranks" 2 sh -c \
    '[ "$OMPI_COMM_WORLD_RANK" != "$0" ] || ulimit -d 131072; exec "$@"' \
    "$1" "$build/ampsim" run "${@:3}" after.sql
  expect_equal "$2" "$(grep -c "9951.*$(hostname)" stderr)"
  expect_text stdout 'still here'
}
expect_out_of_memory 0 4 greedy.sql answer.sql
expect_out_of_memory 1 3 greedy.sql

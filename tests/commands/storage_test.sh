#!/usr/bin/env bash
# A stored database from outside: HDF5 tools, other rank counts, file counts and damage.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/helpers.sh"

query() { ampsim run --db "$1" --format csv -c "$2" 2>messages | tail -n +2; }
count_files() { find "$1" -name '*.h5' | wc -l; }
# The elements of a dataset, one a line.
elements() {
  h5dump --noindex --width 1 -o elements.txt -d "$2" "$1" >/dev/null
  grep -oE -- '-?[0-9]+' elements.txt
}

ranks=2 expect_status 0 ampsim run --db shop --amps 5 <<'SQL'
CREATE TABLE sales (id INTEGER, price DECIMAL(9,2), channel VARCHAR(9), note VARCHAR(20))
  UNIQUE PRIMARY INDEX (id);
INSERT INTO sales
SELECT i, NULLIFZERO(i MOD 50), CASE WHEN i MOD 3 = 0 THEN 'web' ELSE 'shop' END, 'note ' || TRIM(i)
FROM SERIES(1, 100000) AS s;
SQL

# h5dump reads each AMP's slice, and finds there exactly the rows that hash to that AMP.
for amp in 0 1 2 3 4; do
  files=("shop/amps/000$amp"/*.h5)
  expect_equal 1 "${#files[@]}"
  expect_status 0 h5dump "${files[0]}"
  expect_text stdout '"DECIMAL(9,2)"'
  expect_text stdout 'DATASET "price.nulls"'
  expect_equal "$(query shop "SELECT id FROM sales WHERE HASHAMP(HASHBUCKET(HASHROW(id))) = $amp ORDER BY 1")" \
    "$(elements "${files[0]}" /id | sort -n)"
  elements "${files[0]}" /file.row_hashes | sort -n --check
done
expect_status 0 h5dump --string -d /channel.dictionary "${files[0]}"
expect_text stdout shopweb

# A copy opens on any number of ranks.
totals='SELECT COUNT(*), SUM(price), MAX(note) FROM sales'
cp -r shop copy
for count in 1 3 5; do
  expect_equal '100000,2450000.00,note 99999' "$(ranks=$count query copy "$totals")"
done

# A failed statement leaves no file. A start sweeps what a killed job left, and nothing else.
ranks=2 expect_status 8 ampsim run --db shop \
  -c 'INSERT INTO sales (id) SELECT i FROM SERIES(100000, 101000) AS s'
expect_equal 5 "$(count_files shop)"
touch shop/amps/0002/00009999-0.h5 shop/amps/0002/mine.h5
expect_equal 100000 "$(query shop 'SELECT COUNT(*) FROM sales')"
[[ ! -e shop/amps/0002/00009999-0.h5 && -e shop/amps/0002/mine.h5 ]] || fail "the sweep went wrong"

# Single-row INSERTs leave at most three files of a size on each AMP.
{
  echo 'CREATE TABLE events (id INTEGER, note VARCHAR(9)) UNIQUE PRIMARY INDEX (id);'
  seq -f "INSERT INTO events VALUES (%g, 'event');" 600
} >inserts.sql
expect_status 0 ampsim run --db events --amps 2 inserts.sql
(($(count_files events) <= 6)) || fail "$(count_files events) files"
expect_equal 600,180300 "$(query events 'SELECT COUNT(*), SUM(id) FROM events')"

# A write that the disk refuses fails with the cause and changes nothing.
with_small_files() (ulimit -f 1024 && "$@")
expect_status 12 with_small_files ampsim run --db events --format jsonl \
  -c "INSERT INTO events SELECT i, 'bulk' FROM SERIES(1000, 600000) AS s"
expect_text stdout 'File too large'
expect_equal 600 "$(query events 'SELECT COUNT(*) FROM events')"

# Damage is an error that names the file and the table, and other tables stay usable.
damaged=$(echo copy/amps/0003/*.h5)
printf 'damage' | dd of="$damaged" bs=1 seek=$(($(stat -c %s "$damaged") / 2)) conv=notrunc status=none
ranks=2 expect_status 12 ampsim run --db copy --format jsonl -c 'SELECT * FROM sales'
expect_text stdout "$damaged"
expect_text stdout 'table ampsim.sales'
expect_status 0 ampsim run --db copy -c 'CREATE TABLE other AS (SELECT 1 AS n) WITH DATA'

# Folders that have changed places are refused.
mv shop/amps/0000 aside && mv shop/amps/0001 shop/amps/0000 && mv aside shop/amps/0001
ranks=2 expect_status 12 ampsim run --db shop -c "$totals"
expect_text stderr 'does not belong to AMP 0'
expect_equal 6 "$(count_files shop)"

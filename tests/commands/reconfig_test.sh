#!/usr/bin/env bash
# A database that has been moved to another AMP count is as one that was made with that count.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/helpers.sh"

cat >make.sql <<'SQL'
CREATE MULTISET TABLE sale (id INTEGER, shop INTEGER, code VARCHAR(9) NOT NULL, amount DECIMAL(38,2))
  PRIMARY INDEX (id) PARTITION BY RANGE_N(shop BETWEEN 0 AND 49 EACH 7, UNKNOWN)
  UNIQUE INDEX (code) INDEX (shop);
INSERT INTO sale SELECT i / 2, NULLIFZERO(i MOD 50), 'c' || TRIM(i), i FROM SERIES(1, 9000) AS s;
CREATE SET TABLE word (spelling VARCHAR(9), n INTEGER) PRIMARY INDEX (spelling, n);
INSERT INTO word SELECT CASE WHEN i MOD 9 > 0 THEN 'W' || TRIM(i) END, i MOD 40 FROM SERIES(1, 500) AS s;
CREATE JOIN INDEX by_shop AS SELECT shop, amount FROM sale WHERE amount > 4000 PRIMARY INDEX (shop);
CREATE TABLE unfilled (n INTEGER);
DELETE FROM sale WHERE id MOD 11 = 0;
UPDATE sale SET amount = amount + 1 WHERE id MOD 5 > 0;
COLLECT STATISTICS COLUMN (shop) ON sale;
CREATE DATABASE stage;
CREATE MULTISET TABLE stage.heap (n INTEGER, m INTEGER) NO PRIMARY INDEX INDEX (m);
INSERT INTO stage.heap SELECT i MOD 3000, i MOD 7 FROM SERIES(1, 6000) AS s;
SQL
# Each AMP's bytes show where the rows and the index entries are.
cat >describe.sql <<'SQL'
SELECT TableName, Vproc, CurrentPerm FROM DBC.TableSizeV WHERE DatabaseName = 'ampsim' ORDER BY 1, 2;
SELECT PARTITION, s.* FROM sale AS s ORDER BY code;
SELECT * FROM sale WHERE id = 1234 ORDER BY code;
SELECT * FROM sale WHERE code = 'c4321';
SELECT COUNT(*), SUM(id) FROM sale WHERE shop = 8;
SELECT SUM(amount) FROM sale WHERE shop = 8 AND amount > 4000;
SELECT * FROM word WHERE spelling = 'w77' AND n = 37;
SELECT n, m, COUNT(*) FROM stage.heap GROUP BY 1, 2 ORDER BY 1, 2;
SELECT m, COUNT(*) FROM stage.heap GROUP BY 1 ORDER BY 1;
SELECT ColumnName, RowCount, UniqueValueCount FROM DBC.StatsV ORDER BY 1;
SQL
describe() { ampsim run describe.sql --db "$1" --format csv 2>messages; }
query() { ampsim run --db "$1" --format csv -c "$2" 2>messages | tail -n +2; }
names_in() { find "$1" -mindepth 1 -maxdepth 1 -printf '%f\n' | sort | xargs; }
heap_sizes="SELECT CurrentPerm FROM DBC.TableSizeV WHERE TableName = 'heap' ORDER BY Vproc"

expect_status 0 ampsim run make.sql --db db --amps 2
cp -r db twin
# Up and down, and on more ranks than there were AMPs.
for move in '7 3' '70 2' '1 1' '4 4'; do
  read -r amps count <<<"$move"
  ranks=$count expect_status 0 ampsim reconfig --db db --amps "$amps" --set limits.memory=16MB
  expect_text stdout "to $amps AMP"
  expect_equal 'amps catalog.sqlite querylog.sqlite' "$(names_in db)"
  expect_equal "$amps" "$(names_in db/amps | wc -w)"
  expect_status 0 ampsim check --db db
  expect_no_text stdout unused
  expect_status 0 ampsim run make.sql --db "new-$amps" --amps "$amps"
  diff <(describe "new-$amps") <(describe db)

  # Rows without a primary index go to the same AMPs on any number of ranks.
  expect_status 0 ampsim reconfig --db twin --amps "$amps"
  expect_equal "$(query twin "$heap_sizes")" "$(query db "$heap_sizes")"
done
mapfile -t sizes < <(query db "$heap_sizes" | sort -n)
((${sizes[3]%.*} * 4 < ${sizes[0]%.*} * 5)) || fail "the heap is uneven: ${sizes[*]}"
expect_equal 1 "$(query db "SELECT COUNT(*) FROM DBC.QryLogV WHERE QueryText LIKE 'CREATE JOIN%'")"

# Keys are still enforced, and later changes find their index entries.
expect_status 8 ampsim run --db db -c "INSERT INTO sale VALUES (-1, 1, 'c4321', 0)"
expect_text stderr 2803
for database in db new-4; do
  expect_status 0 ampsim run --db $database -c 'DELETE FROM sale WHERE shop < 9;
    DELETE FROM stage.heap WHERE n < 100'
done
diff <(describe new-4) <(describe db)

# A user's file keeps its folder, and a copy of a folder is no leftover.
echo mine >db/amps/0001-map4/notes.txt
cp -r db/amps/0002-map4 db/amps/0002.saved
expect_status 0 ampsim reconfig --db db --amps 2
expect_equal '0000-map5 0001-map4 0001-map5 0002.saved' "$(names_in db/amps)"
expect_equal notes.txt "$(names_in db/amps/0001-map4)"

# What cannot be done changes nothing.
files=(db/amps/0001-map5/*.h5)
truncate --size 100 "${files[@]}"
cp -r db before
ranks=2 expect_status 12 ampsim reconfig --db db --amps 5
expect_text stderr 'is damaged'
ranks=3 expect_status 8 ampsim reconfig --db db --amps 2
expect_text stderr 'too few for 3 ranks'
expect_status 0 ampsim reconfig --db db --amps 2
expect_text stdout 'already has 2 AMPs'
diff -r before db
expect_status 8 ampsim reconfig --db absent --amps 2
[[ ! -e absent ]] || fail 'reconfig made a database'

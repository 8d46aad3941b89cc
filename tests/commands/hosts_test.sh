#!/usr/bin/env bash
# Ranks on several hosts, over TCP. The folder `local` is each host's own, and all else is shared.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/helpers.sh"

"$tests/on-hosts" 1 true || exit

# on HOST,HOST... ARGUMENTS...: ampsim, with a rank on each of those hosts.
on() {
  TMPDIR=$scratch/local timeout 200 "$tests/on-hosts" --local local 4 mpirun \
    --mca odls_base_sigkill_timeout 0 --mca rmaps_base_mapping_policy slot -H "$1" \
    "$build/ampsim" "${@:2}"
}
counted() { sed -E 's/"[a-z_]+_s": ?[^,]+,//g' stdout; }
local_files() { find local.host* -mindepth 1 -type f -exec md5sum {} + -o -print | sort; }

mkdir local local.host{1..4}
cat >local.host1/schema.sql <<'SQL'
CREATE MULTISET TABLE sale (id INTEGER, shop INTEGER, note VARCHAR(40)) NO PRIMARY INDEX;
CREATE TABLE shop AS (SELECT i AS shop, i MOD 7 AS region FROM SERIES(0, 99) AS s) WITH DATA;
SQL
cat >local.host1/queries.sql <<'SQL'
SELECT region, COUNT(*), SUM(id), MAX(note) FROM sale JOIN shop ON sale.shop = shop.shop
GROUP BY 1 ORDER BY 1;
SELECT COUNT(*) FROM sale a JOIN sale b ON a.id = b.shop;
SELECT id, RANK() OVER (PARTITION BY shop ORDER BY id DESC) AS r FROM sale QUALIFY r = 1 ORDER BY 1;
SQL
printf '[limits]\nspool = "1GB"\n' >local.host1/settings.toml
# More than one round of a delivery, with quoted line breaks wherever the shares begin.
awk 'BEGIN { print "id,shop,note"
  for (i = 1; i <= 120000; i++) printf "%d,%d,\"right\nfile, line %d\"\n", i, i % 100, i }' \
  >local.host1/sales.csv
printf 'id,shop,note\n0,0,shared\n' >more.csv
# Host 2 has another file there, of the same size and date. Host 3 has none.
sed 's/right/wrong/' local.host1/sales.csv >local.host2/sales.csv
touch -r local.host1/sales.csv local.host2/sales.csv

# work FOLDER DATABASE COMMAND...: prints the results and counted figures of a load and of queries.
work() {
  local folder=$1 options=(--db "$2" --format jsonl --config "$1/settings.toml")
  expect_status 0 "${@:3}" run "$folder/schema.sql" --amps 8 "${options[@]}"
  expect_status 0 "${@:3}" load sale "$folder/sales.csv" more.csv "${options[@]}"
  counted
  expect_status 0 "${@:3}" run "$folder/queries.sql" "${options[@]}"
  counted
}
work local.host1 one_host ampsim >expected
expect_text expected 120001
expect_status 0 ampsim export sale expected.csv --db one_host

work local shared_folder on host1,host2 >actual
cmp expected actual
hosts=host1,host2,host3:2
work local local/db on $hosts >actual
cmp expected actual
expect_equal $'0002\n0003' "$(ls local.host2/db/amps)"
expect_equal db "$(ls local.host3)"

expect_status 0 on $hosts export sale local/out.csv --db local/db
cmp expected.csv local.host1/out.csv

# Standard input reaches rank 0 only. An error's line is found in the copy.
{ cat local.host1/sales.csv && echo 'x,1,bad'; } >bad.csv
expect_status 8 on $hosts load sale - --db local/db <bad.csv
expect_text stderr 'line 240002'
expect_status 0 on host4,host3 run -c 'CREATE TABLE t AS (SELECT i FROM SERIES(1, 9) s) WITH DATA'
expect_equal '' "$(ls local.host4)"
expect_equal db "$(ls local.host3)"

# On the wrong hosts, nothing is removed and nothing is made.
local_files | grep -v 'host1/db/[^a]' >files_before
refused_on() {
  expect_status 12 on "$1" run --db local/db -c 'DROP TABLE sale'
  expect_text stderr "$2"
  expect_text stderr "Host $3."
  expect_equal "$(cat files_before)" "$(local_files | grep -v 'host1/db/[^a]')"
}
refused_on host1,host4,host3:2 "$scratch/local/db/amps/0002 of AMP 2 is missing" host4
expect_text stderr 'Rank 1 '
refused_on host2,host1,host3:2 'no ampsim catalog' host2
refused_on host4,host1 'whose catalog rank 0 did not find' host1

expect_status 0 on $hosts run --db local/db --format csv -c 'SELECT COUNT(*) AS n FROM sale'
expect_lines stdout n 120001

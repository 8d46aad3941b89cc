#!/usr/bin/env bash
# Damaged files: what statements say of them, what `ampsim check` finds, and what stays usable.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/helpers.sh"

query() { ampsim run --db db --format csv -c "$1" 2>messages | tail -n +2; }
restore() { rm -rf db && cp -r intact db; }
middle_of() { echo $(($(stat -c %s "$1") / 2)); }
# flip FILE [OFFSET]
flip() {
  local offset=${2:-$(middle_of "$1")} byte
  byte=$(od -An -tu1 -j "$offset" -N1 "$1")
  printf '%b' "\\0$(printf %o $((byte ^ 8)))" |
    dd of="$1" bs=1 seek="$offset" conv=notrunc status=none
}
shorten() { truncate --size "$(middle_of "$1")" "$1"; }
lengthen() { echo more >>"$1"; }
swap() { mv "$1" aside && mv "${1/0001\//0000/}" "$1" && mv aside "${1/0001\//0000/}"; }

# It names the file, and changes nothing.
expect_check_to_find() {
  rm -rf before && cp -r db before
  expect_status 12 ampsim check --db db
  expect_text stderr "$1"
  diff -r before db
}

# The files of `large` are mapped, and those of `small` are read.
expect_status 0 ampsim run --db db --amps 2 <<'SQL'
CREATE TABLE large AS (SELECT i, SQRT(i) AS root FROM SERIES(1, 100000) AS s) WITH DATA;
CREATE TABLE small (k INTEGER, v INTEGER) INDEX (v);
INSERT INTO small SELECT i, i FROM SERIES(1, 100) AS s;
DELETE FROM small WHERE k > 80;
SQL
cp -r db intact
large=db/amps/0001/00000001-0.h5
read_large='SELECT COUNT(*), SUM(i), CAST(SUM(root * root) + 0.5 AS BIGINT) FROM large'
ranks=3 expect_status 0 ampsim check --db db
expect_text stdout 'no damage'
diff -r intact db

for damage in flip shorten lengthen rm swap; do
  restore
  $damage $large
  expect_check_to_find "$large"
  ranks=2 expect_status 12 ampsim run --db db -c "$read_large"
  for name in 00000001-0.h5 ampsim.large "Host $HOSTNAME"; do expect_text stderr "$name"; done
  expect_equal 3240 "$(query 'SELECT SUM(v) FROM small')"
  expect_status 0 ampsim run --db db -c 'DROP TABLE large'
  expect_status 0 ampsim check --db db
done

# One run finds the damage in every file: segments, indexes and deletions, at either end too.
for place in 0 middle last; do
  restore
  for file in db/amps/*/*.h5; do
    case $place in
      0) flip "$file" 0 ;;
      middle) flip "$file" ;;
      last) flip "$file" $(($(stat -c %s "$file") - 1)) ;;
    esac
  done
  ranks=2 expect_status 12 ampsim check --db db --format csv
  expect_equal "$(find "$PWD/db" -name '*.h5' | sort)" "$(tail -n +2 stdout | cut -d, -f2 | sort)"
done
expect_text stdout 'ampsim.small as index # 4'
restore
flip db/amps/0001/identity
expect_check_to_find db/amps/0001/identity

# A file under a wrong name is not taken for a leftover.
restore
mv $large db/amps/0001/00000099-0.h5
expect_equal 3240 "$(query 'SELECT SUM(v) FROM small')"
expect_text messages 'ampsim check'
mv db/amps/0001/00000099-0.h5 $large
expect_status 0 ampsim check --db db

# Under a running job, after it has read and verified the file.
mkfifo requests results
for damage in shorten flip; do
  restore
  ampsim run --db db --format jsonl <requests >results 2>messages &
  exec 3>requests 4<results
  echo "$read_large;" >&3
  read -r answer <&4
  [[ $answer == *'[[100000, 5000050000, 5000050000]]'* ]] || fail "$answer"
  $damage $large
  printf '%s;\n' "$read_large" 'SELECT SUM(v) FROM small' >&3
  exec 3>&-
  cat <&4 >answers
  wait
  expect_text answers "$large of table ampsim.large is damaged"
  expect_text answers '[[3240]]'
done

# In the middle of a statement: the job waits for its reader while the rows are still in the file.
restore
ampsim run --db db --format csv -c 'SELECT root FROM large' >results 2>messages &
exec 4<results
read -r <&4
truncate --size 0 $large
cat <&4 >answers
wait $! && status=0 || status=$?
if ((status == 0)); then
  expect_equal 100000 "$(grep -cv '^0' answers)"
else
  expect_equal 12 "$status"
  expect_text messages "$large of table ampsim.large was cut short"
fi

# A damaged catalog is refused or does no harm, wherever the damage is. Nothing is swept.
restore
offsets=(0 16 18 20 28 63 68)
for ((page = 0; page < $(stat -c %s db/catalog.sqlite); page += 4096)); do
  offsets+=($((page + 2000)) $((page + 4080)))
done
for offset in "${offsets[@]}"; do
  cp intact/catalog.sqlite db
  flip db/catalog.sqlite "$offset"
  expect_status 12 ampsim check --db db
  expect_text stderr db/catalog.sqlite
  if answer=$(query 'SELECT SUM(v) FROM small'); then
    expect_equal 3240 "$answer"
  else
    expect_text messages db/catalog.sqlite
  fi
  diff -r intact/amps db/amps
done
for damage in shorten 'truncate --size 0' rm; do
  restore
  $damage db/catalog.sqlite
  expect_check_to_find catalog.sqlite
  expect_status 12 ampsim run --db db -c 'CREATE TABLE t (n INTEGER)'
  diff -r before db
done

# A commit to a catalog that is gone would be lost.
restore
expect_status 12 ampsim run --db db --allow-os <<'SQL'
INSERT INTO small VALUES (0, 1);
.OS mv db/catalog.sqlite aside
DROP TABLE large;
SQL
expect_text stderr 'removed or replaced during the job'
[[ -e $large ]] || fail 'a file was removed without a commit'

# A damaged query log is reported, and stops nothing else.
log_bytes=$(stat -c %s intact/querylog.sqlite)
for offset in 0 20 $((4096 + 4000)) $((3 * 4096 + 2000)) $((log_bytes - 9)); do
  restore
  flip db/querylog.sqlite "$offset"
  expect_check_to_find db/querylog.sqlite
  expect_status 0 ampsim run --db db -c 'INSERT INTO small VALUES (0, 1)'
  expect_equal 3241 "$(query 'SELECT SUM(v) FROM small')"
done

expect_status 8 ampsim check --db absent
[[ ! -e absent ]] || fail 'check made a database'

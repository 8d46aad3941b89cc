#!/usr/bin/env bash
# Real full and read-only disks, as small file systems in a mount namespace of the test's own.
if [[ -z ${IN_OWN_NAMESPACE:-} ]]; then
  if ! unshare --map-root-user --mount true; then
    echo 'Skipped: mount namespaces cannot be made here.'
    exit 77
  fi
  IN_OWN_NAMESPACE=1 exec unshare --map-root-user --mount bash "$0" "$@"
fi
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/helpers.sh"

mounted=()
trap 'umount "${mounted[@]}"; rm -rf "$scratch"' EXIT
# Moves a folder's contents onto a disk of 2 MB.
on_small_disk() {
  mv "$1" aside && mkdir "$1"
  mount -t tmpfs -o size=2m tmpfs "$1"
  mounted+=("$PWD/$1")
  cp -r aside/. "$1" && rm -r aside
}
fill() { head -c 2M /dev/zero >"$1/filler" 2>/dev/null || true; }
query() { ampsim run --db "$1" --format csv -c "$2" 2>messages | tail -n +2; }
expect_cause() {
  expect_text "$1" "$2"
  expect_text "$1" "Host $HOSTNAME"
}

setup='CREATE TABLE t AS (SELECT i, SQRT(i) AS root FROM SERIES(1, 100) AS s) WITH DATA'
insert_up_to() { echo "INSERT INTO t SELECT i, SQRT(i) FROM SERIES(101, $1) AS s;"; }

# One rank's disk fills. The statement gives its space back, so the next one runs.
expect_status 0 ampsim run --db one --amps 3 -c "$setup"
on_small_disk one/amps/0001
ranks=3 expect_status 12 ampsim run --db one -c "$(insert_up_to 900000)" -c "$(insert_up_to 200)"
expect_cause stderr 'No space left on device'
expect_text stderr one/amps/0001
expect_text stdout '100 rows added'
expect_status 0 ampsim check --db one
expect_no_text stdout unused

mount -o remount,ro one/amps/0001
ranks=3 expect_status 12 ampsim run --db one -c 'DELETE FROM t WHERE i MOD 3 = 0'
expect_cause stderr 'Read-only file system'
expect_equal 200 "$(ranks=3 query one 'SELECT COUNT(*) FROM t')"

# A reconfig needs room for a second copy.
expect_status 0 ampsim run --db whole --amps 2 -c "$setup" -c "$(insert_up_to 80000)"
on_small_disk whole
ranks=2 expect_status 12 ampsim reconfig --db whole --amps 3
expect_cause stderr 'No space left on device'
expect_equal 'whole/amps/0000 whole/amps/0001' "$(echo whole/amps/*)"

# Without a free byte the catalog takes no commit, and the query log only warns.
fill whole
ranks=2 expect_status 12 ampsim run --db whole -c 'CREATE VIEW v AS SELECT * FROM t'
expect_cause stderr 'catalog.sqlite: No space left on device'
expect_equal 80000 "$(query whole 'SELECT COUNT(*) FROM t')"
expect_cause messages 'querylog.sqlite: No space left on device'
expect_status 12 ampsim run --db whole/new -c 'SELECT 1'
expect_cause stderr 'No space left on device'
[[ ! -e whole/new ]] || fail 'a database that could not be made left its folder'
rm whole/filler
expect_status 0 ampsim run --db whole -c 'CREATE VIEW v AS SELECT * FROM t'

mount -o remount,ro whole
expect_equal 80000 "$(ranks=2 query whole 'SELECT COUNT(*) FROM v')"
expect_status 12 ampsim run --db whole -c 'DROP VIEW v'
expect_cause stderr whole/catalog.sqlite
expect_status 0 ampsim check --db whole

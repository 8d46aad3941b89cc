#!/usr/bin/env bash
# Signals, to whichever process of a job.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/helpers.sh"

export TMPDIR=$scratch/temporary
mkdir "$TMPDIR"

# start RANKS ARGUMENTS...: runs ampsim in the background. Rank N leaves its process id in pid.N.
start() {
  rm -f pid.*
  : >stdout
  # shellcheck disable=SC2016
  timeout 120 "$tests/on-ranks" "$1" sh -c 'echo $$ >"pid.${OMPI_COMM_WORLD_RANK:-0}"; exec "$@"' \
    sh "$build/ampsim" "${@:2}" <&0 >stdout 2>stderr &
  job=$!
}

wait_for_output() {
  until grep -q "$1" stdout stderr; do
    kill -0 $job || fail "the job ended early: $(cat stdout stderr)"
    sleep 0.05
  done
}

cpu_ticks() { awk '{ print $14 }' "/proc/$(cat "pid.$1")/stat"; }

wait_until_busy() {
  local before
  before=$(cpu_ticks "$1")
  while (($(cpu_ticks "$1") < before + 20)); do sleep 0.05; done
}

expect_clean_end() {
  local status=0
  wait $job || status=$?
  ((status == 12)) || fail "exit status $status: $(cat stdout stderr)"
  expect_text stderr 'The job was ended by'
  expect_equal '' "$(ls "$TMPDIR")"
}

# All the rows are on the last AMP, so on two ranks the first has nothing to do but wait.
cat >setup.sql <<'SQL'
CREATE MULTISET TABLE hot AS (
  SELECT k, i FROM SERIES(1, 20000) AS s,
    (SELECT MIN(i) AS k FROM SERIES(1, 99) AS s WHERE HASHAMP(HASHBUCKET(HASHROW(i))) = 1) AS last
) WITH DATA PRIMARY INDEX (k);
CREATE TABLE done (n BIGINT);
INSERT INTO done VALUES (1);
SQL
cat >endless.sql <<'SQL'
BT;
INSERT INTO done VALUES (2);
.REMARK 'begun'
INSERT INTO done SELECT COUNT(*) FROM hot a, hot b, hot c
WHERE a.k = b.k AND b.k = c.k AND a.i * b.i * c.i < 0;
ET;
INSERT INTO done VALUES (3);
.QUIT 0
SQL
expect_status 0 ampsim run setup.sql --db db --amps 2
find db/amps -type f | sort >files_before

# Each line: the ranks, the busy one, and the one that is signalled.
while read -r rank_count busy signalled; do
  start "$rank_count" run endless.sql --db db --format jsonl </dev/null
  wait_for_output begun
  wait_until_busy "$busy"
  kill -TERM "$(cat "pid.$signalled")"
  expect_clean_end
  expect_equal $'0\n0\n9960' "$(grep -oP '"error_code": ?\K\d+' stdout)"
  expect_equal "$(cat files_before)" "$(find db/amps -type f | sort)"
  expect_status 0 ampsim run --db db --format csv -c 'SELECT n FROM done'
  expect_lines stdout n 1
done <<'CASES'
1 0 0
2 1 0
2 1 1
CASES

# A temporary database is removed. Here every rank gets the signal, as under Slurm.
start 2 run setup.sql endless.sql </dev/null
wait_for_output begun
kill -TERM "$(cat pid.0)" "$(cat pid.1)"
expect_clean_end

# A job that waits for input ends too, and does not run the part of a request that it has read.
mkfifo requests
exec 3<>requests
start 1 run --db db <requests
printf ".REMARK 'begun'\nDELETE FROM done\n" >&3
wait_for_output begun
kill -TERM "$(cat pid.0)"
expect_clean_end
expect_status 0 ampsim run --db db --format csv -c 'SELECT n FROM done'
expect_lines stdout n 1

# SIGINT keeps the shell, also where it has no terminal and every rank gets the signal.
start 2 shell --db db --format csv <endless.sql
wait_for_output begun
wait_until_busy 1
kill -INT "$(cat pid.0)" "$(cat pid.1)"
wait $job
expect_text stderr 'Failure 3110'
expect_status 0 ampsim run --db db --format csv -c 'SELECT n FROM done ORDER BY 1'
expect_lines stdout n 1 3

# A comparison that was cut short shows no figures.
echo 'SELECT 1;' >quick.sql
start 1 compare quick.sql endless.sql --db db </dev/null
until [[ -s pid.0 ]]; do sleep 0.05; done
wait_until_busy 0
kill -TERM "$(cat pid.0)"
expect_clean_end
expect_lines stdout

#!/usr/bin/env bash
# A study that is interrupted or killed leaves no rank running, and repeats no measurement.
source "$(dirname "$0")/helpers.sh"
# shellcheck source=tests/commands/study_helpers.sh
source "$tests/commands/study_helpers.sh"
export TMPDIR=$scratch

echo '.OS echo >>executions' >first.sql
# While the file `endless` exists, this script runs until it is stopped.
cat >second.sql <<'END'
.OS test -e endless && touch reached
.IF SYSTEMRETURNCODE <> 0 THEN .QUIT 0
SELECT MAX(HASHROW(i)) FROM SERIES(1, 900000000000) AS s;
END
printf '%s\n' 'scripts = ["first.sql", "second.sql"]' 'repeats = 2' 'warm_up = false' \
  'sweep.ranks = 2' >study.toml

# stop_midway SIGNAL STATUS: leaves a study, in a folder named for the signal, that it has cut short.
stop_midway() {
  rm -f executions reached && touch endless
  env --default-signal=INT "$build/ampsim" study study.toml -o "$1" --allow-os &>log &
  local study=$! status=0
  wait_until test -e reached
  expect_status 8 ampsim study study.toml -o "$1"
  expect_text stderr 'already running'
  kill "-$1" "$study"
  wait "$study" 2>/dev/null || status=$?
  expect_equal "$2" "$status"
  rm endless
}

resume() {
  expect_status 0 ampsim study study.toml -o "$1" --allow-os
  expect_text stderr 'Resuming: 2 of 4'
  columns "$1" script repeat error_code >rows
  expect_lines rows 'first 1 0' 'first 2 0' 'second 1 0' 'second 2 0'
  expect_equal 2 "$(wc -l <executions)"
}

stop_midway INT 130
runs_have_ended INT || fail 'a rank outlived the study'
expect_equal $'first\nfirst' "$(columns INT script)"
expect_text log 'The same command resumes it'
resume INT

stop_midway KILL 137
wait_until runs_have_ended KILL
printf '{"measurement":{"script":1,"rep' >>KILL/runs/1.jsonl # As if killed while writing.
resume KILL

# A run that is killed, as for want of memory, has failures for now and is tried again later.
rm executions
cat >second.sql <<'END'
.OS test -e doomed && rm doomed && kill -KILL $PPID
END
touch doomed
expect_status 8 ampsim study study.toml -o broken --allow-os
expect_text stderr 'broke off'
expect_equal $'0\n0\n9999\n9999' "$(columns broken error_code)"
resume broken

# So is one whose set-up lacks a file. A failure that a script expects is not its result.
echo '.RUN FILE=later.sql' >setup.sql
printf '%s\n' '.SET ERRORLEVEL 3807 SEVERITY 0' 'DROP TABLE absent;' 'SELECT 1 / 0;' >divide.sql
printf '%s\n' 'setup = "setup.sql"' 'scripts = "divide.sql"' 'repeats = 1' >lacking.toml
expect_status 8 ampsim study lacking.toml -o lacking
expect_text stderr 'later.sql'
touch later.sql
expect_status 0 ampsim study lacking.toml -o lacking
expect_equal 2618 "$(columns lacking error_code)"

# A launcher that starts nothing stops the study at once, and no result blames the scripts.
expect_status 8 ampsim study study.toml -o unlaunched --mpirun-options '--hostfile absent'
expect_text stderr 'hostfile'
[[ ! -e unlaunched/results.csv ]] || fail 'there are results of no run'

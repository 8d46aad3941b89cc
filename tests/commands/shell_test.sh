#!/usr/bin/env bash
# The shell, on a terminal that script(1) provides.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/helpers.sh"

command -v script >/dev/null || exit 77

# press KEYS TEXT: types the keys, and waits for a new line with the text and then for a prompt.
press() {
  local seen
  seen=$(wc -c <screen)
  printf '%b' "$1" >&3
  for _ in {1..600}; do
    [[ $(tail -c +"$((seen + 1))" screen) == *"$2"*'> '* ]] && return
    sleep 0.1
  done
  fail "'$2' never appeared:"$'\n'"$(cat screen)"
}

# run_and_cancel REQUEST: presses Ctrl-C once the request has printed `begun`.
run_and_cancel() {
  local before
  before=$(grep -c begun screen || true)
  printf '%s\r' "$1" >&3
  until (($(grep -c begun screen) > before)); do
    kill -0 $! || fail "the shell has gone: $(cat screen)"
    sleep 0.1
  done
  sleep 0.3
  press '\003' 'Failure 3110'
}

cat >endless.sql <<'SQL'
.REMARK 'begun'
INSERT INTO t SELECT COUNT(*) FROM SERIES(1, 3000000) a, SERIES(1, 3000000) b WHERE a.i * b.i < 0;
INSERT INTO t VALUES (5);
SQL

export HOME=$scratch TERM=xterm SHELL=$BASH
mkfifo keys
for rank_count in 1 2; do
  rm -f .ampsim_history
  : >screen
  # Without exec, the shell that script starts may stay, and end with the status of Ctrl-C.
  command=$(printf '%q ' exec "$tests/on-ranks" "$rank_count" "$build/ampsim" shell)
  timeout 120 script -qefc "$command" /dev/null <keys >>screen &
  exec 3>keys
  until grep -q 'ampsim> ' screen; do
    kill -0 $! || fail "no prompt: $(cat screen)"
    sleep 0.1
  done
  expect_text screen "ranks: $rank_count"

  press 'SELECT 1000 + 1;\r' 1001
  press '\033[A\177\1772;\r' 1002          # Up, and replace the end of the line.
  press 'rubbish\003SELECT 1000 + 3\r' '-' # Ctrl-C clears the line.
  press ';\r' 1003

  # While a request runs, Ctrl-C cancels it and the rest of its script, and keeps the shell.
  press 'CREATE VOLATILE TABLE t AS (SELECT 2000 AS n) WITH DATA ON COMMIT PRESERVE ROWS;\r' '***'
  run_and_cancel '.RUN FILE = endless.sql'
  run_and_cancel '.RUN FILE = endless.sql'
  press 'SELECT SUM(n) + COUNT(*) FROM t;\r' 2001

  press '.LOGON etl,hunter2\r' ampsim
  printf '\004' >&3
  expect_status 8 wait $!
  exec 3>&-

  expect_text .ampsim_history 1000
  expect_no_text .ampsim_history hunter2
done

# Without a terminal there are no prompts.
ranks=2 expect_status 0 ampsim shell --format csv <<<'SELECT 1 AS n;'
expect_lines stdout n 1

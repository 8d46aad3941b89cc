# shellcheck shell=bash
# Sourced after helpers.sh by the tests of studies.

# columns FOLDER NAME...: those columns of the study's results.csv, a line for each row.
columns() {
  python3 - "$@" <<'END'
import csv, sys
for row in csv.DictReader(open(sys.argv[1] + "/results.csv", newline="", encoding="utf-8")):
    print(*(row[name] or "-" for name in sys.argv[2:]))
END
}

# wait_until COMMAND...: for up to a minute.
wait_until() {
  for _ in {1..600}; do
    "$@" && return
    sleep 0.1
  done
  fail "waited in vain for: $*"
}

# runs_have_ended FOLDER: no mpirun or rank of that study is left.
runs_have_ended() { ! grep -qas "study-run.$PWD/$1.[0-9]" /proc/[0-9]*/cmdline; }

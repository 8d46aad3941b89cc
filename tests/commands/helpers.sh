# shellcheck shell=bash
# Sourced by each *_test.sh, which is started as `bash NAME_test.sh BUILD_FOLDER`. The test then
# runs in a scratch folder of its own, and fails at its first unmet expectation.
set -euo pipefail

build=$(realpath "${1:?give the build folder}")
tests=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
shared=$(realpath -m "$tests/../../shared")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# The programs, on as many ranks as $ranks says: `ranks=3 ampsim run ...`.
ampsim() { timeout 300 "$tests/on-ranks" "${ranks:-1}" "$build/ampsim" "$@"; }
sql_tests() { timeout 500 "$tests/on-ranks" "${ranks:-1}" "$build/sql_tests" "$@"; }

# Skips the test unless the data kept beside the checkout has this folder.
need_shared() {
  [[ -d $shared/$1 ]] && return
  echo "Skipped: $shared/$1 is absent."
  exit 77
}

fail() {
  echo "${BASH_SOURCE[-1]}:${BASH_LINENO[-2]}: $*" >&2
  exit 1
}

# expect_status STATUS COMMAND...: runs it, leaving its output in the files `stdout` and `stderr`.
expect_status() {
  local expected=$1 status=0
  shift
  "$@" >stdout 2>stderr || status=$?
  ((status == expected)) || fail "exit status $status, not $expected:"$'\n'"$(cat stdout stderr)"
}

# expect_equal EXPECTED ACTUAL
expect_equal() { [[ $1 == "$2" ]] || fail $'expected\n'"$1"$'\nbut got\n'"$2"; }

# expect_lines FILE LINE...: the file is exactly these lines.
expect_lines() { expect_equal "$(printf '%s\n' "${@:2}")" "$(cat "$1")"; }

# expect_text FILE TEXT and expect_no_text FILE TEXT
expect_text() { grep -qF -- "$2" "$1" || fail "$1 lacks '$2':"$'\n'"$(cat "$1")"; }
expect_no_text() { ! grep -rqF -- "$2" "$1" || fail "$1 holds '$2'"; }

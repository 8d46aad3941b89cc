#!/usr/bin/env bash
# generated_queries.sh BUILD_FOLDER [SEEDS [FIRST_SEED]]: 100 generated queries for each seed, by
# default 100,000 in all. A tenth of the seeds run on two ranks. Prints only the differences.
set -euo pipefail
build=${1:?give the build folder} seeds=${2:-1000} first=${3:-1}
tests=$(dirname "$0")/..

run() {
  "$tests/on-ranks" "$1" "$build/sql_tests" --seeds "$2" --first-seed "$3" | grep -v ' duplicated$'
}
on_two=$(((seeds + 9) / 10))
status=0
run 1 $((seeds - on_two)) "$first" || status=1
run 2 "$on_two" $((first + seeds - on_two)) || status=1
exit $status

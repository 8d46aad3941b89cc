#!/usr/bin/env bash
# Random queries give SQLite's answers on every shape of system and within any memory limit, and on
# any number of ranks the same counted figures.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/helpers.sh"

expect_status 0 sql_tests --seeds 12

expect_status 0 sql_tests --seeds 4 --first-seed 13 --amps 3
mv stdout one-rank
ranks=3 expect_status 0 sql_tests --seeds 4 --first-seed 13 --amps 3
diff one-rank stdout || fail "counted figures depend on the number of ranks"

#!/usr/bin/env bash
# SQLite's own test files, on three AMPs: no wrong answer, and at most 1% of the queries refused.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/helpers.sh"

need_shared sqllogictest
expect_status 0 sql_tests --amps 3 "$shared"/sqllogictest/*.test.gz
cat stdout

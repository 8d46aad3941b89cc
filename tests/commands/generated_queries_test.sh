#!/usr/bin/env bash
# Random queries give SQLite's answers on every shape of system, and on any number of ranks the
# same counted figures.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/helpers.sh"

expect_status 0 sql_tests --seeds 6 --amps 1
expect_status 0 sql_tests --seeds 6 --amps 61 --first-seed 7

# Tables this small would all be hash-joined, unless the other methods are forced on them.
merging=(--set optimizer.hash_join=false --set optimizer.partition_contexts=2)
expect_status 0 sql_tests --seeds 6 --amps 3 "${merging[@]}"
expect_status 0 sql_tests --seeds 6 --amps 3 "${merging[@]}" --set optimizer.merge_join=false

for profile in classic modern; do
  expect_status 0 sql_tests --seeds 6 --amps 7 --profile "$profile"
  mv stdout one-rank
  ranks=3 expect_status 0 sql_tests --seeds 6 --amps 7 --profile "$profile"
  diff one-rank stdout || fail "counted figures depend on the number of ranks"
done

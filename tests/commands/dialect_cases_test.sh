#!/usr/bin/env bash
# Each script of dialect-cases gives the values that its comments expect.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/helpers.sh"

need_shared dialect-cases

# The outcome of each statement that fails or returns rows, spelled as those comments spell it.
outcomes() {
  { ampsim run "$@" --format jsonl 2>stderr || true; } |
    sed -nE 's/.*"error_code": ?([1-9][0-9]*).*/error \1/p
             s/.*"rows": ?\[\[(.*)\]\], ?"elapsed_s".*/\1/p' |
    sed -E 's/\], ?\[/; /g; s/, ?/, /g; s/"//g'
}

# Remarks in parentheses or after a wide gap are no part of what is expected.
expectations() { sed -nE 's/.*-- expect: //p' "$1" | sed -E 's/error \(([0-9]+).*/error \1/; s/ (\(| +with ).*//'; }

for script in "$shared"/dialect-cases/*.sql; do
  echo "$script"
  expect_equal "$(expectations "$script")" "$(ranks=2 outcomes "$script" --amps 64)"
done

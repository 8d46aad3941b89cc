#!/usr/bin/env bash
# advise names and fixes each trouble on the shipped cases, and on other schemas and spellings.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/helpers.sh"

python3 -B "$tests/advice/troubles.py" "$tests"/advice/troubles/*.sql -- "$build/ampsim"
python3 -B "$tests/advice/cases.py" --scale 0.15 --most-amps 64 \
  -- "$tests/on-ranks" 2 "$build/ampsim"

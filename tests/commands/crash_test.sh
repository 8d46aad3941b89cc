#!/usr/bin/env bash
# Kills, power cuts and failing calls at the points of a commit. long/crash-points tries them all.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/helpers.sh"

python3 -B "$tests/faults/crash_points.py" "$build" load
python3 -B "$tests/faults/crash_points.py" "$build" --one-in 8 \
  changes definitions reconfig creation upgrade

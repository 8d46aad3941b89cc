#!/usr/bin/env bash
# An installed ampsim needs nothing from its source or build folder.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/helpers.sh"

expect_status 0 cmake --install "$build" --prefix "$scratch/prefix"
expect_equal "$(ls "$tests/../configs/studies")" "$(ls prefix/share/ampsim/studies)"
[[ -f prefix/share/ampsim/slurm/run.sbatch ]] || fail 'the job scripts were not installed'

# Where a mount namespace can be made, the checkout is hidden from it.
installed() {
  if unshare --map-root-user --mount true 2>/dev/null; then
    # shellcheck disable=SC2016
    unshare --map-root-user --mount sh -c 'mount -t tmpfs tmpfs "$0" && exec "$@"' \
      "$tests/.." timeout 200 prefix/bin/ampsim "$@"
  else
    timeout 200 prefix/bin/ampsim "$@"
  fi
}

expect_status 0 installed case qualify-latest --scale 0.02 -o case.html
expect_text case.html qualify-latest

expect_status 0 installed run --db db -c 'SELECT 1 AS remembered'
expect_status 0 installed report --db db -o report.html
[[ -s report.html ]] || fail 'there is no report'

sed '/^\[sweep\]/,$d' prefix/share/ampsim/studies/quick.toml >small.toml
printf '[sweep]\nranks = [1]\nscale = [0.01]\n' >>small.toml
expect_status 0 installed study small.toml -o study
expect_text study/results.csv merchant_join
[[ -s study/report.html ]] || fail 'the study has no report'

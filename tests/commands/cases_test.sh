#!/usr/bin/env bash
# Every shipped case shows the plans, counted figures and results that it must.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/helpers.sh"

expect_status 8 ampsim case skewed-indx
expect_text stderr "Did you mean 'skewed-index'?"

expect_status 0 ampsim case skewed-index --scale 0.01 --amps 4
expect_text stdout 'SERIES(1, 20000)'
expect_text stdout 'on 4 AMPs'
expect_text stdout 'The source reports'

expect_status 0 ampsim case list
case_count=$(wc -l <stdout)
ranks=2 expect_status 0 ampsim case all --scale 0.2 --format jsonl
expect_equal "$case_count" "$(grep -c '"must_show"' stdout)"
unmet='"requirement": "(\\.|[^"])*", "timed": false, "met": false'
expect_equal '' "$(grep -P "$unmet" stdout | grep -oP '^\{"name": "[^"]*"|'"$unmet")"

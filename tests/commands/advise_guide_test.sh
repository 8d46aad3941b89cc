#!/usr/bin/env bash
# The commands of docs/tuning.md run, and print what the page says.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/helpers.sh"

blocks() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$tests/../docs/tuning.md"; }

blocks sh >guide.sh
# shellcheck disable=SC1091
source guide.sh >printed 2>progress

blocks text | grep -v ' ms \|^$' | while IFS= read -r line; do expect_text printed "$line"; done
expect_text printed 'Both sides give the same result.'
expect_text printed 'ALTER TABLE ampsim.payment MODIFY PRIMARY INDEX (payer_card);'
expect_text printed 'Status 1'
expect_text shop.html 'null-join-keys'

#!/usr/bin/env bash
# Scripts and settings run alike however they were saved, and say so where a paste spoiled them.
# shellcheck disable=SC1110,SC1111,SC1112 # The curly quotes are meant.
# shellcheck source=tests/commands/helpers.sh
source "$(dirname "$0")/helpers.sh"

as_on_windows() { printf '\xEF\xBB\xBF' && sed 's/$/\r/'; }

as_on_windows >ansi.toml <<<$'[session]\nmode = "ansi"'
as_on_windows >records.txt <<<$'a|1\nA|2|'
as_on_windows >inner.sql <<'SQL'
.IMPORT VARTEXT FILE=records.txt
.REPEAT *
USING (s VARCHAR(1), n VARCHAR(1)) SELECT :n AS n WHERE :s = 'A';
SQL
as_on_windows >outer.sql <<'SQL'
.RUN FILE=inner.sql
SELECT CHARACTER_LENGTH('two
lines') AS n;
.QUIT 3
SQL
expect_status 3 ampsim run outer.sql --config ansi.toml --format csv
expect_equal 'n n 2 n 9' "$(xargs <stdout)"

for pasted in 'SELECT ‘a’;' 'SELECT 1 AS “a”;' "SELECT 'a’;" '.RUN FILE=“inner.sql”' \
  '.IMPORT VARTEXT ‘,’ FILE=records.txt' '.SET NULL AS ‘none’'; do
  expect_status 8 ampsim run -c "$pasted"
  expect_text stderr curly
done
printf '[session]\nmode = “ansi”\n' >curly.toml
expect_status 8 ampsim run --config curly.toml -c 'SELECT 1;'
expect_text stderr 'curly quote'
# This would otherwise be the number 2 under an odd name.
expect_status 8 ampsim run -c 'SELECT 2 –1;'
expect_text stderr 'typographic dash'
expect_status 0 ampsim run --format csv -c "SELECT '‘a’ – “b”' AS s; -- it’s text"
expect_lines stdout s '‘a’ – “b”'

#!/usr/bin/env bash
# Options, settings, usage errors and exit statuses.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/helpers.sh"

expect_status 0 ampsim load --version
expect_status 0 ampsim --version
expect_text stdout 'ampsim '
expect_status 0 ampsim load --help
expect_text stdout '--no-header'

# Every command's help has examples, which use only options that it has.
commands=$(ampsim --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z-]\+\) .*/\1/p')
[[ $commands == run$'\n'*case* ]] || fail "unexpected commands: $commands"
for command in $commands; do
  ampsim "$command" --help >help
  sed -n '/^Examples:/,$p' help | grep -oP "^  [^#]*\bampsim \K$command\b.*" >examples ||
    fail "$command has no example"
  while read -r option; do
    grep -qE -- "^  (-.,)?${option}[ ,]" help || fail "an example of $command uses $option"
  done < <(grep -oP ' \K--[a-z-]+' examples)
done
expect_status 8 ampsim export t t.csv --allow-os

# A usage error is printed once, however many ranks there are.
ranks=3 expect_status 8 ampsim run --amps 0
expect_equal 1 "$(grep -c -- '--amps' stderr)"
expect_status 8 ampsim rnu
expect_text stderr "Did you mean 'run'?"
expect_status 8 ampsim run --format xml
expect_status 8 ampsim run --var nameless
expect_status 8 ampsim run --profile ancient -c 'SELECT 1'
ranks=2 expect_status 8 ampsim run --set limits.spol=1MB -c 'SELECT 1'
expect_text stderr "Did you mean 'limits.spool'?"

# A missing script stops the job before anything has run.
echo 'SELECT 1 AS n;' >one.sql
expect_status 8 ampsim run one.sql absent.sql --db never
expect_text stderr "Cannot read 'absent.sql'"
[[ ! -e never && ! -s stdout ]] || fail "the job began"
expect_status 8 ampsim run .

# A command that only reads makes no database where --db is mistyped.
mkdir vacant
for command in 'export t t.csv' 'report -o page.html' advise; do
  read -ra words <<<"$command"
  for folder in never vacant; do
    expect_status 8 ampsim "${words[@]}" --db $folder
    expect_text stderr "There is no database in '$folder'"
  done
done
[[ ! -e never && ! -e page.html && -z $(ls -A vacant) ]] || fail 'something was made'

# Files come before -c, and an option takes one value, so a file can follow it.
expect_status 0 ampsim run -c 'SELECT 2 AS n' --var x=1 one.sql --format csv
expect_lines stdout n 1 n 2

# --set wins over --config, whichever comes first.
printf '\xEF\xBB\xBF[session]\r\nmode = "ansi"\r\n' >ansi.toml
blind="SELECT CASE WHEN 'a' = 'A' THEN 1 ELSE 0 END AS blind"
expect_status 0 ampsim run --config ansi.toml --format csv -c "$blind"
expect_lines stdout blind 0
expect_status 0 ampsim run --set session.mode=teradata --config ansi.toml --format csv -c "$blind"
expect_lines stdout blind 1

# The status comes through the launcher, and the script carries on after a failure.
ranks=2 expect_status 8 ampsim run --format jsonl <<'SQL'
SELECT * FROM absent;
SELECT 1 AS n;
SQL
expect_equal $'3807\n0' "$(grep -oP '"error_code": ?\K\d+' stdout)"
ranks=2 expect_status 37 ampsim run -c '.QUIT 37'

# Results that cannot be written are a severe error.
to_full_disk() { ampsim run --format csv -c 'SELECT 1' >/dev/full; }
expect_status 12 to_full_disk

# A request is answered before the next one arrives.
mkfifo requests answers
ranks=2 ampsim run --format jsonl <requests >answers &
exec 3>requests 4<answers
echo 'SELECT 41 + 1;' >&3
read -r -t 60 answer <&4 || fail "no answer while the input is still open"
[[ $answer == *'[[42]]'* ]] || fail "unexpected answer: $answer"
exec 3>&-
wait $!

#!/usr/bin/env bash
# A study's sweep, results and report, and the files and folders that it refuses.
source "$(dirname "$0")/helpers.sh"
# shellcheck source=tests/commands/study_helpers.sh
source "$tests/commands/study_helpers.sh"
export TMPDIR=$scratch

# report_data FOLDER EXPRESSION: Python's value of it, where `study` is what the report draws.
report_data() {
  python3 - "$@" <<'END'
import base64, json, re, sys, zlib
page = open(sys.argv[1] + "/report.html", encoding="utf-8").read()
text = re.search(r'id="data-study"[^>]*>(.*?)</script>', page, re.S)[1]
study = json.loads(text if text.startswith("{") else zlib.decompress(base64.b64decode(text)))
print(eval(sys.argv[2]))
END
}

mkdir -p 'my files/shop/queries'
cat >'my files/shop/setup.sql' <<'END'
CREATE MULTISET TABLE item AS (SELECT i AS item_id, i MOD 7 AS kind FROM SERIES(1, 2000) AS s)
WITH DATA UNIQUE PRIMARY INDEX (item_id);
CREATE MULTISET TABLE sale AS (
  SELECT i AS sale_id, SEEDED_ZIPF(i, 1, 2000, ${zipf}) AS item_id FROM SERIES(1, 20000 * ${scale}) AS s
) WITH DATA PRIMARY INDEX (sale_id);
COLLECT STATISTICS COLUMN (item_id) ON item;
END
echo 'SELECT kind, COUNT(*) FROM sale s JOIN item i ON i.item_id = s.item_id GROUP BY 1;' \
  >'my files/shop/queries/join.sql'
# It would fail the second time, unless each repeat starts afresh.
echo 'CREATE MULTISET TABLE copied AS (SELECT * FROM sale) WITH DATA PRIMARY INDEX (item_id);' \
  >'my files/shop/queries/=copy.sql'

# study NAME LINE...: writes a study of that workload as Windows would, and runs it.
study() {
  { printf '\xEF\xBB\xBF' && printf '%s\r\n' 'workload = "shop"' "${@:2}"; } >"my files/$1.toml"
  ampsim study "my files/$1.toml" -o "$1"
}

# A failure is a result, and the spool limit spares the set-up.
expect_status 0 study limits 'title = "<b>Spool</b> & limits"' 'repeats = 2' \
  '[sweep]' 'ranks = 2' 'amps = [2, 64]' \
  '[settings]' 'limits.spool = ["unlimited", "10KB"]'
columns limits amps limits.spool script repeat error_code >rows
expect_equal 16 "$(sort -u rows | wc -l)"
expect_equal $'8 10KB 2646\n8 unlimited 0' "$(cut -d ' ' -f 2,5 rows | sort | uniq -c | sed 's/^ *//')"
expect_text stdout '8 failed with 2646'
expect_text stderr 'Run 4 of 4 (2 ranks, 64 AMPs, limits.spool 10KB)'
expect_no_text limits/results.csv 'set-up failed'
expect_no_text limits/results.csv predicted
expect_text rows "'=copy"
expect_text limits/environment.json "\"name\": \"$(uname -n)\""
expect_text limits/environment.json '"limits.spool": "10KB"'
expect_text limits/environment.json "\"ampsim\": \"$(ampsim --version | head -n 1 | cut -d ' ' -f 2)"

# The join duplicates its 2,000 items on two AMPs, and redistributes the sales on 64.
expect_equal $'2 4000\n64 0' \
  "$(columns limits script limits.spool repeat amps duplicated_rows | sed -n 's/^join unlimited 1 //p')"
expect_equal "{('join', '2', '64', False)}" "$(report_data limits '{
  (study["scripts"][curve["script"]], study["cells"][flip["from"]]["at"]["amps"],
   study["cells"][flip["to"]]["at"]["amps"], flip["starts_duplicating"])
  for curve in study["by_amps"] for flip in curve["flips"]}')"

# Confined to one core, two ranks are marked and give no speed-up.
one_core=$(python3 -c 'import os; print(min(os.sched_getaffinity(0)))')
(
  taskset -cp "$one_core" "$BASHPID" >/dev/null
  expect_status 0 study crowded 'only = "join"' 'repeats = 1' '[sweep]' 'ranks = [1, 2]' 'amps = 4'
)
columns crowded ranks cores oversubscribed >rows
expect_lines rows '1 1 false' '2 1 true'
expect_equal '[([0], [1])]' "$(report_data crowded \
  '[([point["cell"] for point in curve["points"]], curve["oversubscribed"]) for curve in study["strong"]]')"
expect_equal 1 "$(columns crowded io_count spool_bytes redistributed_rows | uniq | wc -l)"
columns crowded elapsed_s work_s exchange_s waiting_s |
  awk '{ rest = $1 - $2 - $3 - $4 } rest * rest > 1e-10 || $2 <= 0 { exit 1 }' ||
  fail 'work, exchange and waiting do not add up to the wall time'

# Weak scaling pairs the points that have the same scale for each rank.
expect_status 0 study weak 'only = "=copy"' 'repeats = 1' '[sweep]' 'ranks = [1, 2]' 'scale_per_rank = 0.5'
columns weak ranks amps scale zipf >rows
expect_lines rows '1 1 0.5 0' '2 2 1 0'
expect_equal '(0, 1)' "$(report_data weak 'len(study["strong"]), len(study["weak"])')"

# A machine file adds predictions to a finished study. From one rank, they know the bytes that two send.
printf '%s\n' 'ranks = 2' 'dispatch_s = 0' 'latency_s = 0' 'bandwidth_bytes_per_s = 1' >slow.toml
expect_status 0 study wire 'only = "=copy"' 'repeats = 1' '[sweep]' 'ranks = [1, 2]' 'amps = 2'
expect_status 0 ampsim study 'my files/wire.toml' -o wire --machine slow.toml
expect_no_text stderr 'Run 1'
columns wire predicted_elapsed_s bytes_sent |
  awk 'NR == 1 { each = $1 } NR == 2 && (2 * each < 0.85 * $2 || 2 * each > 1.15 * $2) { exit 1 }' ||
  fail "the predicted bytes are not those sent: $(columns wire predicted_elapsed_s bytes_sent)"

ranks=2 expect_status 0 ampsim calibrate -o machine.toml
expect_status 0 ampsim study 'my files/wire.toml' -o wire --machine machine.toml
expect_text wire/environment.json bandwidth_bytes_per_s
expect_status 8 ampsim calibrate
expect_text stderr 'mpirun -np 2'

# A case brings its AMPs, sizes and settings.
printf '%s\n' 'case = "skewed-spool"' 'repeats = 1' 'sweep.scale = 0.05' >case.toml
expect_status 0 ampsim study case.toml -o case
columns case script amps error_code >rows
expect_lines rows 'before 32 2646' 'after 32 0'

# refused TEXT LINE...: the study fails with that text, before it has made its folder.
refused() {
  expect_status 8 study bad "${@:2}"
  expect_text stderr "$1"
  [[ ! -e bad ]] || fail 'a refused study made its folder'
}
refused "line 2: 'repeat' is not a key here. Did you mean 'repeats'?" 'repeat = 2'
refused "Did you mean 'ranks'?" '[sweep]' 'rank = [1, 2]'
refused "'ranks' belongs under [sweep]" 'ranks = [1, 2]'
refused "'ranks' takes whole numbers from 1 to 4096" 'sweep.ranks = [1, 2.5]'
refused "'amps' lists 4 twice" 'sweep.amps = [4, 4]'
refused 'each rank needs one' 'sweep = { ranks = 4, amps = 2 }'
refused "Did you mean 'limits.spool'?" 'settings.limits.spol = "1MB"'
refused "'lots' is not a size" 'settings.limits.spool = ["1MB", "lots"]'
refused "There is no profile 'new'" 'sweep.profile = ["classic", "new"]'
refused 'null_share, which would change nothing' 'sweep.null_share = [0, 0.5]'
refused "Did you mean 'join'?" 'only = ["joins"]'
refused 'absent.sql' 'scripts = ["absent.sql"]'
refused 'absent.toml' 'machine = "absent.toml"'
echo "SELECT \${days};" >'my files/days.sql'
refused "names \${days}, which has no value" 'scripts = "days.sql"'
ranks=2 expect_status 8 ampsim study quick -o bad
expect_text stderr 'without mpirun'

# A folder that holds anything else stays as it is.
mkdir mine && echo precious >mine/results.csv
cp -r limits limits.before
expect_status 8 ampsim study quick -o mine
expect_lines mine/results.csv precious
expect_equal results.csv "$(ls mine)"
expect_status 8 ampsim study 'my files/weak.toml' -o limits
expect_text stderr 'holds a study that differs'
diff -r limits limits.before

# Every shipped study passes its checks, which come before the folder is looked at.
for file in "$tests"/../configs/studies/*.toml; do
  expect_status 8 ampsim study "$(basename "$file" .toml)" -o mine
  expect_text stderr 'and no study'
done

if ! command -v chromium >/dev/null; then
  echo 'Skipped the reports: Chromium is absent.'
  exit 77
fi
timeout 400 /usr/bin/python3 -B "$tests/browser/study_pages.py"

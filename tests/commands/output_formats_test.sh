#!/usr/bin/env bash
# The three values of --format.
# shellcheck source=tests/commands/helpers.sh
source "$(dirname "$0")/helpers.sh"

cat >tables.sql <<'SQL'
CREATE TABLE t (id INTEGER, name VARCHAR(20) CHARACTER SET UNICODE, code CHAR(5),
  price DECIMAL(8,2) FORMAT 'ZZ,ZZ9.99' TITLE 'Unit//price', sold DATE FORMAT 'DD/MM/YYYY');
INSERT INTO t VALUES (1, '世界', 'a', 1234.5, DATE '2024-02-29');
INSERT INTO t VALUES (200, 'a "b", \c', '', 0.5, NULL);
SQL
expect_status 0 ampsim run tables.sql --db db
query='SELECT * FROM t ORDER BY id;'

expect_status 0 ampsim run --db db -c "$query"
grep -v '^ \*\*\*\|^$' stdout >table
expect_lines table \
  '                           Unit  ' \
  ' id  name       code      price  sold' \
  '---  ---------  ----  ---------  ----------' \
  '  1  世界       a      1,234.50  29/02/2024' \
  '200  a "b", \c             0.50  ?'

expect_status 0 ampsim run --db db --format csv -c "$query"
expect_lines stdout id,name,code,price,sold 1,世界,a,1234.50,2024-02-29 '200,"a ""b"", \c","",0.50,'

expect_status 8 ampsim run --db db --format jsonl -c "$query
SELECT '0A01'XC AS c, '0AFF'XB AS b, 1E100 AS f;
SELECT * FROM absent;"
expect_text stdout '"rows": [[1, "世界", "a", 1234.50, "2024-02-29"], [200, "a \"b\", \\c", "", 0.50, null]]'
python3 - <<'PYTHON'
import json

with open("stdout", encoding="utf-8") as lines:
    query, scalars, failure = map(json.loads, lines)
keys = """query_id error_code error activity_count columns rows elapsed_s amp_cpu_s max_amp_cpu_s
critical_path_s active_amps io_count spool_bytes redistributed_rows duplicated_rows""".split()
assert list(query) == list(failure) == keys, list(query)
assert (query["error_code"], query["error"], query["activity_count"]) == (0, None, 2)
assert query["columns"][3] == {"name": "price", "type": "DECIMAL(8,2)"}
assert scalars["rows"] == [["\n\x01", "0AFF", 1e100]], scalars["rows"]
assert (failure["error_code"], failure["columns"], failure["rows"]) == (3807, [], [])
assert "absent" in failure["error"]
PYTHON

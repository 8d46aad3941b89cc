#!/usr/bin/env bash
# What a stored database keeps from one job to the next, and which folders are taken for one.
# shellcheck source=tests/commands/helpers.sh
source "$(dirname "$0")/helpers.sh"

segment_files() { find db -name '*.h5' | wc -l; }

cat >define.sql <<'SQL'
CREATE USER clerk AS PERM = 1e7, PASSWORD = 1st-secret, SPOOL = 1e8;
CREATE SET TABLE clerk.t, NO FALLBACK (
  k BIGINT NOT NULL, u VARCHAR(9) CHARACTER SET UNICODE CS NOT NULL DEFAULT 'é', b BYTE(2),
  f FLOAT, d DECIMAL(38,2) FORMAT 'Z9.99' TITLE 'Sum' CHECK (d >= 0), w INTERVAL DAY(3) TO MINUTE,
  CONSTRAINT pk PRIMARY KEY (u)) PRIMARY INDEX (k) PARTITION BY RANGE_N(k BETWEEN 1 AND 99 EACH 10);
INSERT INTO clerk.t (k, u, b, f, d) SELECT i, TRIM(i), 'FFFE'XB, i / 7e0, i FROM SERIES(1, 50) AS s;
DELETE FROM clerk.t WHERE k = 7;
COLLECT STATISTICS COLUMN (k), COLUMN (b), COLUMN (f), COLUMN (u, d) ON clerk.t;
CREATE VIEW v AS SELECT SUM(d) AS total FROM clerk.t;
CREATE MACRO m (n INT) AS (SELECT total + :n AS total FROM v;);
SQL
cat >describe.sql <<'SQL'
SHOW TABLE clerk.t;
HELP STATISTICS clerk.t;
EXPLAIN SELECT * FROM clerk.t WHERE f < 2 AND b = 'FFFE'XB;
EXEC m (1);
SQL
expect_status 0 ampsim run define.sql describe.sql --db db --amps 3 --format csv
mv stdout described
expect_text described 1269.00
expect_no_text db secret
ranks=2 expect_status 0 ampsim run describe.sql --db db --amps 5 --format csv
expect_equal "$(cat described)" "$(cat stdout)"
expect_text stderr 'keeps its 3 AMPs'
expect_status 8 ampsim run --db db -c "INSERT INTO clerk.t (k, u) VALUES (7, '8')"
expect_text stderr 2803

# What SHOW TABLE prints makes the same table again.
show() { ampsim run "$@" --format csv 2>messages | sed -E '1d; s/^"(.*)"$/\1/'; }
show --db db -c 'SHOW TABLE clerk.t' >shown
expect_equal "$(cat shown)" "$(show -c "CREATE DATABASE clerk; $(cat shown) SHOW TABLE clerk.t;")"

# Nothing uncommitted or temporary lasts, and no file is left that the catalog does not name.
files=$(segment_files)
expect_status 4 ampsim run --db db <<'SQL'
CREATE VOLATILE TABLE scratch AS clerk.t WITH DATA ON COMMIT PRESERVE ROWS;
CREATE GLOBAL TEMPORARY TABLE work (k INT) ON COMMIT PRESERVE ROWS;
INSERT INTO work VALUES (1);
BT;
UPDATE clerk.t SET d = 0;
SQL
expect_equal "$files" "$(segment_files)"
expect_status 8 ampsim run --db db --format csv <<'SQL'
SELECT total, (SELECT COUNT(*) FROM work) AS n FROM v;
SELECT * FROM scratch;
RENAME TABLE clerk.t TO clerk.T2;
SQL
expect_text stdout 1268.00,0
expect_text stderr 3807
expect_equal "$files" "$(segment_files)"
expect_status 0 ampsim run --db db -c 'DROP TABLE clerk.t2'
expect_equal 0 "$(segment_files)"

# A second job is refused while the first has the database open.
mkfifo requests results
ampsim run --db db --format jsonl <requests >results &
exec 3>requests 4<results
echo 'SELECT 1;' >&3
read -r <&4
expect_status 12 ampsim run --db db -c 'SELECT 1'
expect_text stderr 'Another job'
exec 3>&-
wait

ranks=4 expect_status 8 ampsim run --db db -c 'SELECT 1'
expect_text stderr 'too few for 4 ranks'
ranks=2 expect_status 8 ampsim run --db unborn --amps 1 -c 'SELECT 1'
[[ ! -e unborn ]] || fail 'a refused database left its folder'

# A newer format is left untouched. SQLite keeps its version in bytes 60 to 63.
printf '\x63' | dd of=db/catalog.sqlite bs=1 seek=63 conv=notrunc status=none
cp -r db untouched
expect_status 12 ampsim run --db db -c 'SELECT 1'
expect_text stderr 'format version 99'
diff -r db untouched

# So is a folder of something else, or of AMPs whose catalog is elsewhere.
rm db/catalog.sqlite untouched/catalog.sqlite
expect_status 12 ampsim run --db db -c 'SELECT 1'
expect_text stderr 'no ampsim catalog'
diff -r db untouched

mkdir temporary
TMPDIR=$PWD/temporary expect_status 0 ampsim run -c 'CT t (a INT); INS t (1);'
expect_equal '' "$(find temporary -name 'ampsim*')"

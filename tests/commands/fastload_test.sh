#!/usr/bin/env bash
# `load --fastload` and FastLoad scripts.
# shellcheck source=tests/commands/helpers.sh
source "$(dirname "$0")/helpers.sh"

sql() { ampsim run --db db --format csv -c "$1" >rows 2>stderr || fail "$(cat stderr)"; }

expect_status 0 ampsim run --db db --amps 4 -c "
CREATE MULTISET TABLE plain (id INTEGER, name VARCHAR(5)) PRIMARY INDEX (id);
CREATE MULTISET TABLE heap (id INTEGER, name VARCHAR(5)) NO PRIMARY INDEX;
CREATE MULTISET TABLE indexed (id INTEGER, name VARCHAR(5)) PRIMARY INDEX (id) INDEX (name);
CREATE MULTISET TABLE keyed (id INTEGER NOT NULL CHECK (id > 0), name VARCHAR(5))
  UNIQUE PRIMARY INDEX (id) PARTITION BY RANGE_N(id BETWEEN -9 AND 9 EACH 1);"

printf 'id,name\n1,a\n1,a\n1,b\n2,\n2,\n2,\n' >repeats.csv
ranks=2 expect_status 0 ampsim load plain repeats.csv --fastload --db db
expect_text stdout 'Total Inserts Applied  = 3'
expect_text stdout 'Total Duplicate Rows   = 3'
expect_status 8 ampsim run --db db -c 'SELECT * FROM plain_ET;'
expect_text stderr 3807
expect_status 8 ampsim load plain repeats.csv --fastload --db db
expect_text stderr 2636
expect_status 0 ampsim load heap repeats.csv --fastload --db db
expect_text stdout 'Total Inserts Applied  = 6'
expect_status 8 ampsim load indexed repeats.csv --fastload --db db
expect_text stderr 'secondary index'

printf '%s\n' id,name 1,z x,a 1,a 1,z '2,too long' ,b -3,c 10,d 4 5,e >mixed.csv
ranks=3 expect_status 4 ampsim load keyed mixed.csv --fastload --db db
expect_text stdout 'Total Records Read     = 10'
expect_text stdout 'Total Duplicate Rows   = 1'
sql 'SELECT * FROM keyed ORDER BY 1; SELECT * FROM keyed_UV; SELECT * FROM keyed_ET ORDER BY 1;'
expect_lines rows id,name 1,z 5,e id,name 1,a ErrorCode,ErrorFieldName,DataParcel \
  '2621,id,"x,a"' '2673,"",4' '3604,id,",b"' '3996,name,"2,too long"' "5317,\"\",\"'-3,c\"" \
  '5728,"","10,d"'
sql 'DELETE FROM keyed;'
expect_status 8 ampsim load keyed mixed.csv --fastload --db db
expect_text stderr 2634

mkdir data
printf '%s\n' 'ID;SOLD;SPARE;NOTE' '1;03/04/2024;x; "as is"' '2;n/a;y;' '3;31/02/2024;z;bad' >data/day-1.txt
cat >job.fl <<'SCRIPT'
SESSIONS 4; TENACITY 2;
ERRLIMIT ${limit};
.LOGON host/loader,secret;
CREATE TABLE sales (id INTEGER, sold DATE, note VARCHAR(20), source CHAR(4) DEFAULT 'file');
.SET RECORD VARTEXT ";";
RECORD 2;
DEFINE in_id (VARCHAR(9)), /* The day comes first. */
       in_sold (VARCHAR(10), NULLIF = 'n/a'),
       in_spare (VARCHAR(9)),
       in_note (VARCHAR(20))
  FILE = data/day-1.txt;
SHOW;
BEGIN LOADING sales ERRORFILES sales_e1, sales_e2 CHECKPOINT 1000;
INSERT INTO sales (note, id, sold) VALUES (:in_note, :in_id, :in_sold (DATE, FORMAT 'DD/MM/YYYY'));
END LOADING;
SELECT * FROM sales ORDER BY id;
SELECT ErrorCode, DataParcel FROM sales_e1;
.LOGOFF;
SCRIPT
ranks=2 expect_status 4 ampsim run job.fl --var limit=1 --amps 3 --format csv
expect_lines stdout id,sold,note,source '1,2024-04-03," ""as is""",file' 2,,,file \
  ErrorCode,DataParcel '2666,"3;31/02/2024;z;bad"'

expect_status 8 ampsim run job.fl --var limit=0 --format csv
expect_text stderr 'ERRLIMIT is 0'
expect_lines stdout id,sold,note,source

# expect_nothing_loaded SED_SCRIPT MESSAGE
expect_nothing_loaded() {
  sed "$1" job.fl >changed.fl
  expect_status 8 ampsim run changed.fl --var limit=9 --format csv
  expect_text stderr "$2"
  expect_lines stdout id,sold,note,source
}
expect_nothing_loaded '/END LOADING/d' 'Nothing was loaded into sales'
expect_nothing_loaded 's/VARTEXT ";"/UNFORMATTED/' 'other than VARTEXT is not supported'
expect_nothing_loaded 's/RECORD 2/RECORD 2 THRU 3/' 'THRU is not supported'
expect_nothing_loaded 's/:in_note/:in_notes/' "Did you mean 'in_note'?"

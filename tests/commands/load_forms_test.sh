#!/usr/bin/env bash
# `ampsim load` finds a file's delimiter and header, unpacks and decodes it, and reads each spelling
# that has one meaning.
# shellcheck source=tests/commands/helpers.sh
source "$(dirname "$0")/helpers.sh"

sql() { ampsim run --db db --format csv -c "$1" 2>sql.log || fail "$(cat sql.log)"; }

expect_status 0 ampsim run --db db --amps 3 -c "
CREATE MULTISET TABLE t (id INTEGER, name VARCHAR(12), price DECIMAL(8,2), sold DATE);
CREATE MULTISET TABLE words (a VARCHAR(20), b VARCHAR(20));
CREATE MULTISET TABLE dates (n INTEGER, v DATE);
CREATE MULTISET TABLE stamps (n INTEGER, v TIMESTAMP(1));
CREATE MULTISET TABLE times (n INTEGER, v TIME(0));
CREATE MULTISET TABLE prices (n INTEGER, v DECIMAL(9,2));
CREATE MULTISET TABLE counts (n INTEGER, v INTEGER);
CREATE MULTISET TABLE weights (n INTEGER, v FLOAT);
CREATE MULTISET TABLE signed (n INTEGER, v INTEGER FORMAT '-(10)9');
CREATE MULTISET TABLE phones (n INTEGER, v INTEGER FORMAT '999-9999');
CREATE MULTISET TABLE british (n INTEGER, v DATE FORMAT 'DD/MM/YYYY');
CREATE MULTISET TABLE german (n INTEGER, v DECIMAL(9,2) FORMAT 'Z.ZZZ.ZZ9,99');
CREATE MULTISET TABLE dollars (n INTEGER, v DECIMAL(9,2) FORMAT '\$\$\$,\$\$9.99-');"

# expect_rows FILE OPTION...
expect_rows() {
  expect_status 0 ampsim load t "$@" --db db
  sql 'SELECT * FROM t ORDER BY id; DELETE FROM t;' >rows
  expect_lines rows id,name,price,sold '1,"a;b,c",1.50,2024-02-29' 2,Zoë,-20.00,
}
saved() { printf '%b' "$1" >in.csv && echo in.csv; }
refused() {
  expect_status 8 ampsim load "$1" "$2" "${@:4}" --db db
  expect_text stderr "$3"
}

header='id,name,price,sold\n'
body='1,"a;b,c",1.5,2024-02-29\n2,Zoë,-20,\n'
semicolons='1;"a;b,c";1.5;2024-02-29\n2;Zoë;-20;\n'
expect_rows "$(saved "${header//,/;}$semicolons")"
expect_rows "$(saved "$semicolons")" --no-header
expect_rows "$(saved "${header//,/\\t}"'1\ta;b,c\t1.5\t2024-02-29\n2\tZoë\t-20\t\n')"
expect_rows "$(saved '1|a;b,c|1.5|2024-02-29|\n2|Zoë|-20||\n')" --no-header
expect_rows "$(saved "${header//\\n/,,\\n},,,,,\n${body//\\n/,,\\n}")"
refused words "$(saved 'a,b\nc,d\nMain St, 5,\n')" 'differ by a trailing comma'
refused words "$(saved 'a,b\nMain St, 5,\nc,d\n')" 'differ by a trailing comma'
refused words "$(saved 'a,b,,\nc,d,,e\n')" 'Expected 2 fields but found 4'
refused words "$(saved 'a;b,c\nd;e,f\n')" "both ',' and ';' cut its lines" --no-header
expect_status 0 ampsim load words "$(saved 'a;b,c\nd;e\n')" --no-header --db db
expect_equal $'b\n"b,c"\ne' "$(sql 'SELECT b FROM words ORDER BY 1;')"

# Titles, but never a line that could be a row.
ranks=2 expect_rows "$(saved "Sales, 2024\n\n$header$body")"
expect_text stderr 'skipped 1 title line'
expect_rows "$(saved "\xEF\xBB\xBFsep=;\r\n\"Q1\" sales\r\nRun on;today;;\r\n;;;\r\n${header//,/;}$semicolons")"
expect_rows "$(saved "\"A quote that never closes\n$header$body")"
refused t "$(saved "3,x,1,\n$header$body")" 'line 1: This line stands above the header'
refused t "$(saved "Sales\nbad,x,1,\n$header$body")" 'pass --skip 2'
expect_rows in.csv --skip 2
refused words "$(saved 'Sales,\na,b\nc,d\n')" 'could be a title or a row'
refused t "$(saved "Sales\nid,nmae,price,sold\n$body")" "line 2: Column 2 of the header is 'nmae'"
expect_status 0 ampsim load words "$(saved 'a,b\nc,1\nTOTAL,1\n')" --db db
expect_text stderr "'TOTAL' near its end is read as a row"
expect_status 0 ampsim load words "$(saved 'a,b\nc,1\na,b\r\nd,2\n')" --db db
expect_text stderr 'repeats the header'

# gzip and encodings.
printf '%b' "$header$body" >plain.csv
gzip -k plain.csv
ranks=2 expect_rows plain.csv.gz
expect_rows /dev/stdin < <(head -n 2 plain.csv | gzip && tail -n 1 plain.csv | gzip)
head -c -5 plain.csv.gz >cut.gz
refused t cut.gz 'damaged or cut short'
(head -n 2 plain.csv | gzip && tail -n +3 plain.csv | gzip) >members.gz
expect_rows members.gz
(head -n 2 plain.csv | gzip && tail -n +3 plain.csv) >mixed.gz
refused t mixed.gz 'other bytes follow it'
iconv -f UTF-8 -t WINDOWS-1252 plain.csv >western.csv
refused t western.csv '--encoding WINDOWS-1252'
expect_rows western.csv --encoding WINDOWS-1252
iconv -f UTF-8 -t UTF-16 plain.csv | gzip >wide.gz
refused t wide.gz '--encoding UTF-16'
expect_rows wide.gz --encoding UTF-16
refused t plain.csv 'line 3: The text is not ASCII' --encoding ASCII
refused t "$(saved "\xEF\xBB\xBF$header")" 'Leave out --encoding' --encoding WINDOWS-1252
refused t plain.csv "no encoding 'KLINGON'" --encoding KLINGON
# This encoding gives up a letter only once it has seen what follows.
expect_status 0 ampsim load words "$(saved 'a,b\ncity,Hanoi')" --encoding WINDOWS-1258 --db db
expect_equal $'b\nHanoi' "$(sql "SELECT b FROM words WHERE a = 'city';")"
cp plain.csv $'Zo\xEB.csv'
expect_rows $'Zo\xEB.csv'
expect_equal $'QueryText\nLOAD t FROM Zo?.csv' \
  "$(sql "SELECT QueryText FROM DBC.QryLogV WHERE QueryText LIKE 'LOAD t FROM Zo%';")"
# Characters straddle the blocks in which a file is decoded.
awk 'BEGIN { for (n = 0; n < 150000; ++n) print "ééé,é" }' >long.csv
expect_status 0 ampsim load words long.csv --no-header --encoding UTF-8 --db db
expect_equal $'n\n150000' "$(sql "SELECT COUNT(*) AS n FROM words WHERE a = 'ééé' AND b = 'é';")"

# expect_read TABLE 'SPELLING = VALUE'... [-- OPTION...]
expect_read() {
  local table=$1 values=(v)
  shift
  : >in.tsv
  while (($# > 0)) && [[ $1 != -- ]]; do
    printf '%s\t%s\n' ${#values[@]} "${1% = *}" >>in.tsv
    values+=("${1#* = }")
    shift
  done
  expect_status 0 ampsim load "$table" in.tsv --no-header --delimiter tab "${@:2}" --db db
  sql "SELECT v FROM $table ORDER BY n; DELETE FROM $table;" >rows
  expect_lines rows "${values[@]}"
}
# expect_unread TABLE SPELLING MESSAGE OPTION...
expect_unread() { refused "$1" "$(saved "n;v\n1;$2\n")" "${@:3}"; }

day='= 2024-03-04'
expect_read dates "2024/3/4 $day" "2024.03.04 $day" "20240304 $day" "4 Mar 2024 $day" \
  "04-MAR-2024 $day" "04mar2024 $day" "Monday, March 4th, 2024 $day" "2024-Mar-04 $day" \
  "2024-03-04 00:00:00 $day" "2024-03-04 $day" '25/12/2024 = 2024-12-25' '12/25/2024 = 2024-12-25' \
  '5.5.2024 = 2024-05-05'
expect_read dates "04/03/2024 $day" "4.3.24 $day" "04032024 $day" '1-MAR-50 = 1950-03-01' \
  -- --date-order dmy --first-year 1950
expect_read dates "3/4/2024 $day" "2024-03-04 $day" -- --date-order mdy
expect_read british "04/03/2024 $day" "4.3.2024 $day" "2024-03-04 $day"
expect_read british "03/04/2024 $day" -- --date-order mdy
expect_read stamps '4 Mar 2024 12:05 AM = 2024-03-04 00:05:00.0' '2024-03-04 = 2024-03-04 00:00:00.0' \
  '2024-03-04T10:15:00.5000000Z = 2024-03-04 10:15:00.5' '2024-03-04 00:15:00+01 = 2024-03-03 23:15:00.0'
expect_read times '9:05 = 09:05:00' '9:05:30 pm = 21:05:30'
expect_unread dates 03/04/2024 '--date-order dmy, mdy or ymd, or give the column a FORMAT'
expect_unread dates 03042024 --date-order
expect_unread dates 3/4/24 --first-year --date-order dmy
expect_unread dates 12/25/2024 2666 --date-order dmy
expect_unread british 12/25/2024 2666
expect_unread dates '2024-03-04 10:15:00' 'has a time of day'
expect_unread dates 45355 'is not a date'
expect_unread stamps '2024/03/04 10:15:00.25' 6760
for zone in +18 +1800 +18:00; do expect_unread times "10:15$zone" 6761; done

expect_read prices '1 234.5 = 1234.50' "1'234 = 1234.00" '−5 = -5.00' '5- = -5.00' '1,234,567 = 1234567.00'
expect_read prices '1,5 = 1.50' '1.234 = 1234.00' '-1.234,56 = -1234.56' '1 234,5 = 1234.50' \
  '1,234 = 1.23' '1,5e2 = 150.00' -- --decimal-mark comma
expect_read prices '1,234 = 1234.00' '1.234 = 1.23' -- --decimal-mark point
expect_read counts '1.000 = 1000' '12,0 = 12' -- --decimal-mark comma
expect_read german '1,5 = 1.50' '1.234 = 1234.00' '1.234,56 = 1234.56' '1234.56 = 1234.56'
# shellcheck disable=SC2016
expect_read dollars '$1,234.50- = -1234.50' '$5 = 5.00'
expect_unread prices 1,5 '--decimal-mark comma, or give the column a FORMAT'
expect_unread prices 1.234 "'1.234' is ambiguous"
expect_unread prices 1.234.567 "'1.234.567' is ambiguous"
expect_unread prices 1,5 'has a decimal comma' --decimal-mark point
expect_unread prices 0.5 'has a decimal point' --decimal-mark comma
refused prices "$(saved 'n\tv\n1\t12.500\n')" "'12.500' is ambiguous"
expect_unread prices 1,234.50 2621 --decimal-mark comma
# shellcheck disable=SC2016
expect_unread dollars '$1,5' 'has a decimal comma'
expect_read phones '555-0199 = 5550199'
expect_unread weights 2.500 "'2.500' is ambiguous"
expect_unread signed 10-20 2621
expect_unread counts 1.235E+08 'has an exponent'
expect_unread counts 1,5 'not a whole number' --decimal-mark comma
expect_status 0 ampsim run --db db -c 'INSERT german (1, 1234.5); SELECT v FROM german;'
expect_text stdout 1.234,50

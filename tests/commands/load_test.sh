#!/usr/bin/env bash
# `ampsim load` reads files as people save them, and refuses what it would have to guess at.
# shellcheck source=tests/commands/helpers.sh
source "$(dirname "$0")/helpers.sh"

sql() { ampsim run --db db --format csv -c "$1" 2>stderr || fail "$(cat stderr)"; }

expect_status 0 ampsim run --db db --amps 5 -c "
CREATE MULTISET TABLE t (id INTEGER NOT NULL, name VARCHAR(12) CHARACTER SET UNICODE,
  price DECIMAL(8,2), sold DATE) PRIMARY INDEX (id);
CREATE TABLE formatted (sold DATE FORMAT 'DD/MM/YYYY', price DECIMAL(8,2) FORMAT 'ZZZ,ZZ9.99');
CREATE MULTISET TABLE keyed (id INTEGER, name VARCHAR(9)) UNIQUE PRIMARY INDEX (id);"

# expect_clean_rows TEXT OPTION...: TEXT has printf's escapes.
expect_clean_rows() {
  printf '%b' "$1" >in.csv
  expect_status 0 ampsim load t in.csv --db db "${@:2}"
  sql 'SELECT * FROM t ORDER BY id; DELETE FROM t;' >rows
  expect_lines rows id,name,price,sold '1,"a,b",1.50,2024-02-29' 2,Zoë,-20.00, '3,,,1999-12-31'
}

header='id,name,price,sold\n'
body='1,"a,b",1.5,2024-02-29\n2,Zoë,-20,\n3,,,1999-12-31'
expect_clean_rows "$header$body\n"
expect_clean_rows "$body" --no-header
expect_clean_rows "\xEF\xBB\xBF$body" --no-header
expect_clean_rows "\xEF\xBB\xBF${header//\\n/\\r\\n}${body//\\n/\\r\\n}\r\n"
expect_clean_rows "\n$header\n  \n${body//\\n/\\n\\n}\n,,,\n,,,\n\n"
expect_clean_rows "${header//\\n/,\\n}${body//\\n/,\\n},\n"
expect_clean_rows 'Sold , ID,"Name",PRICE\n 2024-02-29 , 1, "a,b" ,+1.50\n,2.0,\tZoë ,-2e1\n1999/12/31,3, ,""\n'
expect_clean_rows '1|a,b|1.5|2024-02-29|\n2|Zoë|-20||\n3|||1999-12-31|\n' --no-header --delimiter '|'
expect_clean_rows 'id\tname\tprice\tsold\n1\ta,b\t1.5\t2024-02-29\n2\tZoë\t -20 \t\n3\t\t\t1999-12-31\n' \
  --delimiter tab

# expect_refusal TEXT MESSAGE OPTION...
expect_refusal() {
  printf '%b' "$1" >in.csv
  expect_status 8 ampsim load t in.csv --db db "${@:3}"
  expect_text stderr "$2"
}

good="$header"'1,"two\nlines",1,2024-01-01\n'
expect_refusal "${good}x,a,1,2024-01-01\n" 'in.csv, line 4, column 1 (id): '
expect_refusal "${good}3000000000,a,1,\n" '2617 in.csv, line 4, column 1 (id): '
expect_refusal "${good},a,1,\n" '3604 in.csv, line 4, column 1 (id): '
expect_refusal "${good}2,thirteen long,1,\n" '3996 in.csv, line 4, column 2 (name): '
expect_refusal "${good}2,a,1,2023-02-29\n" '2666 in.csv, line 4, column 4 (sold): '
expect_refusal "${good}2,Zo\xEB,1,\n" "line 4, column 2 (name): 'Zo\\xEB' is not UTF-8"
expect_refusal "${good}2,a,1\n" 'line 4: Expected 4 fields but found 3.'
expect_refusal "${good}2,a,b,1,2024-01-01\n" 'line 4: Expected 4 fields but found 5.'
expect_refusal "${good}2,\"a,1,\n3,b,1,\n" 'line 4, column 2: The quote that opens'
expect_refusal "${good}2,\"a\"b,1,\n" 'line 4, column 2 (name): Text follows the closing quote'
expect_refusal '1|a|1|2024-01-01|\n2|a|1|\n' 'line 2: Expected 4 fields' --no-header --delimiter '|'

expect_refusal "${good}2,a,1,03/04/2024\n" "'03/04/2024' is ambiguous"
expect_refusal "${good}2,a,1,24-03-04\n" "'24-03-04' is ambiguous"
expect_refusal "${good}2,a,\"1,5\",\n" "'1,5' is ambiguous"
expect_refusal "${good}2,a,\"1,234\",\n" "'1,234' is ambiguous"
expect_refusal "${good}1.000,a,1,\n" "'1.000' is ambiguous"
expect_refusal "${good}1.5,a,1,\n" "'1.5' is not a whole number"
expect_refusal "${good}2,a,5%,\n" 'line 4, column 3 (price): '

expect_refusal 'id;name;price;sold\n1;a;1;\n' "pass --delimiter ';'" --delimiter ,
expect_refusal '1|a|1\n' "pass --delimiter '|'" --no-header
expect_refusal "$body" 'pass --no-header'
expect_refusal "$header$body" 'Leave out --no-header' --no-header
expect_refusal 'id,nmae,price,sold\n' "Did you mean 'name'?"
expect_refusal 'id,name,price\n' 'does not name the column sold'
expect_refusal 'id,name,ID,price,sold\n' 'twice'
expect_refusal '' 'is empty'
expect_refusal '\x1F\x8B\x08\x00' 'gzip data is damaged or cut short'
expect_refusal '\xFF\xFEi\x00d\x00' 'UTF-16'
expect_refusal 'id,name,price,sold\r1,a,1,\r' 'carriage return'

# One bad record in the last file keeps every file out.
printf '%b' "$header$body" >good.csv
printf '%b' "${good}x,a,1,\n" >bad.csv
ranks=2 expect_status 8 ampsim load t good.csv bad.csv --db db
expect_text stderr 'bad.csv, line 4'
expect_status 8 ampsim load t good.csv absent.csv --db db
expect_text stderr 'Cannot read absent.csv'
expect_status 8 ampsim load t /dev/stdin --no-header --db db < <(true)
expect_text stderr 'gave no data'
expect_equal $'n\n0' "$(sql 'SELECT COUNT(*) AS n FROM t;')"

printf 'id,name\n1,a\n1,b\n' >in.csv
expect_status 8 ampsim load keyed in.csv --db db
expect_text stderr 2801

# Pipes.
expect_status 0 ampsim load t <(cat good.csv) good.csv --db db
ranks=2 expect_status 0 ampsim load t /dev/stdin --db db < <(cat good.csv)
expect_equal $'n\n9' "$(sql 'SELECT COUNT(*) AS n FROM t;')"

# A FORMAT settles what is ambiguous, and plain values stay plain.
printf 'sold,price\n03/04/2024,"1,234"\n2024-05-06,7\n' >in.csv
expect_status 0 ampsim load formatted in.csv --db db
sql 'SELECT * FROM formatted ORDER BY 1;' >rows
expect_lines rows sold,price 2024-04-03,1234.00 2024-05-06,7.00

# Quoted lines that look like records, some longer than a share, and quotes that open nothing.
awk 'BEGIN {
  print "id,note"
  for (id = 1; id <= 300; ++id) {
    if (id % 3 == 0) { print id ",5\" disk"; continue }
    printf "%d,\"", id
    for (line = 0; line < (id % 100 == 1 ? 900 : id % 4); ++line) printf "7,\"\"x\"\"\n"
    print "\""
  }
}' >notes.csv
for shape in 1:1 2:2 7:3 97:2; do
  amps=${shape%:*} ranks=${shape#*:}
  options=(--db "notes$amps" --format csv)
  expect_status 0 ampsim run --amps "$amps" "${options[@]}" \
    -c 'CREATE MULTISET TABLE notes (id INTEGER, note VARCHAR(9000));'
  expect_status 0 ampsim load notes notes.csv "${options[@]}"
  expect_status 0 ampsim run "${options[@]}" -c 'SELECT * FROM notes ORDER BY id;'
  sed 's/5" disk/"5"" disk"/' notes.csv | cmp - stdout || fail "notes differ on $amps AMPs"
done

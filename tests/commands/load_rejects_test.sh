#!/usr/bin/env bash
# `ampsim load --max-errors` loads the good records, and lists the others with their reasons.
# shellcheck source=tests/commands/helpers.sh
source "$(dirname "$0")/helpers.sh"

printf '%s\n' 'id,name,price' '1,"two' 'lines",1' 'x,a,1' '2,b' '3,c,-1' '500,d,1' '4,e,1' >a.csv
printf '%s\n' 'price;id;name' '1;5;f' '=1+1;6;g' | gzip >b.csv.gz

for shape in 1:1 7:3; do
  amps=${shape%:*}
  db=(--db "db$amps")
  ids() { ampsim run "${db[@]}" --format csv -c 'SELECT id FROM t ORDER BY 1;' 2>/dev/null | xargs; }
  expect_status 0 ampsim run "${db[@]}" --amps "$amps" -c "
    CREATE TABLE t (id INTEGER, name VARCHAR(9), price INTEGER CHECK (price > 0))
    UNIQUE PRIMARY INDEX (id) PARTITION BY RANGE_N(id BETWEEN 1 AND 99 EACH 10) INDEX (name);"

  ranks=${shape#*:} expect_status 8 ampsim load t a.csv b.csv.gz --max-errors 4 --rejects few.csv "${db[@]}"
  expect_text stderr 'the 4 that --max-errors allows'
  expect_text stderr 'The first is a.csv, line 4'
  expect_status 8 ampsim load t a.csv --max-errors 9 --rejects absent/lost.csv "${db[@]}"
  expect_equal id "$(ids)"

  ranks=${shape#*:} expect_status 4 ampsim load t a.csv b.csv.gz --max-errors 5 "${db[@]}"
  expect_text stderr '5 records not loaded; see a.rejects'
  expect_equal 'id 1 4 5' "$(ids)"
done

cut -d, -f1-4 a.rejects.csv >places
expect_lines places file,line,column,error_code a.csv,4,id,2621 'a.csv,5,"",2673' 'a.csv,6,"",5317' \
  'a.csv,7,"",5728' b.csv.gz,3,price,2621
expect_text a.rejects.csv 'Expected 3 fields but found 2.,"2,b"'
expect_text a.rejects.csv 'CHECK (price > 0).,"3,c,-1"'
expect_text a.rejects.csv "\"'=1+1;6;g\""
# The second load took a new name.
cmp a.rejects.csv a.rejects.2.csv

# A clean file leaves no list, and a repeated key still fails the whole load.
printf '%s\n' id,name,price 7,h,1 >clean.csv
expect_status 0 ampsim load t clean.csv --max-errors 1 "${db[@]}"
[[ ! -e clean.rejects.csv ]] || fail 'a clean load left a list'
echo 7,i,2 >>clean.csv
expect_status 8 ampsim load t clean.csv --max-errors 1 "${db[@]}"
expect_text stderr 2801
expect_status 8 ampsim load t a.csv --max-errors 9 --rejects ./a.csv "${db[@]}"
expect_text stderr 'which is being loaded'

#!/usr/bin/env bash
# One job at a time uses a database, and ampsim touches no file that is not its own.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/helpers.sh"

mkfifo requests results
# Returns once the job has answered a request. It ends when descriptor 3 is closed.
start_job() {
  ampsim run --db db --format jsonl <requests >results 2>job-messages &
  exec 3>requests 4<results
  echo 'SELECT 1;' >&3
  read -r <&4
  holder=$(cut -d' ' -f2 db/catalog.sqlite-holder)
}

expect_status 0 ampsim run --db db --amps 2 -c 'CT t (n INTEGER); INS t (1);'
SLURM_JOB_ID=4711 start_job
ampsim check --db db >check-output 2>&1 3>&- &
expect_status 12 ampsim run --db db -c 'SELECT 1'
wait $! && fail 'check ran beside a job'
for part in 'Another job' "process $holder of user" "on host $HOSTNAME" 'Slurm job 4711'; do
  expect_text stderr "$part"
  expect_text check-output "$part"
done
kill -KILL "$holder"
wait
expect_status 0 ampsim run --db db -c 'INS t (2)'
expect_equal 'db/amps db/catalog.sqlite db/querylog.sqlite' "$(echo db/*)"

# A rank that outlives rank 0 may still write, so the next job waits for it to end.
ranks=2 start_job
launcher=$(awk '/^PPid/ {print $2}' "/proc/$holder/status")
kill -STOP "$launcher"
kill -KILL "$holder"
ampsim run --db db -c 'INS t (3)' >next-output 2>&1 &
next=$!
sleep 1
waited=$(cat next-output)
kill -CONT "$launcher"
expect_equal '' "$waited"
wait $next
expect_text next-output 'One row added'
exec 3>&-
wait

# Nor does output go over a database's own files.
ln -s db/catalog.sqlite link.csv
for target in db/catalog.sqlite link.csv db/querylog.sqlite db/amps/0001/identity; do
  expect_status 8 ampsim export t $target --db db
  expect_text stderr 'is part of a database'
done
segments=(db/amps/*/*.h5)
printf '.EXPORT REPORT FILE = %s\nSELECT 1;\n' "${segments[0]}" >export.bteq
ampsim run export.bteq >export-output 2>&1 && fail 'a segment was appended to'
expect_text export-output 'is part of a database'
expect_status 0 ampsim check --db db

# A user's files inside a database outlast sweeps and DROP.
mkdir db/amps/scripts
strays=(db/notes.txt db/catalog.sqlite.bak db/amps/scripts/00000001-0.h5 db/amps/0000/1-0.h5
  db/amps/0000/00000001-0.h5.bak db/amps/0001/spill-theirs)
for stray in "${strays[@]}"; do echo mine >"$stray"; done
expect_status 0 ampsim run --db db -c 'DROP TABLE t'
expect_status 0 ampsim check --db db
for stray in "${strays[@]}"; do expect_lines "$stray" mine; done

# Folders that only look like a database.
mkdir -p papers backup empty-catalog text-catalog other-sqlite
echo mine | tee papers/thesis.tex backup/catalog.sqlite.bak empty-catalog/data.h5 \
  text-catalog/catalog.sqlite other-sqlite/catalog.sqlite-journal >/dev/null
touch empty-catalog/catalog.sqlite
cp db/querylog.sqlite other-sqlite/catalog.sqlite
for folder in papers backup empty-catalog text-catalog other-sqlite; do
  cp -r $folder "$folder.before"
  expect_status 12 ampsim run --db $folder -c 'SELECT 1'
  expect_status 12 ampsim check --db $folder
  expect_status 12 ampsim reconfig --db $folder --amps 3
  diff -r "$folder.before" $folder
done
expect_status 12 ampsim run --db papers/thesis.tex -c 'SELECT 1'
expect_lines papers/thesis.tex mine

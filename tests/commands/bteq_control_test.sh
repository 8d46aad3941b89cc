#!/usr/bin/env bash
# BTEQ's branches, labels, severities and logons.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/helpers.sh"

expect_status 3 ampsim run --format csv <<'SQL'
SELECT * FROM absent;
.IF ERRORCODE = 3807 THEN SELECT 'single'
  AS t;
.IF ERRORCODE <> 0 THEN .QUIT 1;
.IF (ACTIVITYCOUNT = 0) OR (NOT (ERRORLEVEL >= 8))
  .QUIT 1
.ELSEIF ACTIVITYCOUNT = 1 AND ERRORLEVEL = 8
  .IF ERRORCODE != 0
    .QUIT 1
  .ELSE
    SELECT 'nested' AS t;
  .ENDIF
  .IF ERRORCODE = 0 THEN GOTO Done
  .QUIT 1
.ELSE
  .QUIT 1
.ENDIF
.LABEL elsewhere
.QUIT 1
.label DONE
SELECT i AS t FROM SERIES(1, 3) AS s ORDER BY 1;
.EXIT ACTIVITYCOUNT
SELECT 'too late';
SQL
expect_lines stdout t single t nested t 1 2 3

expect_status 0 ampsim run <<'SQL'
.SET ERRORLEVEL 2801 SEVERITY 4,
     (3803, 3807) SEVERITY 0
DROP TABLE absent;
.QUIT
SQL

expect_status 8 ampsim run --format csv <<'SQL'
.SET MAXERROR 4
SELECT * FROM absent;
SELECT 'too late';
SQL
expect_lines stdout

# Mistakes in control flow are failures, and what they guard does not run.
for script in '.GOTO nowhere' '.IF ERRORCODE = 1' '.IF ERRORKODE = 0 THEN' '.QUIT soon'; do
  expect_status 8 ampsim run --format csv -c "$script"$'\nSELECT 1;'
  expect_lines stdout
done
expect_status 8 ampsim run -c '.ENDIF'
expect_status 8 ampsim run -c '.REMAKR hello'
expect_text stderr "Did you mean 'REMARK'?"

# A logon's volatile tables end with it, and no password is kept or shown.
expect_status 8 ampsim run --db db --var secret=hunter2 <<'SQL'
.LOGMECH LDAP
.LOGON warehouse.invalid/etl,${secret};
CREATE VOLATILE TABLE v (k INTEGER);
.LOGON etl,"hunter2;"
SELECT * FROM v;
SELECT 1
.LOGON etl,hunter2
SQL
expect_text stderr 'Failure 3807'
for place in stdout stderr db; do expect_no_text "$place" hunter2; done

expect_status 0 ampsim run --format csv <<'SQL'
.LOGON warehouse/etl
hunter2
.LOGON warehouse/etl,
hunter2;
.LOGON etl
SELECT
1 AS n;
=1
SQL
expect_lines stdout n 1 n 1

expect_status 2 ampsim run -c $'.LOGOFF\nSELECT 1;'
expect_text stderr '9911 You must log on'
expect_status 8 ampsim run -c 'CREATE TABLE t (k INTEGER) ON COMMIT PRESERVE ROWS;'
expect_text stderr 9910
expect_status 8 ampsim run -c $'.LOGON warehouse/Zo\xEB,secret'
expect_text stderr 'not UTF-8'

# The log hides a logon in a comment, but not a column whose name begins alike.
expect_status 0 ampsim run --format csv <<'SQL'
SELECT q.logon_day FROM (SELECT 1 AS logon_day) AS q /* .LOGON warehouse/etl,hunter2 */;
SELECT QueryText FROM DBC.QryLogV;
SQL
expect_text stdout 'SELECT q.logon_day FROM (SELECT 1 AS logon_day) AS q /* .LOGON ***'
expect_no_text stdout hunter2

expect_status 4 ampsim run <<'SQL'
CREATE TABLE t (k INTEGER);
.SET SESSION TRANSACTION ANSI
INSERT INTO t VALUES (1);
SQL
expect_text stderr 'rolled back'

# Other tools' scripts are refused whole.
expect_status 8 ampsim run --format csv -c $'.LOGTABLE work.log;\nSELECT 1;'
expect_text stderr MultiLoad
expect_lines stdout
expect_status 8 ampsim run --format csv -c $'DEFINE JOB j (\n  DEFINE SCHEMA s (k INTEGER);\nSELECT 1;'
expect_text stderr TPT
expect_lines stdout

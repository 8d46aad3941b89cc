CREATE MULTISET TABLE gate_pass (gate INTEGER, badge INTEGER) PRIMARY INDEX (badge);
.EXPORT REPORT FILE='${scratch}/passes.txt'
SELECT TRIM(badge MOD 3) || '|' || TRIM(badge) (TITLE '')
FROM (SELECT i MOD ${badges} AS badge FROM SERIES(1, ${badges} * 5 / 4) AS s) AS passes;
.EXPORT RESET

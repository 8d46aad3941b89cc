CREATE MULTISET TABLE pass_stage (gate INTEGER, badge INTEGER) NO PRIMARY INDEX;
SET RECORD VARTEXT '|';
DEFINE gate (VARCHAR(20)), badge (VARCHAR(20)) FILE='${scratch}/passes.txt';
BEGIN LOADING pass_stage ERRORFILES pass_errors, pass_clashes;
INSERT INTO pass_stage VALUES (:gate, :badge);
END LOADING;
INSERT INTO gate_pass SELECT * FROM pass_stage;
SELECT COUNT(*) AS passes FROM gate_pass;

SET RECORD VARTEXT '|';
DEFINE gate (VARCHAR(20)), badge (VARCHAR(20)) FILE='${scratch}/passes.txt';
BEGIN LOADING gate_pass ERRORFILES pass_errors, pass_clashes;
INSERT INTO gate_pass VALUES (:gate, :badge);
END LOADING;
SELECT COUNT(*) AS passes FROM gate_pass;

.IMPORT VARTEXT '|' FILE='${scratch}/passes.txt'
.REPEAT *
USING (gate VARCHAR(20), badge VARCHAR(20)) INSERT INTO gate_pass VALUES (:gate, :badge);
SELECT COUNT(*) AS passes FROM gate_pass;

-- [export] export
member

-- [csv] csv
SELECT visit_id, device, visited_on, amount, weight, kind, note FROM visit WHERE region <= 25;

-- [jsonl] jsonl
SELECT visit_id, device, visited_on, amount, weight, kind, note FROM visit WHERE region <= 25;

-- [table] table
SELECT visit_id, device, visited_on, amount, weight, kind, note FROM visit WHERE region <= 25;

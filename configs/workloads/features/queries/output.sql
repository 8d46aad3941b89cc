-- [export] export
member

-- [csv] csv
SELECT visit_id, device, visited_on, amount, weight, kind, note FROM visit WHERE region <= 10;

-- [jsonl] jsonl
SELECT visit_id, device, visited_on, amount, weight, kind, note FROM visit WHERE region <= 10;

-- [table] table
SELECT visit_id, device, visited_on, amount, weight, kind, note FROM visit WHERE region <= 10;

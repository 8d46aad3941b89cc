-- [measure] sparse
SELECT device FROM visit WHERE region <= 25 ORDER BY device;

-- [measure] float
SELECT weight, visit_id FROM visit WHERE region <= 25 ORDER BY weight DESC, visit_id;

-- [measure] text
SELECT note FROM visit WHERE region <= 25 ORDER BY note;

-- [measure] common_prefix
SELECT page FROM member ORDER BY page;

-- [measure] compound
SELECT kind, visited_on, amount, visit_id FROM visit WHERE region <= 25
ORDER BY kind, visited_on DESC, amount, visit_id;

-- [measure] top_numbers
SELECT TOP 100 * FROM visit ORDER BY amount DESC, visit_id;

-- [measure] top_text
SELECT TOP 100 note, visit_id FROM visit ORDER BY note, visit_id;

-- [measure] top_many
SELECT TOP 50000 device, code FROM visit ORDER BY device;

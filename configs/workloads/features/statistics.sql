COLLECT STATISTICS COLUMN (member_key), COLUMN (region), COLUMN (shop), COLUMN (code) ON member;
COLLECT STATISTICS COLUMN (visit_id), COLUMN (member_key), COLUMN (region), COLUMN (shop),
  COLUMN (visited_on), COLUMN (amount), COLUMN (kind), COLUMN (code) ON visit;

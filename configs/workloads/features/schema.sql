-- A web shop's events, with a column for each kind of key and value. No key is a primary index, so
-- every join and grouping has to move rows.
CREATE MULTISET TABLE visit (
  visit_id BIGINT NOT NULL,
  member_key BIGINT,
  device BIGINT NOT NULL,
  region SMALLINT NOT NULL,
  shop INTEGER NOT NULL,
  visited_on DATE NOT NULL,
  seen_at TIMESTAMP(0) NOT NULL,
  amount DECIMAL(11,2) NOT NULL,
  weight FLOAT NOT NULL,
  kind VARCHAR(10) NOT NULL,
  code VARCHAR(12) NOT NULL,
  page VARCHAR(80) NOT NULL,
  agent VARCHAR(80) NOT NULL,
  note VARCHAR(60) NOT NULL,
  member_text VARCHAR(12) NOT NULL,
  date_text VARCHAR(10) NOT NULL
) PRIMARY INDEX (visit_id);

CREATE MULTISET TABLE member (
  member_id INTEGER NOT NULL,
  member_key BIGINT NOT NULL,
  region SMALLINT NOT NULL,
  shop INTEGER NOT NULL,
  joined_on DATE NOT NULL,
  balance DECIMAL(11,2) NOT NULL,
  code VARCHAR(12) NOT NULL,
  page VARCHAR(80) NOT NULL
) UNIQUE PRIMARY INDEX (member_id);

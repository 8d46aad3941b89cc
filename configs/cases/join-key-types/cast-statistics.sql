COLLECT STATISTICS COLUMN (CAST(account_text AS BIGINT)) AS text_as_number ON transfer;

SELECT * FROM sale WHERE sale_id = 54321;

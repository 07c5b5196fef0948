CREATE TABLE orders AS SELECT 1 AS id, 'north' AS region, 12.00 AS amount;

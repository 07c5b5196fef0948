CREATE TABLE orders AS SELECT '2024-06-01'::DATE AS placed;
CREATE TABLE old_orders LIKE orders;

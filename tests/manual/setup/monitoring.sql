CREATE TABLE orders (amount INT);
CREATE DYNAMIC TABLE revenue TARGET_LAG = '1 hour' WAREHOUSE = compute_wh AS
SELECT SUM(amount) AS total FROM orders;
ALTER TABLE orders ADD COLUMN id INT;

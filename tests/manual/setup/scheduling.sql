CREATE TABLE orders (id INT, currency VARCHAR, amount NUMBER(10, 2));
CREATE DYNAMIC TABLE nightly_rates TARGET_LAG = '1 day' WAREHOUSE = compute_wh AS
SELECT 'CHF' AS currency, 1.05 AS rate;

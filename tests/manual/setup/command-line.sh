echo "CREATE TABLE orders (id INT);" > sources.sql
echo "CREATE DYNAMIC TABLE ids TARGET_LAG = '1 hour' WAREHOUSE = compute_wh AS SELECT id FROM orders;" > pipeline.sql

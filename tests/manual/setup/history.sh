firn sql --clock '2026-03-01 06:00' -c "
  CREATE TABLE orders AS SELECT 1 AS id;
  CREATE STREAM order_changes ON TABLE orders;
  CALL SYSTEM\$WAIT(3, 'HOURS');"

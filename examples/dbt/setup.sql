-- What a replication tool would have loaded, and the roles for dbt and for its readers.
-- The tool deletes nothing: it sets _FIVETRAN_DELETED.

CREATE DATABASE bookshop;
CREATE SCHEMA raw;

CREATE TABLE customers (
  id INT, name VARCHAR, country_code VARCHAR(2),
  _fivetran_deleted BOOLEAN DEFAULT FALSE, _fivetran_synced TIMESTAMP_TZ DEFAULT CURRENT_TIMESTAMP());
CREATE TABLE orders (
  id INT, customer_id INT, ordered_on DATE, status VARCHAR,
  _fivetran_deleted BOOLEAN DEFAULT FALSE, _fivetran_synced TIMESTAMP_TZ DEFAULT CURRENT_TIMESTAMP());
CREATE TABLE order_lines (
  id INT, order_id INT, title VARCHAR, quantity INT, price_cents INT,
  _fivetran_deleted BOOLEAN DEFAULT FALSE, _fivetran_synced TIMESTAMP_TZ DEFAULT CURRENT_TIMESTAMP());

INSERT INTO customers (id, name, country_code, _fivetran_deleted) VALUES
  (1, 'Customer 1', 'NO', FALSE),
  (2, 'Customer 2', 'CH', FALSE),
  (3, 'Customer 3', 'CL', FALSE),
  (4, 'Customer 4', 'NO', TRUE);
INSERT INTO orders (id, customer_id, ordered_on, status, _fivetran_deleted) VALUES
  (10, 1, CURRENT_DATE() - 60, 'shipped', FALSE),
  (11, 2, CURRENT_DATE() - 1, 'shipped', FALSE),
  (12, 1, CURRENT_DATE(), 'placed', FALSE),
  (13, 3, CURRENT_DATE(), 'cancelled', FALSE),
  (14, 4, CURRENT_DATE(), 'placed', TRUE);
INSERT INTO order_lines (id, order_id, title, quantity, price_cents, _fivetran_deleted) VALUES
  (100, 10, 'Glaciers', 1, 3200, FALSE),
  (101, 10, 'Moraines', 2, 1450, FALSE),
  (102, 11, 'Glaciers', 1, 3200, FALSE),
  (103, 11, 'Crevasses', 1, 990, TRUE),
  (104, 12, 'Crevasses', 3, 990, FALSE),
  (105, 13, 'Moraines', 1, 1450, FALSE),
  (106, 14, 'Glaciers', 5, 3200, TRUE);

CREATE ROLE transformer;
GRANT USAGE ON WAREHOUSE compute_wh TO ROLE transformer;
GRANT USAGE ON DATABASE bookshop TO ROLE transformer;
GRANT CREATE SCHEMA ON DATABASE bookshop TO ROLE transformer;
GRANT USAGE ON SCHEMA raw TO ROLE transformer;
GRANT SELECT ON ALL TABLES IN SCHEMA raw TO ROLE transformer;
GRANT ROLE transformer TO USER admin;

CREATE ROLE reporter;
GRANT USAGE ON WAREHOUSE compute_wh TO ROLE reporter;
GRANT USAGE ON DATABASE bookshop TO ROLE reporter;
GRANT USAGE ON FUTURE SCHEMAS IN DATABASE bookshop TO ROLE reporter;
GRANT ROLE reporter TO USER admin;

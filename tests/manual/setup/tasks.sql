CREATE TABLE orders (id INT, amount INT);
CREATE TABLE incoming LIKE orders;
CREATE STREAM new_orders ON TABLE incoming;

CREATE TABLE orders (customer_id INT);
CREATE TABLE menu (price NUMBER(6, 2));

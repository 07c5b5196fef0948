CREATE TABLE trades (id INT, symbol VARCHAR, traded_at TIMESTAMP);
CREATE TABLE quotes (symbol VARCHAR, quoted_at TIMESTAMP, price NUMBER(8, 2));
CREATE TABLE sales (shop VARCHAR, season VARCHAR, amount INT);

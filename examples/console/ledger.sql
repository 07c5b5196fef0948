-- A ledger whose closed months are frozen, and an invoice that came too late for its month.

CREATE TABLE postings AS
SELECT n AS id,
       CURRENT_DATE() - n % 120 AS posted_on,
       DECODE(n % 4, 0, 'Fares', 1, 'Repairs', 2, 'Passes', 'Wages') AS account,
       (IFF(n % 2 = 0, 1, -0.7) * (20 + n * 7919 % 300))::NUMBER(12, 2) AS amount
FROM (SELECT SEQ8() AS n FROM TABLE(GENERATOR(ROWCOUNT => 5000)));

CREATE DYNAMIC TABLE balances
  TARGET_LAG = '30 seconds' WAREHOUSE = compute_wh COMMENT = 'Closed months never change.'
  IMMUTABLE WHERE (month < DATE_TRUNC(MONTH, CURRENT_DATE())) FROZEN_LOCK = TRUE AS
SELECT DATE_TRUNC(MONTH, posted_on) AS month, account, SUM(amount) AS balance
FROM postings
GROUP BY 1, 2;

CREATE VIEW books AS
SELECT month, METADATA$IS_IMMUTABLE AS closed, SUM(balance) AS profit FROM balances GROUP BY 1, 2;

INSERT INTO postings VALUES (5000, CURRENT_DATE() - 45, 'Repairs', -240.00);

ALTER DYNAMIC TABLE balances REFRESH;

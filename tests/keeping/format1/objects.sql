-- Every kind of object, and rows in every kind of record. It runs beside prices.csv and project/.

CREATE WAREHOUSE night_wh WAREHOUSE_SIZE = SMALL AUTO_SUSPEND = 60 COMMENT = 'for the night';
CREATE DATABASE books DATA_RETENTION_TIME_IN_DAYS = 30 COMMENT = 'it''s all here';
CREATE TRANSIENT SCHEMA books.scratch;
CREATE SCHEMA books.ledger WITH MANAGED ACCESS;

CREATE ROLE clerk COMMENT = 'posts';
CREATE ROLE auditor;
CREATE DATABASE ROLE books.reader;
GRANT ROLE clerk TO ROLE sysadmin;
GRANT DATABASE ROLE books.reader TO ROLE auditor;
GRANT APPLICATION ROLE snowflake.data_quality_monitoring_viewer TO ROLE auditor;
CREATE USER auditing PASSWORD = 'a password of format 1' DEFAULT_ROLE = auditor
  DEFAULT_NAMESPACE = books.ledger DEFAULT_SECONDARY_ROLES = () TIMEZONE = 'Asia/Tokyo';
GRANT ROLE auditor TO USER auditing;
ALTER USER auditing ADD PROGRAMMATIC ACCESS TOKEN nightly DAYS_TO_EXPIRY = 365;

CREATE SEQUENCE vouchers START 100 INCREMENT 10;
CREATE FILE FORMAT price_list TYPE = CSV SKIP_HEADER = 1 NULL_IF = ('', 'n/a');
CREATE STAGE landing FILE_FORMAT = price_list COMMENT = 'from suppliers';
CREATE STAGE bucket URL = 's3://example/prices/';

CREATE TABLE accounts (name VARCHAR(20) PRIMARY KEY, kind VARCHAR COMMENT 'of account');
INSERT INTO accounts VALUES ('cash', 'asset'), ('rent', 'expense');
CREATE TABLE postings (
  id INT AUTOINCREMENT, voucher INT DEFAULT vouchers.NEXTVAL, posted_on DATE NOT NULL,
  account VARCHAR(20) REFERENCES accounts (name), amount NUMBER(12, 2),
  CONSTRAINT not_zero CHECK (amount <> 0)) CLUSTER BY (posted_on);
INSERT INTO postings (posted_on, account, amount) VALUES ('2020-01-05', 'cash', 100.00);
INSERT INTO postings (posted_on, account, amount) VALUES ('2020-01-20', 'rent', -40.50);
INSERT INTO postings (posted_on, account, amount) VALUES ('2200-01-01', 'cash', 7.00);

CREATE TABLE every_type (
  flag BOOLEAN, small NUMBER(5, 2), large NUMBER(38, 0), ratio FLOAT, words VARCHAR, bytes BINARY,
  day DATE, hour TIME, wall TIMESTAMP_NTZ, here TIMESTAMP_LTZ, there TIMESTAMP_TZ,
  anything VARIANT, list ARRAY, record OBJECT);
INSERT INTO every_type (large) VALUES (1);
INSERT INTO every_type
SELECT TRUE, -1.25, 99999999999999999999999999999999999999, 0.1::FLOAT, 'größe', 'FF00'::BINARY,
  '9999-12-31', '23:59:59.123456789', '1500-01-01 00:00:00.000000001', '2020-06-01 12:00:00 +02:00',
  '2020-06-01 12:00:00.5 -09:30', '2020-02-29'::DATE::VARIANT, [1, 2.5, NULL], {'b': 'AB'::BINARY};

CREATE TABLE prices (item VARCHAR, price NUMBER(6, 2));
PUT file://prices.csv @landing/2020;
PUT file://prices.csv @%prices AUTO_COMPRESS = FALSE;
PUT file://prices.csv @~;
COPY INTO prices FROM @landing;

CREATE FUNCTION gross(net NUMBER(12, 2), rate FLOAT DEFAULT 0.25) RETURNS NUMBER(12, 2)
  AS 'net * (1 + rate)';
CREATE FUNCTION postings_of(wanted VARCHAR) RETURNS TABLE (amount NUMBER(12, 2))
  AS 'SELECT amount FROM postings WHERE account = wanted';
CREATE FUNCTION shout(words VARCHAR) RETURNS VARCHAR LANGUAGE PYTHON IMMUTABLE HANDLER = 'shout'
  AS 'def shout(words): return words.upper()';
CREATE PROCEDURE count_postings() RETURNS INT LANGUAGE SQL EXECUTE AS CALLER
  AS 'BEGIN RETURN (SELECT COUNT(*) FROM books.ledger.postings); END';
CREATE DATA METRIC FUNCTION spread(t TABLE(c NUMBER(12, 2))) RETURNS NUMBER
  AS 'SELECT MAX(c) - MIN(c) FROM t';
CREATE SECURE VIEW cash COMMENT = 'only cash' AS SELECT * FROM postings WHERE account = 'cash';
COMMENT ON COLUMN cash.amount IS 'signed';

CREATE DYNAMIC TABLE details TARGET_LAG = DOWNSTREAM WAREHOUSE = night_wh AS
SELECT p.id, p.posted_on, p.amount, a.kind FROM postings p JOIN accounts a ON a.name = p.account;
CREATE DYNAMIC TABLE largest_kind TARGET_LAG = '1 hour' WAREHOUSE = night_wh AS
SELECT kind, SUM(amount) AS total FROM details GROUP BY kind
QUALIFY ROW_NUMBER() OVER (ORDER BY total DESC, kind) = 1;
ALTER SESSION SET TIMEZONE = 'Europe/Zurich' WEEK_START = 7;
CREATE DYNAMIC TABLE balances TARGET_LAG = '1 hour' WAREHOUSE = night_wh FROZEN_LOCK = TRUE
  IMMUTABLE WHERE (month < DATE_TRUNC(MONTH, CURRENT_DATE())) AS
SELECT DATE_TRUNC(MONTH, posted_on) AS month, account, SUM(amount) AS balance
FROM postings GROUP BY 1, 2;
ALTER SESSION UNSET TIMEZONE, WEEK_START;
CREATE DYNAMIC TABLE price_range (lowest, highest NUMBER(10, 2) COMMENT 'so far')
  SCHEDULER = DISABLE WAREHOUSE = compute_wh REFRESH_MODE = FULL AS
SELECT MIN(price), MAX(price) FROM prices;
CREATE DYNAMIC TABLE paused TARGET_LAG = '1 day' WAREHOUSE = night_wh AS SELECT * FROM accounts;
ALTER DYNAMIC TABLE paused SUSPEND;

CREATE STREAM new_postings ON TABLE postings;
CREATE STREAM new_prices ON TABLE prices APPEND_ONLY = TRUE SHOW_INITIAL_ROWS = TRUE;
CREATE TABLE scratch.seen AS SELECT item FROM new_prices;

-- A late change that the frozen region keeps out, and then one that no refresh has seen.
UPDATE postings SET amount = 150.00 WHERE id = 1;
ALTER DYNAMIC TABLE balances, largest_kind REFRESH;
INSERT INTO postings (posted_on, account, amount) VALUES ('2200-01-02', 'rent', 500.00);

CREATE TABLE mistake AS SELECT 42 AS n;
DROP TABLE mistake;

CREATE TASK tidy WAREHOUSE = night_wh SCHEDULE = 'USING CRON 0 3 1 1 * UTC' AS SELECT 1;
CREATE TASK report AFTER tidy WHEN 1 = 1 AS CALL count_postings();
ALTER TASK report RESUME;
ALTER TASK tidy RESUME;
EXECUTE TASK tidy;

ALTER TABLE postings SET DATA_METRIC_SCHEDULE = 'TRIGGER_ON_CHANGES';
ALTER TABLE postings ADD DATA METRIC FUNCTION spread ON (amount) EXPECTATION narrow (VALUE < 100);
ALTER TABLE accounts ADD DATA METRIC FUNCTION SNOWFLAKE.CORE.ACCEPTED_VALUES
  ON (kind, kind -> kind IN ('asset', 'expense'));
ALTER TABLE accounts MODIFY DATA METRIC FUNCTION SNOWFLAKE.CORE.ACCEPTED_VALUES ON (kind) SUSPEND;
CALL SYSTEM$WAIT(1);

GRANT USAGE ON SCHEMA ledger TO DATABASE ROLE books.reader;
GRANT SELECT ON VIEW cash TO DATABASE ROLE books.reader;
GRANT SELECT ON FUTURE DYNAMIC TABLES IN DATABASE books TO ROLE auditor;
GRANT INHERITED USAGE ON ALL FUNCTIONS IN SCHEMA ledger TO ROLE auditor;
GRANT USAGE ON DATABASE books TO ROLE clerk;
GRANT USAGE ON SCHEMA ledger TO ROLE clerk;
GRANT SELECT, INSERT ON TABLE postings TO ROLE clerk WITH GRANT OPTION;
GRANT USAGE ON FUNCTION spread(TABLE(NUMBER)) TO ROLE clerk;
GRANT EXECUTE TASK ON ACCOUNT TO ROLE clerk;
GRANT OWNERSHIP ON TABLE every_type TO ROLE clerk;

CREATE DCM PROJECT tills COMMENT = 'the tills';
CREATE STAGE sources;
PUT file://project/manifest.yml @sources;
PUT file://project/tills.sql @sources/sources/definitions;
EXECUTE DCM PROJECT tills DEPLOY AS "first" FROM '@sources';

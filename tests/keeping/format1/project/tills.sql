DEFINE TABLE books.ledger.tills (till INT, takings NUMBER(10, 2));
GRANT SELECT ON TABLE books.ledger.tills TO ROLE clerk;
ATTACH DATA METRIC FUNCTION SNOWFLAKE.CORE.NULL_COUNT TO TABLE books.ledger.tills ON (till);

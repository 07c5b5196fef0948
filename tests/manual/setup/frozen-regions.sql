CREATE TABLE postings (posted_on DATE, account VARCHAR, amount NUMBER(12, 2));

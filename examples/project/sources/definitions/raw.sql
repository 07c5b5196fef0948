DEFINE DATABASE {{ db }} DATA_RETENTION_TIME_IN_DAYS = {{ retention_days }};
DEFINE WAREHOUSE {{ db }}_wh;
DEFINE SCHEMA {{ db }}.raw;

DEFINE TABLE {{ db }}.raw.vessels (name VARCHAR, seats INT);

DEFINE TABLE {{ db }}.raw.sailings (
    id INT,
    sailed_on DATE,
    route VARCHAR,
    vessel VARCHAR,
    passengers INT,
    fare NUMBER(6, 2)
);

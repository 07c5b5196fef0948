ATTACH DATA METRIC FUNCTION snowflake.core.duplicate_count
    TO TABLE {{ db }}.raw.sailings ON (id)
    EXPECTATION each_sailing_once (VALUE = 0);

ATTACH DATA METRIC FUNCTION snowflake.core.min
    TO DYNAMIC TABLE {{ db }}.reports.routes ON (takings)
    EXPECTATION every_route_earns (VALUE > 0);

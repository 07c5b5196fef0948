-- More on the bike-share pipeline. The last statement breaks dock_usage, until the row is mended:
--   UPDATE docks SET slots = 20 WHERE slots = 0;  and then press Resume.

CREATE TABLE docks AS SELECT station_id, 12 + station_id % 20 AS slots FROM raw_stations;

CREATE DYNAMIC TABLE dock_usage TARGET_LAG = DOWNSTREAM WAREHOUSE = compute_wh AS
SELECT station_id, COUNT(*) / MAX(d.slots) AS rides_per_slot
FROM rides r JOIN docks d USING (station_id)
GROUP BY station_id;

CREATE DYNAMIC TABLE crowded_docks TARGET_LAG = '10 seconds' WAREHOUSE = compute_wh AS
SELECT station_id, rides_per_slot FROM dock_usage WHERE rides_per_slot > 15;

CREATE DYNAMIC TABLE bike_kinds TARGET_LAG = '20 seconds' WAREHOUSE = compute_wh AS
SELECT bike_kind, COUNT(*) AS rides, SUM(fare) AS revenue FROM ride_facts GROUP BY bike_kind;

ALTER DYNAMIC TABLE ride_facts SET DATA_METRIC_SCHEDULE = 'TRIGGER_ON_CHANGES';

ALTER DYNAMIC TABLE ride_facts ADD DATA METRIC FUNCTION SNOWFLAKE.CORE.NULL_COUNT ON (fare)
  EXPECTATION every_ride_has_a_fare (VALUE = 0);

ALTER DYNAMIC TABLE ride_facts ADD DATA METRIC FUNCTION SNOWFLAKE.CORE.MAX ON (seconds)
  EXPECTATION back_within_half_an_hour (VALUE <= 1800);

UPDATE docks SET slots = 0 WHERE station_id = 7;

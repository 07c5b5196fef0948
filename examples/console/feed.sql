-- Fifty more rides and a posting.

INSERT INTO raw_rides
SELECT ride_id + 50, DATEADD(second, 350, started_at), report
FROM raw_rides
WHERE ride_id > (SELECT MAX(ride_id) - 50 FROM raw_rides);

INSERT INTO ledger.postings
SELECT MAX(id) + 1, CURRENT_DATE(), 'Fares', 12.50 FROM ledger.postings;

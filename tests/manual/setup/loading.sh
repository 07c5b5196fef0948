mkdir exports reports
printf 'id,amount\n1,9.50\n' > january.csv
printf 'id,amount\n2,7.25\n' | gzip > february.csv.gz
printf 'id,amount\n3,1.00\n' > exports/orders_march.csv
echo '{"kind": "click"}' > events.jsonl
firn sql -c "CREATE TABLE revenue AS SELECT 1 AS total"

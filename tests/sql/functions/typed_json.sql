-- JSON in which dates, times and binary values keep their types.
select to_typed_json({'d': '2025-03-01'::date, 'b': 'ff'::binary, 's': '2025-03-01', 'n': 1.5});
--> {"b":B"FF","d":D"2025-03-01","n":1.5,"s":"2025-03-01"}
select typeof(v[0]), typeof(v[1]), v[0]::date + 1
  from (select parse_typed_json(' [ D"2025-03-01", "D" ] ') as v);
--> DATE | VARCHAR | 2025-03-02
select parse_typed_json(null), to_typed_json(null);
--> NULL | NULL
select parse_typed_json('[D"someday"]');
--! Date 'someday' is not recognized
select parse_typed_json('X"1"');
--! Error parsing JSON
select parse_json('D"2025-03-01"');
--! Error parsing JSON

select 2.5::int, -2.5::int, 2.5::float::int, '1.005'::number(5,2), ' 1e2 '::int, true::int, 0.5::number(2,2)::varchar;
--> 3 | -3 | 3 | 1.01 | 100 | 1 | 0.50
select 1000::number(3);
--! Numeric value '1000' is out of range for NUMBER\(3,0\)
select ''::int;
--! Numeric value '' is not recognized
select 'inf'::float::int;
--! out of range
select 2::float::varchar, (0.1::float + 0.2)::varchar, 1e300::float::varchar, 'NaN'::float::varchar, '-inf'::float::varchar;
--> 2 | 0.3 | 1e+300 | NaN | -inf
select 'yes'::boolean, 'Off'::boolean, 0.1::boolean, 0::boolean, to_boolean('t'), try_to_boolean('maybe'), true::varchar;
--> TRUE | FALSE | TRUE | FALSE | TRUE | NULL | true
select 'maybe'::boolean;
--! Boolean value 'maybe' is not recognized
select 'héé'::varchar(3), try_cast('abcd' as varchar(3)), try_cast('x' as int), try_cast('1000' as number(3)), try_cast('7' as int);
--> héé | NULL | NULL | NULL | 7
select current_date::int;
--! Cannot convert DATE to NUMBER

-- The same casts on columns, which are not folded.
select try_to_number(column1, 5, 1), try_to_double(column1), try_to_date(column1), try_to_time(column1)
  from values ('12.25'), ('2024-02-29'), ('2025-02-29'), ('1:02 PM'), (null);
--> 12.3 | 12.25 | NULL | NULL
--> NULL | NULL | 2024-02-29 | NULL
--> NULL | NULL | NULL | NULL
--> NULL | NULL | NULL | 13:02:00
--> NULL | NULL | NULL | NULL
select column1::number(4,1), column1::float, column1::varchar, column1::variant from values (-0.25), (10.50);
--> -0.3 | -0.25 | -0.25 | -0.25
--> 10.5 | 10.5 | 10.50 | 10.5

select to_number('12.6'), to_decimal('$1,234.56', '$9,999.99', 10, 2), to_number('ff', 'XX'), try_to_decimal('1,2', 5, 0), to_double('12-', '99MI');
--> 13 | 1234.56 | 255 | NULL | -12
select to_number('12345', '999');
--! Can't parse '12345' as number with format '999'
select '<' || to_char(1234.5, '$9,999.00') || '>', '<' || to_char(-7, '9999') || '>', to_char(7, 'FM000'), '<' || to_char(512, '99') || '>', to_char(0.256, 'FM990.0%');
--> < $1,234.50> | <   -7> | 007 | < ##> | 25.6%
select '<' || to_char(-0.5, '990.99MI') || '>', to_char(255, 'XX'), to_char(1.50::number(5,2), 'TM9'), to_char(3, 'S9'), to_char(1, null);
--> <  0.5 -> | FF | 1.50 | +3 | NULL
select to_char(-2, '0XXX'), to_char(-26, 'S0x'), to_char(-3, 'MI99'), to_char(0.5, 'TM9%'), try_to_number('7', '000'), (2::float / 3)::varchar, (200::float / 3)::varchar;
--> FFFE | -1a | - 3 | 50% | NULL | 0.6666666667 | 66.666666667
select to_char('2005-03-04 05:06:07.5'::timestamp, 'D/MO/Y H:MI:S.FF "and" days'), to_date('4.3.2025', 'D.MO.YYYY'), try_to_date('2025/03/04');
--> 4/3/5 5:06:7.500000000 and days | 2025-03-04 | NULL
select to_char(1, 'nonsense');
--! number format 'nonsense'

select '15-Mar-2025'::date, '3/4/2025 01:02:03'::timestamp, '2025-03-04T05'::timestamp, 'Tue, 04 Mar 2025 17:06:07 +0200'::timestamp_tz;
--> 2025-03-15 | 2025-03-04 01:02:03.000 | 2025-03-04 05:00:00.000 | 2025-03-04 17:06:07.000 +0200
select '9999-12-31 23:59:59.999999999'::timestamp, '0001-01-01'::date, '2025-03-04 05:06:07.987Z'::timestamp(1), '2025-03-04 23:00 -08:00'::date;
--> 9999-12-31 23:59:59.999999999 | 0001-01-01 | 2025-03-04 05:06:07.900 | 2025-03-04
select '2025-13-01'::date;
--! Date '2025-13-01' is not recognized
select '2025-01-01 25:00'::timestamp;
--! Timestamp '2025-01-01 25:00' is not recognized
select to_timestamp('1700000000'), to_timestamp('1700000000123'), to_timestamp(1700000000123, 3), to_timestamp(-0.5), date(1700000000);
--> 2023-11-14 22:13:20.000 | 2023-11-14 22:13:20.123 | 2023-11-14 22:13:20.123 | 1969-12-31 23:59:59.500 | 2023-11-14
select to_date('04.03.25', 'DD.MM.YY'), to_time('12:30 am', 'HH12:MI AM'), to_timestamp_tz('20250304 10 +05:30', 'YYYYMMDD HH24 TZH:TZM'), try_to_timestamp('x', 'YYYY');
--> 2025-03-04 | 00:30:00 | 2025-03-04 10:00:00.000 +0530 | NULL
select to_date('2025/03/04', 'YYYY-MM-DD');
--! Can't parse '2025/03/04' as date with format 'YYYY-MM-DD'
select to_char('2025-03-04 15:06:07.123456'::timestamp, 'DY, DD MMMM YYYY "at" HH12:MI:SS.FF2 PM'), to_varchar('2025-03-04'::date, 'mon yy'), '2025-03-04'::timestamp::varchar;
--> Tue, 04 March 2025 at 03:06:07.12 PM | Mar 25 | 2025-03-04 00:00:00.000
select to_timestamp_ltz(0), try_to_timestamp_ltz('2025-01-01 00:00 +01:00'), try_to_timestamp_tz('soon');
--> 1970-01-01 00:00:00.000 +0000 | 2024-12-31 23:00:00.000 +0000 | NULL
select to_binary('4869'), to_char(to_binary('Hi', 'utf-8'), 'base64'), to_char(to_binary('SGk=', 'base64'), 'utf-8'), try_to_binary('xyz');
--> 4869 | SGk= | Hi | NULL
select to_char(to_binary('FF'), 'utf-8');
--! not valid UTF-8
select to_json(to_variant('a')), to_json(to_array(1)), to_json(to_array(parse_json('[1]'))), to_json(to_object(parse_json('{}'))), to_array(null);
--> "a" | [1] | [1] | {} | NULL
select to_object(parse_json('1'));
--! Failed to cast variant value 1 to OBJECT

select trim(to_char(1234.5, '9.99EEEE')), trim(to_char(-0.00999, '9.0ee')), trim(to_char(0, '0.0EEE')), trim(to_char(1e300::float, '99.0EEEEE')), to_char(null, '9EE');
--> 1.23E+03 | -1.0e-2 | 0.0E+0 | 10.0E+299 | NULL
select to_number('1.5E+3', '9.9EEEE'), try_to_number('1.5', '9.9EEEE'), to_number('$12', '999|$999'), to_number('12', '999|$999'), try_to_number('x', '9|99'), system$typeof(1.5);
--> 1500 | NULL | 12 | 12 | NULL | NUMBER(2,1)

-- A model with an exponent and no digits has room for no mantissa.
select to_char(99999999999999999999999999999999999999, '.EE');
--> .E39

-- A half rounds away from zero, also in a FLOAT with more digits than it can scale.
select f::number(38,2), (-f)::number(38,2) from (select 100000000000000.125::float as f);
--> 100000000000000.13 | -100000000000000.13

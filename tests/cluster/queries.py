"""What the tests compute on Trino and, for comparison, on local tables with the same rows."""

# Each is a dynamic table over t1 and t2 (k INT, i INT, n NUMBER(8,2), f FLOAT, s VARCHAR, d DATE).
CORE = {
    "filtered": "SELECT k, n * 2 AS twice, s || '!' AS text, f FROM t1 WHERE i > 0 OR s IS NULL",
    "joined": "SELECT a.k, a.s, b.n FROM t1 a JOIN t2 b ON a.k = b.k AND a.i <> b.i",
    "padded": "SELECT a.k, a.i, b.d FROM t1 a LEFT JOIN t2 b ON a.k = b.k AND b.i > 0",
    "totals": "SELECT k, s, COUNT(*) c, SUM(n) n, MIN(d) d, MAX(f) f FROM t1 GROUP BY k, s",
    "averages": """SELECT b.s, AVG(a.n) AS mean FROM t1 a JOIN t2 b USING (k)
                   GROUP BY b.s HAVING COUNT(*) > 1""",
    "newest": """SELECT * FROM t1
                 QUALIFY ROW_NUMBER() OVER (PARTITION BY k ORDER BY d DESC, i, n, f, s) = 1""",
    "layered": "SELECT COUNT(*) AS groups, SUM(c) AS c, MAX(n) AS most FROM totals",
}

# For longer runs.
MORE = {
    "both_sides": "SELECT a.k, a.n, b.k AS other, b.s FROM t1 a FULL JOIN t2 b ON a.i = b.k",
    "right_side": "SELECT a.n, b.k, b.s FROM t1 a RIGHT JOIN t2 b ON a.s = b.s AND a.f = b.f",
    "itself": "SELECT a.k, b.s FROM t1 a JOIN t1 b ON EQUAL_NULL(a.i, b.k) JOIN t2 c ON c.d = b.d",
    "unequal": "SELECT a.k, b.i FROM t1 a LEFT JOIN t2 b ON a.i > b.i + 4",
    "present": """SELECT k, s FROM t1 a
                  WHERE EXISTS (SELECT 1 FROM t2 b WHERE b.k = a.k AND b.n > a.n)""",
    "absent": "SELECT k, i FROM t1 WHERE i NOT IN (SELECT k FROM t2 WHERE k IS NOT NULL)",
    "looked_up": "SELECT k, (SELECT MAX(n) FROM t2 b WHERE b.s = a.s) AS most FROM t1 a",
    "united": "SELECT k, s FROM t1 UNION SELECT i, s FROM t2 UNION ALL SELECT 9, 'always'",
    "excepted": "SELECT k, d FROM t1 EXCEPT SELECT k, d FROM t2",
    "distincts": """SELECT d, COUNT(DISTINCT k) AS keys, SUM(f) AS f,
                    LISTAGG(s, ',') WITHIN GROUP (ORDER BY s) AS texts FROM t1 GROUP BY d""",
    "rolled_up": "SELECT k, s, SUM(i) AS i FROM t2 GROUP BY ROLLUP (k, s)",
    "running": """SELECT k, d, SUM(n) OVER (PARTITION BY k ORDER BY d) AS so_far,
                  RANK() OVER (PARTITION BY s ORDER BY i) AS place FROM t1""",
    "first_few": "SELECT k, n FROM t2 ORDER BY n DESC NULLS LAST, k LIMIT 3",
    "recent": "SELECT k, COUNT(*) AS c FROM t1 WHERE d >= CURRENT_DATE - 1 GROUP BY k",
    "aged": "SELECT k, DATEDIFF(day, d, CURRENT_DATE) AS age FROM t2",
    "counted": "SELECT COUNT(*) AS c FROM t1 WHERE EXISTS (SELECT 1 FROM t2 LIMIT 1)",
}

EDGE_COLUMNS = """id INT, i INT, n NUMBER(12,3), big NUMBER(38,10), f FLOAT, s VARCHAR,
    digits VARCHAR, b BOOLEAN, x BINARY, d DATE, t TIME(6),
    ntz TIMESTAMP_NTZ(6), ltz TIMESTAMP_LTZ(6)"""

# The timestamps lie around the changes of the clocks in Los Angeles.
EDGE_ROWS = r"""
    (1, 7, 2.5, 0.0000000005, 2.5, ' Straße ', ' 12.50 ', TRUE, 'FF00', '2024-01-31',
     '23:59:59.999999', '2025-03-09 02:30:00', '2025-11-02 08:30:00.123456 +00:00'),
    (2, -3, -2.555, -123456789012345.6789012345, -0.49999999999999994, 'a,b,,é😀', '1e2', FALSE, '',
     '1969-12-28', '00:00:00', '2025-11-02 01:30:00.999999', '2025-11-02 09:30:00 +00:00'),
    (3, 0, 0, 0, 'NaN', '', 'x', NULL, NULL, '2021-01-03', NULL, '1969-12-31 23:59:59.5',
     '2025-03-08 10:30:00 +00:00'),
    (4, 2, 999999.995, 1, 1.005, 'it''s\n\\%_', '-.5', TRUE, '27', '1500-02-28', '12:00:00.5',
     '9998-12-31 23:59:59.999999', '1969-12-31 23:59:59.999999 +00:00'),
    (5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)"""

EXPRESSIONS = r"""
    i; n; big; f; s; b; x; d; t; ntz; ltz
    n + i; n - big; n * n; big * n; -n; ABS(n); SIGN(n); SIGN(f); n / 7; i / 3; DIV0(n, i); n % 2
    DIV0(big, n); i % 4; ROUND(n); ROUND(n, 2); TRUNC(n, 1); FLOOR(n); CEIL(n); f + 1; f * n
    f / 3; f % 2; ROUND(f); ROUND(f, 2); FLOOR(f); CEIL(f); TRUNC(f, 1); SQRT(ABS(f))
    f = f; f <> 2.5; f > 1; f <= 1; 1 < f; f >= f; f IN (2.5, 'NaN'::FLOAT); i IN (7, NULL)
    n::NUMBER(10,1); n::INT; big::FLOAT; n::VARCHAR; big::VARCHAR; b::VARCHAR; b::INT; i::BOOLEAN
    NULLIF(f, 'NaN')::NUMBER(10,2); TRY_TO_NUMBER(digits, 10, 1); TRY_CAST(s AS VARCHAR(8))
    COALESCE(i, n); NULLIF(i, 7); IFF(b, n, i); DECODE(i, 7, 'a', NULL, 'b'); GREATEST(i, n)
    LEAST_IGNORE_NULLS(i, 1); b AND i > 0; NOT b OR n IS NULL; EQUAL_NULL(s, digits); s < digits
    UPPER(s); LOWER(s); LENGTH(s); OCTET_LENGTH(s); TRIM(s); LTRIM(s, ' a,'); RTRIM(s, '')
    s || i; SUBSTR(s, i); SUBSTR(s, i, 2); SUBSTR(s, -20, 2); LEFT(s, i); RIGHT(s, i); REVERSE(s)
    REPLACE(s, ',', '--'); REPLACE(s, '', 'x'); LPAD(s, i, '*-'); RPAD(s, 12); MD5(s)
    CONTAINS(s, ''); STARTSWITH(s, 'a'); ENDSWITH(s, '😀'); POSITION('é' IN s); CHARINDEX('', s)
    SPLIT_PART(s, ',', i); s LIKE '%,__'; s LIKE 'it%\\%'; s ILIKE '%STRA%'
    s LIKE '%!%!_' ESCAPE '!'
    d + i; DATEADD(month, 1, d); DATEADD(year, -1, ntz); DATEADD(hour, i, d); DATEADD(day, 1, ltz)
    DATEADD(minute, 45, ltz); DATE_TRUNC(week, d); DATE_TRUNC(quarter, ntz); DATE_TRUNC(day, ltz)
    DATE_TRUNC(hour, ltz); DATE_TRUNC(second, ntz); LAST_DAY(d); DATEDIFF(month, d, ntz)
    DATEDIFF(week, d, '2025-01-06'::DATE); DATEDIFF(hour, d, ntz); DATEDIFF(day, ltz, ntz::DATE)
    YEAR(d); QUARTER(d); MONTH(ltz); WEEK(d); DAY(ltz); HOUR(ltz); MINUTE(ntz); SECOND(ntz)
    DAYOFWEEK(d); DAYOFWEEKISO(d); DAYOFYEAR(d); YEAROFWEEK(d); ntz::DATE; ltz::DATE
    ltz::TIMESTAMP_NTZ; ntz::TIMESTAMP_LTZ; d::TIMESTAMP_LTZ; ntz::TIMESTAMP_NTZ(3); d::VARCHAR
    ntz::VARCHAR; TO_CHAR(ltz, 'YYYY-MM-DD HH24:MI'); ltz > ntz; t > '12:00:00'
    CONVERT_TIMEZONE('UTC', 'Asia/Kolkata', ntz); d > TO_DATE('01.02.2020', 'DD.MM.YYYY')
    MAX(f) OVER (); MIN(f) OVER (); AVG(n) OVER (ORDER BY id ROWS 1 PRECEDING)
    COUNT(s) OVER (ORDER BY i RANGE BETWEEN 2 PRECEDING AND CURRENT ROW)
    NTILE(2) OVER (ORDER BY id)
    LAG(s, 1, 'none') OVER (ORDER BY id); LAST_VALUE(b) IGNORE NULLS OVER (ORDER BY id)
    DENSE_RANK() OVER (ORDER BY f DESC); CUME_DIST() OVER (ORDER BY b)
    (SELECT MAX_BY(s, n) FROM edges); (SELECT COUNT_IF(b) FROM edges)
    (SELECT LISTAGG(DISTINCT b::VARCHAR, '|') WITHIN GROUP (ORDER BY b::VARCHAR) FROM edges)
"""


def nested(pattern: str, innermost: str, depth: int) -> str:
    return innermost if depth == 0 else pattern.format(nested(pattern, innermost, depth - 1))


# Trino's forms of these name an operand more than once.
EXPRESSIONS += "; ".join(
    [
        "    " + nested("REPLACE({}, 'a', 'ba')", "s", 30),
        nested("ROUND({} / 0.9::FLOAT, 3)", "f", 8),
        "IFF(i = 0, NULL, " + nested("({} / i)::NUMBER(12,3)", "n", 10) + ")",
    ]
)

"""Past a limit comes a refusal that names it, and below it an answer, with little memory and time.

A process that goes over a cap dies or reports a lack of memory, and either fails the test.
"""

import contextlib
import re
import resource
import tempfile
import unittest
from collections.abc import Callable, Iterator
from pathlib import Path

from firn_driver import FirnSession, StatementFailed
from firn_server import FirnServer

MORE_MEMORY = 4 << 30
MORE_SECONDS = 60  # of processor time for a statement, enough for a build without optimisation
SMALL_STACK = 256 << 10

TERMS = "too large .* the limit is 250,000 terms"
OPERATORS = "too large .* the limit is 25,000 operators"
STEPS = "too large .* the limit is 4,000,000 steps"
LEVELS = "nested too deeply: the limit is 600 levels"
CHAIN = "nested too deeply: the limit is 1,000 operators or joins"
DEPTH = "too deeply .* the limit is 2,000 levels"
JOINED = "too large .* the limit is 256 tables and subqueries in one inner join"
COLUMNS = "the limit is 16,384 columns"


def nest(pattern: str, depth: int, core: str) -> str:
    """`pattern` within itself, at its @."""
    before, after = pattern.split("@")
    return before * depth + core + after * depth


def series(pattern: str, count: int, separator: str = ", ") -> str:
    """With # counting from 1, and ^ from 0."""
    parts = (pattern.replace("#", str(n + 1)).replace("^", str(n)) for n in range(count))
    return separator.join(parts)


def doubled(first: str, step: str = "select * from c^ union all select * from c^") -> str:
    return f"with c0 as ({first}), {series(f'c# as ({step})', 40)} select 1 from c40"


SETUP = [
    "create table t as select 1::int a, true b, 'x' s, [1] v",
    "create function twice(x float) returns float as 'x + x'",
    f"create function deep(x float) returns float as '{nest('abs(@)', 500, 'x')}'",
]

REFUSED = [
    (LEVELS, "select " + nest("(@)", 100_000, "1")),
    (LEVELS, "select " + nest("[@]", 100_000, "1")),
    (LEVELS, "select " + nest("not @", 100_000, "true")),
    (LEVELS, nest("select * from (@)", 10_000, "select 1")),
    (LEVELS, nest("begin @ end;", 10_000, "return 1;")),
    (CHAIN, "select " + series("1", 100_000, " + ")),
    (CHAIN, "select 1 from " + series("t t#", 10_000)),
    (JOINED, "select 1 from " + series("t t#", 257)),
    (JOINED, f"select count(*) from (select {series('(select a + # from t)', 256)} from t)"),
    (COLUMNS, "select " + series("a c#", 20_000) + " from t"),
    (COLUMNS, f"create table wide ({series('c# int', 20_000)})"),
    (COLUMNS, doubled("select 1", "select *, * from c^")),
    (TERMS, "select a from t where " + series("a = #", 100_000, " or ")),
    (TERMS, f"select a::float x0, {series('x^ + x^ x#', 40)} from t"),
    (TERMS, f"select '{'x' * 1_000_000}' x0, {series('least(x^, x^) x#', 15)}"),
    (STEPS, f"select {nest('twice(@)', 40, 'a')} from t"),
    (TERMS, f"select {nest('(@ between false and true)', 40, 'b')} from t"),
    (TERMS, f"select {nest('((@, 1) in ((true, 1), (false, 1)))', 40, 'b')} from t"),
    (OPERATORS, f"select {nest('((@, 1) in (select true, 1))', 40, 'b')} from t"),
    (TERMS, doubled(f"select '{'x' * 1_000_000}'")),
    (OPERATORS, doubled("select a from t")),
    (TERMS, nest("select a from (@) group by cube(a, -a, a + 1, a + 2)", 20, "select 1 a")),
    ("too large .* the limit is", series("select #", 100_000, " union all ")),
    (DEPTH, f"select {nest('deep(@)', 100, 'a')} from t"),
    ("JSON: document is nested too deeply", f"select parse_json('{nest('[@]', 100_000, '')}')"),
    ("JSON: document is nested too deeply", f"select parse_json('{nest('[@]', 1001, '')}')"),
    ("invalid identifier", f"select {'a' * 200_000}b from (select 1 {'a' * 200_000})"),
]

ANSWERED = [
    ("1", "select " + nest("(@)", 590, "1")),
    ("1", f"select {nest('iff(b, @, 0)', 590, 'a')} from t"),
    ("191", nest("select a + 1 a from (@)", 190, "select a from t")),
    ("1", f"select count(*) from t where a in ({series('#', 100_000)})"),
    ("1", "select count(*) from t where " + series("a = #", 20_000, " or ")),
    ("1", "select count(*) from t where " + series("a = # and s <> '#'", 5000, " or ")),
    ("1", "select count(*) from t where " + series("not (a = # and s = '#')", 5000, " and ")),
    ("990", f"select {series('a', 990, ' + ')} from t"),
    ("1", f"select count(*) from t t0 {series('join t t# on t#.a = t^.a', 255, ' ')}"),
    ("1", f"select count(*) from t t0 {series('left join t t# on t#.a = t0.a', 260, ' ')}"),
    ("600", f"select count(*) from ({series('select #', 600, ' union all ')})"),
    ("2", f"select {nest('transform(@, x -> x)', 30, '[2]')}[0]::int"),
    ("1", f"select array_size({nest('transform(v, x -> @)', 12, 'x')}) from t"),
    ("2000", f"select length(to_json(parse_json('{nest('[@]', 1000, '')}')))"),
]


@contextlib.contextmanager
def small_stacks() -> Iterator[None]:
    """For the processes that start meanwhile, as on systems whose threads get little."""
    before = resource.getrlimit(resource.RLIMIT_STACK)
    resource.setrlimit(resource.RLIMIT_STACK, (SMALL_STACK, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_STACK, before)


def cap(pid: int) -> None:
    """Allows the process only so much more than it has used."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    seconds, memory = (int(fields[11]) + int(fields[12])) // 100, int(fields[20])
    for kind, most in [
        (resource.RLIMIT_CPU, seconds + MORE_SECONDS),
        (resource.RLIMIT_AS, memory + MORE_MEMORY),
    ]:
        resource.prlimit(pid, kind, (most, resource.prlimit(pid, kind)[1]))


class LimitsTest(unittest.TestCase):
    def setUp(self) -> None:
        self.data = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def command_line(self) -> Callable[[str], str]:
        with small_stacks():
            session = self.enterContext(FirnSession(self.data, patience=600))

        def ask(sql: str) -> str:
            cap(session.process.pid)
            return session.execute(sql).lines()[0]

        session.execute("select 1")
        return ask

    def server(self) -> Callable[[str], str]:
        with small_stacks():
            server = self.enterContext(FirnServer(self.data))
        client = self.enterContext(server.connect())

        def ask(sql: str) -> str:
            cap(server.process.pid)
            return str(client.value(sql))

        return ask

    def assert_refused(self, ask: Callable[[str], str], pattern: str, sql: str) -> None:
        with self.subTest(sql[:70]):
            with self.assertRaises(StatementFailed) as caught:
                ask(sql)
            self.assertTrue(re.search(pattern, str(caught.exception)), str(caught.exception)[:300])

    def check_statements(self, ask: Callable[[str], str]) -> None:
        for sql in SETUP:
            ask(sql)
        for pattern, sql in REFUSED:
            self.assert_refused(ask, pattern, sql)
        for expected, sql in ANSWERED:
            with self.subTest(sql[:70]):
                self.assertEqual(ask(sql), expected)

    def test_statements_on_the_command_line(self) -> None:
        self.check_statements(self.command_line())

    def test_statements_on_a_server(self) -> None:
        self.check_statements(self.server())

    def test_length(self) -> None:
        ask = self.command_line()
        self.assert_refused(ask, "too long: the limit is 64 MiB", f"select '{'x' * (64 << 20)}'")
        self.assert_refused(ask, "the limit is 5,000,000 tokens", "select 1" + ",1" * 2_500_000)
        self.assertEqual(ask("select 1"), "1")

    def test_depth_of_views(self) -> None:
        """The chain is made in short pieces, which are then joined from the top down."""
        ask = self.server()
        for n in range(501):
            ask(f"create view v{n} as select " + (f"* from v{n - 1}" if n % 25 else "1 a"))
        for n in range(500, 0, -25):
            ask(f"create or replace view v{n} as select * from v{n - 1}")
        self.assertEqual(ask("select a from v499"), "1")
        too_deep = "V500: views and functions are nested too deeply: the limit is 500 levels"
        self.assert_refused(ask, too_deep, "select a from v500")

    def test_views_that_double(self) -> None:
        ask = self.command_line()
        ask("create view v0 as select 1 a")
        with self.assertRaisesRegex(StatementFailed, OPERATORS):
            for n in range(40):
                ask(f"create view v{n + 1} as select a from v{n} union all select a from v{n}")
        self.assertEqual(ask("select count(*) from v5"), "32")

    def test_dynamic_tables_that_part_and_meet_again(self) -> None:
        ask = self.command_line()
        options = "target_lag = downstream warehouse = compute_wh initialize = on_schedule"
        ask("create table a0 (_fivetran_deleted boolean)")
        ask("create table b0 like a0")
        for n in range(30):
            query = f"select * from a{n} union all select * from b{n}"
            ask(f"create dynamic table a{n + 1} {options} as {query}")
            status = ask(f"create dynamic table b{n + 1} {options} as {query}")
        self.assertIn("no filter tests _FIVETRAN_DELETED of MAIN.PUBLIC.A0", status)

    def test_deep_expressions_mean_what_shallow_ones_do(self) -> None:
        ask = self.command_line()
        ask("create table t as select * from values (0, 'x'), (4, '7'), (null, null) v (a, s)")

        def deep(core: str) -> str:
            return core + " + 1 - 1" * 40

        for value, expected in [
            (deep("a"), "0,4,-"),
            (deep(f"iff(a = 0, 9, {deep('s::int')})"), "9,7,-"),
            (deep(f"coalesce(try_to_number(s), {deep('a')})"), "0,7,-"),
            (deep("(select max(u.a) from t u where u.a < t.a)"), "-,0,-"),
            (f"(select max({deep('u.a + t.a')}) from t u)", "4,8,-"),
            (f"sum({deep('a')}) over (order by {deep('a')})", "0,4,4"),
            (f"transform([1], x -> {deep('x::int + a')})[0]::int", "1,5,-"),
        ]:
            with self.subTest(value[:40]):
                listed = "listagg(coalesce(x::varchar, '-'), ',') within group (order by a)"
                query = f"select {listed} from (select a, {value} x from t)"
                self.assertEqual(ask(query), expected)
        self.assertEqual(ask(f"select count(distinct {deep('mod(random(), 1e15)')}) from t"), "3")
        self.assert_refused(ask, "'x' is not recognized", f"select {deep('s::int')} from t")
        self.assertEqual(ask(f"delete from t where {deep('a')} = 4"), "1")

    def test_long_conditions_mean_what_short_ones_do(self) -> None:
        ask = self.command_line()
        ask("create table t as select * from values (1, 2), (300, 301), (5, 5), (null, 9) v (a, b)")
        pairs = series("(t.a = # and t.b = # + 1)", 300, " or ")
        keyed = series("(t.a = u.a and u.b = # + 1)", 300, " or ")
        guarded = series("(b <> 5 and a / (b - 5) > #)", 300, " or ")
        chain = series("join t t# on t#.b = t.b", 70, " ")
        for rows, expected in [
            (f"t where {guarded}", "301"),
            (f"t where not ({guarded})", "2,5"),
            (f"t {chain} join t u on u.a / (u.b - 5) = t.a where u.b <> 5 and u.a * u.b > 0", ""),
            (f"t where {pairs}", "2,301"),
            (f"t where not ({pairs})", "5"),
            (f"t where ({pairs}) is null", "9"),
            ("t where " + series("not (a = # and b = # + 1)", 300, " and "), "5"),
            (f"t join t u on {keyed}", "2,5,301"),
            (f"t left join t u on {keyed} where u.a is null", "9"),
            (f"t {chain} join t u on u.a = t.a", "2,5,301"),
            (f"t, {series('t t#', 70)} where {series('t#.a = t.a', 70, ' and ')}", "2,5,301"),
        ]:
            with self.subTest(rows[:30] + rows[-20:]):
                listed = "listagg(t.b, ',') within group (order by t.b)"
                self.assertEqual(ask(f"select {listed} from {rows}"), expected)

    def test_wide_joins_mean_what_narrow_ones_do(self) -> None:
        ask = self.command_line()
        ask("create table t as select * from values (1, 2), (300, 301), (5, 5), (null, 9) v (a, b)")
        tables, keys = series("t t#", 100), series("t#.a = t.a", 100, " and ")
        inner = series("join t t# on t#.a = t.a", 100, " ")
        left = series("left join t t# on t#.a = t.a and t#.b > 2", 100, " ")
        full = series("full join t t# on t#.b = t.b", 100, " ")
        for rows, expected in [
            (f"{tables}, t where {keys}", "2,5,301"),
            (f"t u, {tables}, t where {keys} and u.b < t7.b and t99.a > 1", "5,301,301,301"),
            (f"t {inner} where t3.a > 1 and t100.b - t1.a = 1", "301"),
            (f"t join t u on u.a + t.a = 2 {inner} join t v on v.a = 4 / (5 - u.b) * 0 + 1", "2"),
            (f"t {left}", "2,5,9,301"),
            (f"t {left} where t1.a is null and t100.a is null", "2,9"),
            (f"t {full} where t50.a is null", "9"),
            (f"t {inner} right join t u on u.a = t1.b where u.b < 9", "5"),
            (f"t where exists (select 1 from {tables} where {keys} and t80.b > 2)", "5,301"),
            (f"(select t.b from t {inner} order by t2.b desc limit 2) t", "5,301"),
        ]:
            with self.subTest(rows[:30] + rows[-30:]):
                listed = "listagg(t.b, ',') within group (order by t.b)"
                self.assertEqual(ask(f"select {listed} from {rows}"), expected)
        self.assertEqual(ask(f"select t.b from t {inner} order by t70.b desc limit 1"), "301")

    def test_long_lists_mean_what_short_ones_do(self) -> None:
        ask = self.command_line()
        ask("create table t as select * from values (1, 'k1'), (5000, 'x'), (null, null) v (a, s)")
        numbers, texts = series("#", 1000), series("'k#'", 1000)
        for condition, expected in [
            (f"a in ({numbers})", "1"),
            (f"a not in ({numbers})", "5000"),
            (f"a not in ({numbers}, null)", ""),
            (f"a in ({numbers}, null, 5000.0) and s <> 'k1'", "5000"),
            (f"a / 2 in ({numbers}, 0.5)", "1"),
            (f"upper(s) = 'X' or s in ({texts})", "1,5000"),
            (f"not ({series('a = #', 1000, ' or ')})", "5000"),
            (f"{series('a = #', 1000, ' or ')} or a > 9", "1,5000"),
            (f"exists (select 1 from t u where u.a = t.a and t.s in ({texts}))", "1"),
        ]:
            with self.subTest(condition[:20] + condition[-20:]):
                listed = "listagg(a, ',') within group (order by a)"
                self.assertEqual(ask(f"select {listed} from t where {condition}"), expected)
        self.assertEqual(ask(f"delete from t where a not in ({numbers})"), "1")

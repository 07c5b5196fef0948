"""Drives the server with snowflake-connector-python. `make test-clients` runs it."""

import gzip
import os
import unittest
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from time import sleep
from typing import Any

from firn_server import PASSWORD, STAY_LOCAL, FirnServer, ServerTest, eventually
from manual.pages import driver_example

os.environ.update(STAY_LOCAL)

import pandas  # noqa: E402
import snowflake.connector  # noqa: E402
from cryptography.hazmat.primitives import serialization  # noqa: E402
from cryptography.hazmat.primitives.asymmetric import rsa  # noqa: E402
from snowflake.connector.errors import DatabaseError, Error, ProgrammingError  # noqa: E402
from snowflake.connector.pandas_tools import write_pandas  # noqa: E402

FORMATS = ("ARROW", "JSON")
EAST = timezone(timedelta(hours=5, minutes=30))
WEST = timezone(timedelta(hours=-8))
VALUES: dict[str, list[Any]] = {
    "int": [0, -(2**63), 10**38 - 1],
    "number(3)": [-128, 999],
    "number(10, 2)": [Decimal("-1.50"), Decimal("99999999.99")],
    "number(38, 10)": [Decimal("-1234567890123456789012345678.0123456789"), Decimal("0.1")],
    "float": [1.5, -1e300, 5e-324],
    "varchar": ["", 'it\'s \\ "é" 😀\n\t%s ?'],
    "binary": [b"", b"\x00\xff"],
    "boolean": [True, False],
    "date": [date(1000, 1, 1), date(1969, 12, 31), date(9999, 12, 31)],
    "time": [time(0, 0), time(23, 59, 59, 999999)],
    "time(0)": [time(1, 2, 3)],
    "time(3)": [time(1, 2, 3, 4000)],
    "timestamp_ntz": [
        datetime(1969, 12, 31, 23, 59, 58, 750000),
        datetime(9999, 12, 31, 1, 2, 3),
    ],
    "timestamp_ntz(0)": [datetime(1900, 1, 1, 0, 0, 1)],
    "timestamp_ntz(3)": [datetime(2020, 2, 29, 1, 2, 3, 4000)],
    "timestamp_ntz(7)": [datetime(1960, 2, 29, 1, 2, 3, 4)],
    "timestamp_ntz(8)": [datetime(1960, 2, 29, 1, 2, 3, 4)],
    "timestamp_ltz(2)": [datetime(1960, 6, 1, 1, 2, 3, 450000, timezone.utc)],
    "timestamp_tz(0)": [datetime(1960, 6, 1, 1, 2, 3, 0, EAST)],
    "timestamp_tz(6)": [datetime(1960, 6, 1, 1, 2, 3, 4, EAST)],
    "timestamp_ltz": [datetime(2020, 6, 1, 1, 2, 3, 456789, timezone.utc)],
    "timestamp_tz": [
        datetime(2020, 6, 1, 1, 2, 3, 4, EAST),
        datetime(1960, 1, 1, 0, 0, 0, 0, WEST),
    ],
    "timestamp_tz(3)": [datetime(2020, 6, 1, 1, 2, 3, 4000, WEST)],
}
NUMBERS = "select seq8() n, 'row ' || n s, n / 4 q from table(generator(rowcount => {})) order by n"


class ConnectorTest(ServerTest):
    def setUp(self) -> None:
        self.cursor = self.open().cursor()

    def open(self, server: FirnServer | None = None, **options: Any) -> Any:
        settings = {"user": "admin", "password": PASSWORD, "paramstyle": "qmark", **options}
        connection = snowflake.connector.connect(
            host="127.0.0.1",
            port=(server or self.server).port,
            protocol="http",
            account="firn",
            platform_detection_timeout_seconds=0.0,
            disable_ocsp_checks=True,
            **settings,
        )
        self.addCleanup(connection.close)
        return connection

    def value(self, sql: str, cursor: Any = None) -> Any:
        return (cursor or self.cursor).execute(sql).fetchone()[0]

    def reading(self, form: str, **options: Any) -> Any:
        parameters = {"PYTHON_CONNECTOR_QUERY_RESULT_FORMAT": form}
        return self.open(session_parameters=parameters, **options).cursor()

    def test_the_manuals_example(self) -> None:
        self.cursor.execute("create table revenue as select 7 as total")
        names: dict[str, Any] = {"snowflake": snowflake, "password": PASSWORD}
        exec(driver_example("python", self.server.port), names)
        self.addCleanup(names["connection"].close)
        self.assertEqual(names["frame"].to_dict("list"), {"TOTAL": [7]})

    def test_every_type_both_ways(self) -> None:
        writers = {"?": self.cursor, "%s": self.open(paramstyle="pyformat").cursor()}
        readers = [self.reading(form) for form in FORMATS]
        for kind, values in VALUES.items():
            self.cursor.execute(f"create or replace table typed (i int, v {kind})")
            expected: list[Any] = []
            for mark, writer in writers.items():
                for value in [*values, None]:
                    # With question marks the connector takes every datetime for one without a zone.
                    has_zone = mark == "?" and getattr(value, "tzinfo", None)
                    given = ("TIMESTAMP_TZ", value) if has_zone else value
                    writer.execute(
                        f"insert into typed values ({mark}, {mark})", (len(expected), given)
                    )
                    expected.append(value)
            for form, reader in zip(FORMATS, readers):
                with self.subTest(kind=kind, form=form):
                    read = [v for v, in reader.execute("select v from typed order by i")]
                    self.assertEqual(read, expected)
                    if kind.startswith("timestamp_tz"):
                        self.assertEqual(read[0].utcoffset(), expected[0].utcoffset())

    def test_semi_structured_and_special_values(self) -> None:
        sql = "select parse_json(?), [1], {}, 'inf'::float, 'nan'::float, null"
        for form in FORMATS:
            row = self.reading(form).execute(sql, ['{"a":null}']).fetchone()
            self.assertEqual(
                [str(cell) for cell in row],
                ['{\n  "a": null\n}', "[\n  1\n]", "{}", "inf", "nan", "None"],
            )

    def test_local_time_is_in_the_zone_of_the_session(self) -> None:
        self.cursor.execute("alter session set timezone = 'Asia/Tokyo'")
        self.assertEqual(
            self.value("select 0::timestamp_ltz").isoformat(), "1970-01-01T09:00:00+09:00"
        )

    def test_executemany(self) -> None:
        self.cursor.execute("create table many (k int, v text, d date, p number(9, 2))")
        rows = [
            (k, f"v{k}" if k % 3 else None, date(2020, 1, 1 + k % 28), Decimal(k) / 4)
            for k in range(20_000)
        ]
        self.assertEqual(
            self.cursor.executemany("insert into many values (?, ?, ?, ?)", rows).rowcount,
            len(rows),
        )
        self.assertEqual(self.cursor.execute("select * from many order by k").fetchall(), rows)
        self.assertEqual(
            self.cursor.executemany("delete from many where k = ?", [(1,), (2,), (-1,)]).rowcount, 2
        )
        inlining = self.open(paramstyle="pyformat").cursor()
        self.assertEqual(
            inlining.executemany("insert into many values (%s, %s, %s, %s)", rows[:99]).rowcount, 99
        )

    def test_a_million_rows(self) -> None:
        for form, count in zip(FORMATS, (1_000_000, 100_000)):
            cursor = self.reading(form).execute(NUMBERS.format(count))
            self.assertEqual(cursor.rowcount, count)
            right = sum(
                row[:2] == (n, f"row {n}") and row[2] * 4 == n for n, row in enumerate(cursor)
            )
            self.assertEqual(right, count)

    def test_fetch_pandas_all(self) -> None:
        frame = self.cursor.execute(NUMBERS.format(200_000)).fetch_pandas_all()
        self.assertEqual(frame["N"].tolist(), list(range(200_000)))
        self.assertEqual(frame.iloc[-1].tolist(), [199_999, "row 199999", 49_999.75])
        empty = self.cursor.execute("select 1 a where false").fetch_pandas_all()
        self.assertEqual((list(empty.columns), len(empty)), (["A"], 0))

    def test_every_type_into_pandas(self) -> None:
        cursor = self.open(paramstyle="pyformat").cursor()
        for kind, values in VALUES.items():
            with self.subTest(kind=kind):
                sql = f"select column1::{kind} v from values (%s), (null)"
                first, second = cursor.execute(sql, values[:1]).fetch_pandas_all()["V"]
                self.assertEqual(first, values[0])
                self.assertTrue(pandas.isna(second))

    def test_write_pandas(self) -> None:
        frame = pandas.DataFrame(
            {
                "id": range(3000),
                "a name": [f"n{i}" if i % 7 else None for i in range(3000)],
                "price": [i / 8 for i in range(3000)],
                "flag": [i % 2 == 0 for i in range(3000)],
                "at": pandas.date_range("2020-01-01", periods=3000, freq="h", unit="ns"),
            }
        )
        connection = self.open(paramstyle="pyformat")
        for options, total in [({"auto_create_table": True}, 1), ({}, 2), ({"overwrite": True}, 1)]:
            done = write_pandas(
                connection, frame, "frame", chunk_size=1000, use_logical_type=True, **options
            )
            self.assertEqual(done[:3], (True, 3, 3000))
            self.assertEqual(self.value('select count(*) from "frame"'), total * 3000)
        read = self.cursor.execute('select * from "frame" order by "id"').fetch_pandas_all()
        pandas.testing.assert_frame_equal(read, frame, check_dtype=False)

    def test_put_and_get(self) -> None:
        source = self.folder / "rows of mine.csv"
        source.write_text("1\n")
        put = f"put 'file://{source}' @~/in"
        for _ in range(2):
            self.assertEqual(self.cursor.execute(put).fetchone()[6], "UPLOADED")
        source.write_text("2\n")
        self.assertRaisesRegex(Error, "409", self.cursor.execute, put)
        self.assertEqual(self.value("select $1 from @~/in"), "1")
        self.cursor.execute(put + " overwrite = true")
        (self.folder / "got").mkdir()
        self.cursor.execute(f"get @~/in file://{self.folder}/got")
        self.assertEqual(
            gzip.decompress((self.folder / "got/rows of mine.csv.gz").read_bytes()), b"2\n"
        )

    def test_describe(self) -> None:
        (column,) = self.cursor.describe("select (1 / 0)::number(7, 2) as q")
        self.assertEqual((column.name, column.precision, column.scale), ("Q", 7, 2))

    def test_several_statements(self) -> None:
        self.cursor.execute("select 1; select 'two'", num_statements=2)
        self.assertEqual(
            (self.cursor.fetchall(), self.cursor.nextset().fetchall()), ([(1,)], [("two",)])
        )

    def test_async(self) -> None:
        self.cursor.execute_async(NUMBERS.format(50_000))
        other = self.open().cursor()
        other.get_results_from_sfqid(self.cursor.sfqid)
        self.assertEqual([row[0] for row in other.fetchall()], list(range(50_000)))
        self.cursor.execute_async("select 1 / 0")
        connection, failing = self.cursor.connection, self.cursor.sfqid
        eventually(lambda: connection.is_an_error(connection.get_query_status(failing)))
        self.assertRaisesRegex(
            ProgrammingError, "Division", connection.get_query_status_throw_if_error, failing
        )

    def test_errors_and_time_out(self) -> None:
        self.assertRaisesRegex(
            ProgrammingError, r"002003 \(42S02\)", self.value, "select * from no"
        )
        self.assertRaisesRegex(
            ProgrammingError,
            r"000604 \(57014\)",
            self.cursor.execute,
            "call system$wait(1000)",
            timeout=1,
        )
        self.assertRaisesRegex(DatabaseError, "Incorrect username", self.open, password="wrong")

    def test_transactions(self) -> None:
        self.cursor.execute("create table ledger (a int)")
        manual = self.open(autocommit=False)
        for end, count in [(manual.rollback, 0), (manual.commit, 1), (manual.close, 1)]:
            manual.cursor().execute("insert into ledger values (1)")
            end()
            self.assertEqual(self.value("select count(*) from ledger"), count)

    def test_renewal(self) -> None:
        server = self.enterContext(FirnServer(self.folder / "other", "--token-lifetime", "2"))
        cursor = self.open(server).cursor().execute("set kept = 5")
        sleep(2.1)
        self.assertEqual(self.value("select $kept", cursor), 5)

    def test_key_pair_and_access_token(self) -> None:
        key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
        public = key.public_key().public_bytes(
            serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
        )
        self.cursor.execute(
            f"create user robot rsa_public_key = '{''.join(public.decode().splitlines()[1:-1])}'"
        )
        token = self.cursor.execute("alter user robot add pat for_tests").fetchone()[1]
        for credentials in [
            {"private_key": key, "password": None},
            {"authenticator": "PROGRAMMATIC_ACCESS_TOKEN", "token": token, "password": None},
            {"password": token},
        ]:
            cursor = self.open(None, user="robot", **credentials).cursor()
            self.assertEqual(self.value("select current_user()", cursor), "ROBOT")


if __name__ == "__main__":
    unittest.main()

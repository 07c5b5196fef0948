"""`firn load`, on files as people save them."""

import gzip
import subprocess
import tempfile
import unittest
from pathlib import Path

from firn_driver import FirnSession, run_firn

CLEAN = """id,city,day,amount,paid,zip
1,Köln,2025-01-31,1234.50,true,01067
2,"Rome, IT",2025-02-03,-5.25,false,
"""
ROWS = ["1 | Köln | 2025-01-31 | 1234.50 | TRUE | 01067",
        "2 | Rome, IT | 2025-02-03 | -5.25 | FALSE | NULL"]
GERMAN = """Bericht;;;;;

ID;City;Day;Amount;Paid;ZIP
1;Köln;31.01.2025;1.234,50;TRUE;01067
;;;;;
2;Rome, IT;03.02.2025;5,25-;FALSE;
"""
JSON_LINES = """\
{"id": 1, "city": "Köln", "day": "1/31/2025", "amount": 1234.5, "paid": true, "zip": "01067"}
{"id": 2, "city": "Rome, IT", "day": "2/3/2025", "amount": -5.25, "paid": false}
"""
SAME_TABLE = {
    "clean.csv": CLEAN.encode(),
    "excel.csv": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "mac.csv": CLEAN.replace("\n", "\r").encode(),
    "wide.txt": CLEAN.replace(",", "\t").replace("Rome\t", "Rome,").encode("utf-16"),
    "windows.csv": GERMAN.encode("cp1252"),
    "hint.csv": ("sep=,\n" + CLEAN.replace("\n", ",\n")).encode(),
    "spaced.csv": (CLEAN.replace(",2025", " , 2025").replace("-5.25", "(5.25)") + " \n").encode(),
    "months.csv": CLEAN.replace("2025-01-31", "31-Jan-25")
    .replace("2025-02-03", '"February 3, 2025"').encode(),
    "a[1]*.csv": CLEAN.encode(),
    "packed.gz": gzip.compress(CLEAN.encode()),
    "lines.jsonl": JSON_LINES.encode(),
    "array": ("[" + JSON_LINES.replace("}\n{", "},\n{") + "]").encode("utf-8-sig"),
}


class LoadCommandTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.data = self.folder / "data"

    def write(self, name: str, contents: str | bytes) -> Path:
        path = self.folder / name
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def run_load(self, *args: str | Path) -> subprocess.CompletedProcess[str]:
        return run_firn("load", "--data", self.data, *args)

    def load(self, *args: str | Path) -> str:
        done = self.run_load(*args)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def refuses(self, message: str, *args: str | Path) -> None:
        done = self.run_load(*args)
        self.assertEqual(done.returncode, 1, done.stdout)
        self.assertRegex(done.stderr, message)

    def sql(self, statement: str) -> list[str]:
        with FirnSession(self.data) as firn:
            return firn.execute(statement).lines()

    def test_every_spelling_gives_the_same_table(self) -> None:
        for number, (name, contents) in enumerate(SAME_TABLE.items()):
            with self.subTest(name):
                self.assertIn(
                    "(ID NUMBER(38,0), CITY VARCHAR, DAY DATE, AMOUNT NUMBER(38,2), PAID BOOLEAN, "
                    "ZIP VARCHAR)", self.load(f"t{number}", self.write(name, contents)))
                self.assertEqual(self.sql(f"select * from t{number} order by id"), ROWS)

    def test_what_is_ambiguous_needs_an_option(self) -> None:
        cases: list[tuple[str | bytes, str, list[str], list[str]]] = [
            ("day\n01/02/2025\n", "line 2, column 'day': '01/02/2025'.*--date-order",
             ["--date-order", "dmy"], ["2025-02-01"]),
            ("a;n\nx;1.234\n", "line 2, column 'n': '1.234'.*--decimal-mark",
             ["--decimal-mark", "comma"], ["x | 1234"]),
            ("n\n1\n2\nsoon\n", "line 4, column 'n': 'soon' is not a number.*--null.*--text",
             ["--null", "soon"], ["1", "2", "NULL"]),
            ("Due date\n45672.75\n", "line 2.*--serial-dates", ["--serial-dates", "yes"],
             ["2025-01-15 18:00:00.000"]),
            ("n\n1\n2\n3b\n", "--text 'n'", ["--text", "n"], ["1", "2", "3b"]),
            ("a,n\nx,1\nTotal,1\n", "line 3.*--skip-last 1", ["--skip-last", "1"], ["x | 1"]),
            ("a,b\nx,y\na,b\n", "line 3.*repeats the header", ["--header", "yes"],
             ["a | b", "x | y"]),
            ("x,1\ny,2\n", "line 1.*--header no", ["--header", "no"], ["x | 1", "y | 2"]),
            ("name\nDoe, J\nRoe, R\n", "line 1.*--delimiter", ["--delimiter", "none"],
             ["Doe, J", "Roe, R"]),
            ("city\nМосква\n".encode("cp1251"), "line 2.*--encoding",
             ["--encoding", "windows-1251"], ["Москва"]),
        ]
        for number, (contents, message, flags, rows) in enumerate(cases):
            with self.subTest(message):
                path = self.write("in.csv", contents)
                self.refuses("in.csv, .*" + message, f"t{number}", path)
                self.load(f"t{number}", *flags, path)
                self.assertEqual(self.sql(f"select * from t{number} order by 1"), rows)

    def test_what_is_assumed_is_reported(self) -> None:
        for number, (contents, note) in enumerate([
            ("alice,london\nbob,paris\n", "took line 1 for the header"),
            ("code\n1E5\n2E3\n", "CODE: read values such as 2E3 as numbers"),
            ("born\n31-Jan-65\n", "BORN: read years of two digits"),
            ("at\n2025-01-31 10:00+02:00\n2025-01-31 10:00\n", "AT: some times have an offset"),
        ]):
            self.assertIn(note, self.load(f"t{number}", self.write("in.csv", contents)))

    def test_keys_in_another_letter_case_are_one_column(self) -> None:
        self.load("t", self.write("in.jsonl", '{"id": 1, "Name": "a"}\n{"ID": 2, "name": "b"}\n'))
        self.assertEqual(self.sql("select * from t order by 1"), ["1 | a", "2 | b"])
        both = self.write("both.jsonl", '{"a": 1}\n{"A": 2}\n{"a": 3, "A": 4}\n')
        self.refuses("line 3.*two spellings", "u", both)

    def test_a_failed_load_leaves_nothing(self) -> None:
        good, cut = self.write("good.csv", CLEAN), self.write("cut.csv", CLEAN[:-20])
        self.refuses("cut.csv, line 3: this row has 3 fields", "t", good, cut)
        self.refuses("cannot open", "t", good, self.folder / "missing.csv")
        self.refuses("Excel", "t", self.write("book.xlsx", b"PK\x03\x04rest"))
        self.refuses("is empty", "t", self.write("empty.csv", ""))
        self.assertEqual(self.sql("show tables"), [])
        self.load("t", good)
        finer = self.write("finer.csv", CLEAN.replace("5.25", "5.255"))
        self.refuses(r"line 3, column 'amount': '-5.255' does not fit .*NUMBER\(38,2\)",
                     "t", self.write("copy.csv", CLEAN), finer)
        self.assertEqual(self.sql("select count(*) from t"), ["2"])

    def test_an_existing_table_is_filled_by_name_and_once(self) -> None:
        self.sql("create table t (order_id int, note varchar default 'none', at timestamp_ltz)")
        path = self.write("in.csv", "At,Extra,Order ID\n2025-01-31T10:00:00+02:00,x,n/a\n")
        self.refuses("no column for 'Extra'.*--skip-column", "t", path)
        report = self.load("t", path, "--skip-column", "extra")
        self.assertIn("ORDER_ID: read 1 value such as NA", report)
        self.assertIn("the file has no NOTE", report)
        self.assertIn("skipped", self.load("t", path))
        self.load("t", path, "--skip-column", "2", "--force")
        self.assertEqual(self.sql("select * from t"),
                         ["NULL | none | 2025-01-31 08:00:00.000 +0000"] * 2)

    def test_late_rows_count_as_much_as_early_ones(self) -> None:
        early = "n,code,late\n" + "1,2,\n" * 3000
        self.assertIn("(N NUMBER(38,3), CODE VARCHAR, LATE DATE)",
                      self.load("t", self.write("in.csv", early + "0.125,007,2025-01-31\n")))
        self.assertEqual(self.sql("select sum(n), min(code) from t"), ["3000.125 | 007"])
        self.refuses("line 3002.*--decimal-mark", "t",
                     self.write("late.csv", "n;code\n" + "1;a\n" * 3000 + "1.234;a\n"))

    def test_parquet_json_values_and_standard_input(self) -> None:
        self.sql("copy into @~/t.parquet from (select 1.5 as price, date '2025-01-31' as day) "
                 "file_format = (type = parquet) header = true single = true")
        self.sql(f"get @~ file://{self.folder}")
        self.load("t", self.folder / "t.parquet")
        self.assertEqual(self.sql("select price, day from t"), ["1.5 | 2025-01-31"])
        self.sql("create table whole (price int, day date)")
        self.refuses("without loss", "whole", self.folder / "t.parquet")
        self.sql("create table docs (v variant)")
        done = run_firn("load", "--data", self.data, "docs", "-", stdin=JSON_LINES)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(self.sql("select sum(v:id::int) from docs"), ["3"])

    def test_long_file_of_one_column(self) -> None:
        path = self.folder / "long.json"
        path.write_text("".join(f'{{"a": {n}}}\n' for n in range(270_000)))
        self.load("t", path)
        self.assertEqual(self.sql("select count(*), max(a) from t"), ["270000 | 269999"])

    def test_scripts_run_however_they_were_saved(self) -> None:
        script = "-- größe\nselect length('a\nb') as n, 'Köln' as city;\n"
        for encoding, end in [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-16-be", "\n"),
                              ("cp1252", "\n"), ("utf-8", "\r")]:
            with self.subTest(encoding):
                path = self.write("s.sql", script.replace("\n", end).encode(encoding))
                done = run_firn("sql", "--data", self.data, "--format", "csv", "-f", path)
                self.assertEqual(done.stdout.splitlines(), ["N,CITY", "3,Köln"])

"""The first inputs of each target, and words for it to insert, from the project's own files."""

import ast
import contextlib
import functools
import json
import re
import struct
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from firn_driver import ROOT
from run_sql_tests import read_runs

TESTS = ROOT / "tests"
LONGEST = 1500
WORD = re.compile(r"[ !#-\[\]-~]{1,24}")  # without quotes and backslashes
CREATED = re.compile(r"create\b.{0,40}?\b(?:table|view|function) (\w+)", re.I)


@dataclass(frozen=True)
class Target:
    find_seeds: Callable[[], Iterable[str | bytes]]
    sources: tuple[str, ...]  # under src/; their short strings make the dictionary

    def seeds(self) -> list[bytes]:
        found = (s if isinstance(s, bytes) else encode(s) for s in self.find_seeds())
        return sorted({seed for seed in found if 0 < len(seed) <= LONGEST})

    def dictionary(self) -> str:
        files = [file for pattern in self.sources for file in (ROOT / "src").glob(pattern)]
        words = {word for file in files for word in quoted(file) if WORD.fullmatch(word)}
        return "".join(f'"{word}"\n' for word in sorted(words) if not word.endswith(".h"))


def encode(text: str) -> bytes:
    return text.encode(errors="ignore")


def quoted(file: Path) -> list[str]:
    """The string literals of a C++ file."""
    return re.findall(r'"((?:[^"\\\n]|\\.)*)"', file.read_text())


def literals(*patterns: str) -> Iterator[object]:
    """The constants of Python tests: strings, and the lists and dictionaries of them."""
    for file in (file for pattern in patterns for file in TESTS.glob(pattern)):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, (ast.Constant, ast.Dict, ast.Tuple)):
                with contextlib.suppress(ValueError):
                    yield ast.literal_eval(node)


def strings(*patterns: str) -> list[str]:
    return [value for value in literals(*patterns) if isinstance(value, str)]


@functools.cache
def sql_files() -> list[list[str]]:
    files = sorted(TESTS.glob("sql/*/*.sql"))
    return [[case.sql for run in read_runs(file) for case in run.cases] for file in files]


def sql_strings(statement: str) -> list[str]:
    return re.findall(r"'([^']*)'", statement)


def sql() -> Iterator[str]:
    """Each statement of the SQL tests, after those that create what it names."""
    for statements in sql_files():
        scripts: dict[str, list[str]] = {}
        for statement in statements:
            words = re.findall(r"\w+", statement.lower())
            needed = [line for word in words for line in scripts.get(word, [])]
            script = [*dict.fromkeys(needed), statement]
            if created := CREATED.match(statement):
                scripts[created[1].lower()] = script[-4:]
            yield "\n".join(script)
    yield from quoted(TESTS / "sql/parser_test.cpp")
    yield from (text for text in strings("project/*.py") if text.lstrip().startswith("DEFINE"))


def jinja() -> Iterator[str]:
    yield from (TESTS / "project/templates.txt").read_text("utf-8").replace("¶", "\r").split("\n")
    yield from (text for text in strings("project/*.py") if re.search("{[{%#]", text))


def manifest() -> Iterator[str]:
    yield from (file.read_text() for file in (ROOT / "examples").rglob("manifest.yml"))
    header = "manifest_version: 2\ntype: DCM_PROJECT\n"
    defaults = header + "templating:\n  defaults:\n"
    for text in strings("project/manifest_test.py", "project/rendering.py", "project/secrets*.py"):
        if ":" in text:
            yield (defaults if text.startswith(" ") else header) + text
        yield f"{defaults}    v: [{', '.join(text.split())}]"


def cron() -> Iterator[str]:
    yield from quoted(TESTS / "base/cron_test.cpp")
    yield from quoted(TESTS / "base/duration_text_test.cpp")
    for statements in sql_files():
        yield from re.findall(r"'using cron ([^']*)'", "\n".join(statements), re.I)


def formats() -> Iterator[str]:
    """In a conversion, the model follows the text."""
    conversion = re.compile(r"to_(char|varchar|number|decimal|date|time|double|binary)", re.I)
    statements = [s for file in sql_files() for s in file if conversion.search(s)]
    for texts in [*map(sql_strings, statements), quoted(TESTS / "base/date_test.cpp")]:
        yield from (f"{model}\n{text}" for text, model in zip(texts, texts[1:]))
        yield from (f"\n{text}" for text in texts)


def message(*cells: int | str | bool) -> bytes:
    """As src/server/result/value_bytes.cpp writes values."""

    def cell(value: int | str | bool) -> bytes:
        if isinstance(value, str):
            return struct.pack("<BI", 6, len(value)) + encode(value)
        return bytes([1 + value]) if isinstance(value, bool) else struct.pack("<Bq", 3, value)

    return b"".join(map(cell, cells))


def requests() -> Iterator[str | bytes]:
    for value in literals("server/*_test.py", "firn_server.py"):
        if isinstance(value, dict):
            with contextlib.suppress(TypeError):
                yield from map(json.dumps, [value, {"data": value}, {"bindings": value}])
        elif isinstance(value, tuple) and len(value) > 1 and re.fullmatch("[A-Z_]+", str(value[0])):
            yield json.dumps({"bindings": {"1": {"type": value[0], "value": str(value[1])}}})
    for text in re.findall(r'R"\((.*?)\)"', (TESTS / "base/json_test.cpp").read_text()):
        yield f'{{"a": {text}}}'
    yield json.dumps({"sub": "A.B", "iss": "A.B.", "iat": 0, "exp": 9})
    yield message(0, "select :1", 1, "a", True, "*", 2, "a", "", 1, "b", "", 2)
    no_options = [False] * 8 + [False, 0, 0, 0, False]
    yield message(1, "t", 1, "a", *no_options, False, 1, "a", "", 3)
    yield message("id", True, False, True, 2, "x", 1, 1, "UTC", "", "", False, 0, 0, False, 0, 0)


TARGETS = {
    "sql": Target(sql, ("sql/**/*.cpp", "plan/functions/*.cpp", "plan/binder/*.cpp")),
    "jinja": Target(jinja, ("project/jinja/*.cpp",)),
    "manifest": Target(manifest, ("project/render/*.cpp",)),
    "cron": Target(cron, ("base/cron.cpp", "base/duration_text.cpp")),
    "formats": Target(formats, ("base/number/number_format.cpp", "base/time/date_*.cpp")),
    "requests": Target(requests, ("server/protocol/request_body.cpp", "base/json/*.cpp")),
}


def write_seeds(seeds: list[bytes], folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    files = [folder / f"seed-{number}" for number in range(len(seeds))]
    for file, seed in zip(files, seeds):
        file.write_bytes(seed)
    return files

"""A data folder with every kind of object, and a way to compare two data folders.

Run as a module, it makes format1/folder.tar.xz anew, which stands for the folders that users have.
So add to that only while its format is unreleased; after that, keep it and start another beside it.
"""

import re
import subprocess
import tarfile
import tempfile
from pathlib import Path

from firn_driver import BINARY, FirnSession

SOURCES = Path(__file__).resolve().parent / "format1"
ARCHIVE = SOURCES / "folder.tar.xz"

KINDS = (
    "DATABASES, SCHEMAS, WAREHOUSES, ROLES, USERS, TABLES, DYNAMIC TABLES, VIEWS, COLUMNS, "
    "STREAMS, SEQUENCES, STAGES, FILE FORMATS, USER FUNCTIONS, DATA METRIC FUNCTIONS, PROCEDURES, "
    "TASKS, DCM PROJECTS"
).split(", ")
OF_ACCOUNT = ("DATABASES", "WAREHOUSES", "ROLES", "USERS")

Facts = dict[str, list[dict[str, object]]]


def fill(data: Path, *flags: str) -> None:
    command = [str(BINARY), "sql", "--data", str(data), *flags, "-f", "objects.sql"]
    done = subprocess.run(command, cwd=SOURCES, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def records(session: FirnSession, statement: str) -> list[dict[str, object]]:
    reply = session.execute(statement)
    rows = [dict(zip(reply.names, row, strict=True)) for row in reply.rows]
    return sorted(rows, key=repr)


def quoted(*parts: object) -> str:
    return ".".join('"' + str(part).replace('"', '""') + '"' for part in parts)


def facts_of(session: FirnSession, more: list[str], ignoring: str = "(?!)") -> Facts:
    """All that SHOW gives, all grants and rows, and the answers to `more`, by their statements.

    The columns whose whole names match `ignoring` are left out.
    """
    statements = [f"SHOW {kind}{'' if kind in OF_ACCOUNT else ' IN ACCOUNT'}" for kind in KINDS]
    for role in records(session, "SHOW ROLES"):
        statements += [
            f"SHOW {g} TO ROLE {quoted(role['name'])}" for g in ("GRANTS", "FUTURE GRANTS")
        ]
    facts = {}
    for statement in statements + more:
        rows = records(session, statement)
        kept = [{k: v for k, v in row.items() if not re.fullmatch(ignoring, k)} for row in rows]
        facts[statement] = sorted(kept, key=repr)
    for table in facts["SHOW TABLES IN ACCOUNT"] + facts["SHOW DYNAMIC TABLES IN ACCOUNT"]:
        query = "SELECT * FROM " + quoted(
            table["database_name"], table["schema_name"], table["name"]
        )
        facts[query] = records(session, query)
    return facts


def anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = member.mtime = 0
    member.uname = member.gname = ""
    return member


def make_archive() -> None:
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder) / "data"
        fill(data)
        # The last commit stays in the log, as after a crash.
        with FirnSession(data) as session:
            session.execute("INSERT INTO books.ledger.tills VALUES (1, 9.99)")
            now = session.execute("SELECT DATEADD(second, 1, CURRENT_TIMESTAMP())").lines()[0]
            session.process.kill()
        assert (data / "firn.duckdb.wal").exists()
        (Path(folder) / "made_on").write_text(now)
        with tarfile.open(ARCHIVE, "w:xz") as archive:
            for name in ("made_on", "data"):
                archive.add(Path(folder) / name, name, filter=anonymous)


if __name__ == "__main__":
    make_archive()

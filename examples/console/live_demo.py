#!/usr/bin/env python3
"""Serves the examples from a temporary folder, and feeds them rows until it is stopped."""

import argparse
import secrets
import signal
import sys
import tempfile
import threading
from pathlib import Path

from firn_server import Client, FirnServer

EXAMPLES = Path(__file__).resolve().parent.parent
FEED_PAUSE = 2.0
LAYER = 10


def run_script(client: Client, name: str) -> None:
    client.execute((EXAMPLES / name).read_text(), parameters={"MULTI_STATEMENT_COUNT": 0})


def stage_project(client: Client) -> None:
    client.execute("CREATE STAGE projects")
    project = EXAMPLES / "project"
    for file in [project / "manifest.yml", *project.glob("sources/**/*.sql")]:
        folder = "ferries" / file.parent.relative_to(project)
        offer = client.execute(f"PUT 'file:///{file.name}' @projects/{folder} AUTO_COMPRESS=FALSE")
        client.line.request("PUT", offer["stageInfo"]["presignedUrl"], file.read_bytes())


def add_tables(client: Client, count: int) -> None:
    """Layers of tables, each of which reads one or two of the layer before."""
    client.execute("CREATE SCHEMA wide")
    client.execute("CREATE TABLE seed AS SELECT 1 AS n")
    width = max(count // LAYER, 1)
    for i in range(count):
        inputs = [f"step_{i - width}"] if i >= width else ["seed"]
        if i > width and i % width and i % 3 == 0:
            inputs.append(f"step_{i - width - 1}")
        query = " UNION ".join(f"SELECT n FROM {name}" for name in inputs)
        client.execute(
            f"CREATE DYNAMIC TABLE step_{i} TARGET_LAG = '1 minute' WAREHOUSE = compute_wh "
            f"INITIALIZE = ON_SCHEDULE AS {query}"
        )


def set_up(client: Client, more_tables: int) -> None:
    client.execute("CREATE SCHEMA ledger")
    run_script(client, "console/ledger.sql")
    if more_tables:
        add_tables(client, more_tables)
    client.execute("USE SCHEMA public")
    client.execute("SET rides = 100000")
    for name in ["bike_share/sources.sql", "bike_share/pipeline.sql", "console/docks.sql"]:
        run_script(client, name)
    stage_project(client)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=0, help="add this many dynamic tables")
    parser.add_argument("--seconds", type=float, help="stop by itself after this long")
    args = parser.parse_args()
    stop = threading.Event()
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_: stop.set())
    password = secrets.token_urlsafe(9)
    with tempfile.TemporaryDirectory() as folder:
        with FirnServer(Path(folder) / "data", password=password) as server:
            try:
                with server.connect(password=password) as client:
                    set_up(client, args.tables)
                    print(f"Console   {server.url}/console/\nUser      admin\nPassword  {password}")
                    print("Rows arrive every two seconds. Ctrl-C stops it all.", flush=True)
                    if args.seconds is not None:
                        signal.signal(signal.SIGALRM, lambda *_: stop.set())
                        signal.setitimer(signal.ITIMER_REAL, args.seconds)
                    while not stop.is_set():
                        run_script(client, "console/feed.sql")
                        stop.wait(FEED_PAUSE)
            except Exception:
                # Ctrl-C reaches the server too, and so fails the statement that was running.
                if not stop.is_set():
                    raise
    return 0


if __name__ == "__main__":
    sys.exit(main())

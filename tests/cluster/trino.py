"""A Trino coordinator and a separate worker on loopback, with an Iceberg catalog in a folder.

$TRINO names the environment that scripts/install_trino.sh made.
"""

import ctypes
import json
import os
import signal
import socket
import subprocess
import time
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import Any

HOME = Path(os.environ.get("TRINO", Path.home() / ".cache/firn/trino-434"))
SERVER = HOME / "opt/trino-server"
CATALOG = "lake"

# Statements are small, so starting quickly matters more than running quickly.
QUICK_START = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xms512m", "-Xmx2g")
STAY_LOCAL = {"AWS_EC2_METADATA_DISABLED": "true", "NO_GCE_CHECK": "true"}
NO_PROXY = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class TrinoFailed(Exception):
    pass


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def wait_for(what: str, condition: Callable[[], object], seconds: float = 300) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited in vain for {what}")
        time.sleep(0.05)


def die_with_parent() -> None:
    set_parent_death_signal = 1
    ctypes.CDLL(None).prctl(set_parent_death_signal, signal.SIGKILL)


def write_properties(path: Path, properties: dict[str, object]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{name}={value}\n" for name, value in properties.items()))


class Trino:
    def __init__(self, folder: Path, worker_jvm: tuple[str, ...] = QUICK_START) -> None:
        self._folder = folder
        self._worker_jvm = worker_jvm
        self._port = free_port()
        self._nodes: dict[str, subprocess.Popen[bytes]] = {}
        self.url = f"http://127.0.0.1:{self._port}"

    def __enter__(self) -> "Trino":
        for made in ("plugins", "tables"):
            (self._folder / made).mkdir(parents=True)
        (self._folder / "plugins/iceberg").symlink_to(SERVER / "plugin/iceberg")
        try:
            self._start("coordinator", self._port, QUICK_START, self._coordinating())
            self.start_worker()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        for name in list(self._nodes):
            self._kill(name)

    def warehouse(self, name: str) -> str:
        """The statement that points a warehouse at this cluster."""
        return f"CREATE WAREHOUSE {name} ENGINE = 'TRINO' URL = '{self.url}' CATALOG = '{CATALOG}'"

    def start_worker(self) -> None:
        port = free_port()
        self._start("worker", port, self._worker_jvm, {"coordinator": "false"})
        wait_for("the worker", lambda: self._workers() == [[f"http://127.0.0.1:{port}"]])

    def kill_worker(self) -> None:
        self._kill("worker")

    def get(self, path: str) -> Any:
        return self._ask(self.url + path)

    def run(self, sql: str) -> list[list[Any]]:
        """As a writer other than Firn."""
        rows = []
        page = self._ask(f"{self.url}/v1/statement", sql.encode())
        while True:
            if "error" in page:
                raise TrinoFailed(page["error"]["message"])
            rows += page.get("data", [])
            if "nextUri" not in page:
                return rows
            page = self._ask(page["nextUri"])

    def _ask(self, url: str, body: bytes | None = None) -> Any:
        headers = {"X-Trino-User": "other", "X-Trino-Catalog": CATALOG, "X-Trino-Time-Zone": "UTC"}
        with NO_PROXY.open(urllib.request.Request(url, body, headers), timeout=120) as answer:
            return json.load(answer)

    def _workers(self) -> list[list[Any]]:
        for name, node in self._nodes.items():
            if node.poll() is not None:
                raise TrinoFailed((self._folder / name / "log").read_text()[-4000:])
        time.sleep(0.5)
        try:
            if self.get("/v1/info")["starting"]:
                return []
            active = "SELECT http_uri FROM system.runtime.nodes WHERE state = 'active'"
            return self.run(f"{active} AND NOT coordinator")
        except (OSError, TrinoFailed):
            return []

    def _coordinating(self) -> dict[str, object]:
        return {
            "coordinator": "true",
            "node-scheduler.include-coordinator": "false",
            "web-ui.enabled": "false",
        }

    def _start(self, name: str, port: int, jvm: tuple[str, ...], role: dict[str, object]) -> None:
        folder = self._folder / name
        settings = {
            "node.environment": "firn",
            "node.id": f"{name}-{port}",
            "node.bind-ip": "127.0.0.1",
            "node.internal-address": "127.0.0.1",
            "http-server.http.port": port,
            "http-server.log.enabled": "false",
            "discovery.uri": self.url,
            "plugin.dir": self._folder / "plugins",
            "tracing.enabled": "false",
            "query.remote-task.max-error-duration": "10s",
        }
        write_properties(folder / "etc/config.properties", settings | role)
        write_properties(
            folder / f"etc/catalog/{CATALOG}.properties",
            {
                "connector.name": "iceberg",
                "iceberg.catalog.type": "TESTING_FILE_METASTORE",
                "hive.metastore.catalog.dir": (self._folder / "tables").as_uri(),
                "iceberg.expire_snapshots.min-retention": "0s",
            },
        )
        command = [
            str(HOME / "bin/java"),
            *jvm,
            "-XX:ReservedCodeCacheSize=512m",
            "-Djdk.attach.allowAttachSelf=true",
            "-Dfile.encoding=UTF-8",
            "-Dcom.amazonaws.sdk.disableEc2Metadata=true",
            "-Dconfig=etc/config.properties",
            *("-cp", f"{SERVER}/lib/*", "io.trino.server.TrinoServer"),
        ]
        with open(folder / "log", "ab") as log:
            self._nodes[name] = subprocess.Popen(
                command,
                cwd=folder,
                env=os.environ | STAY_LOCAL,
                stdout=log,
                stderr=log,
                preexec_fn=die_with_parent,
            )

    def _kill(self, name: str) -> None:
        node = self._nodes.pop(name)
        node.kill()
        node.wait()

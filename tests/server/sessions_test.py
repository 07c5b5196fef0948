"""Sessions, their transactions and tokens, and the server's start and end."""

import tempfile
import unittest
from pathlib import Path

from firn_driver import StatementFailed, run_firn
from firn_server import PASSWORD, Client, FirnServer, ServerTest, checked, eventually


def holding_lock(client: Client, table: str) -> Client:
    for sql in [
        f"create table {table} as select 1::int as a",
        "begin",
        f"update {table} set a = 100",
    ]:
        client.execute(sql)
    return client


class SessionTest(ServerTest):
    def test_health(self) -> None:
        self.assertEqual(self.server.request("GET", "/healthz").json(), {"status": "ok"})

    def test_context_from_login(self) -> None:
        self.admin.execute("create database d")
        self.admin.execute('create schema "Mixed"')
        client = self.connect(databaseName="d", schemaName='"Mixed"', warehouse="compute_wh")
        context = "select current_database(), current_schema(), current_warehouse()"
        self.assertEqual(client.rows(context), [["D", "Mixed", "COMPUTE_WH"]])
        self.assertIsNone(self.connect(databaseName="none").login["sessionInfo"]["databaseName"])
        self.assertRaisesRegex(StatementFailed, "NOBODY", self.connect, roleName="nobody")

    def test_parameters_from_login(self) -> None:
        def connect(**parameters: object) -> Client:
            data = {"LOGIN_NAME": "admin", "PASSWORD": PASSWORD, "SESSION_PARAMETERS": parameters}
            return self.enterContext(Client(self.server.line(), dict(data)))

        client = connect(autocommit=False, CLIENT_NEW_SETTING=1)
        self.assertIn({"name": "AUTOCOMMIT", "value": False}, client.login["parameters"])
        self.assertRaisesRegex(StatementFailed, "TIMEZONE", connect, TIMEZON="UTC")

    def test_transactions_are_apart(self) -> None:
        writer = holding_lock(self.connect(), "apart")
        self.assertEqual(self.admin.value("select a from apart"), "1")
        self.admin.execute("alter session set lock_timeout = 0")
        self.assert_fails("000625", "LOCK_TIMEOUT", lambda: self.admin.execute("delete from apart"))
        writer.execute("commit")
        self.assertEqual(self.admin.value("select a from apart"), "100")

    def test_logout_rolls_back(self) -> None:
        writer = holding_lock(self.connect(), "left_open")
        writer.close()
        self.admin.execute("update left_open set a = a + 1")
        self.assertEqual(self.admin.value("select a from left_open"), "2")
        self.assert_fails("390111", "no longer exists", lambda: writer.execute("commit"))

    def test_client_that_hangs_up_makes_way(self) -> None:
        writer = holding_lock(self.connect(), "hung_up")
        writer.line.close()
        self.admin.execute("update hung_up set a = a + 1")
        self.assertEqual(self.admin.value("select a from hung_up"), "2")
        self.assert_fails("390111", "rolled back", lambda: writer.execute("commit"))

    def test_many_open_connections_starve_nobody(self) -> None:
        lines = [self.server.line() for _ in range(200)]
        for line in lines + lines:
            self.addCleanup(line.close)
            self.assertEqual(line.request("GET", "/healthz").status, 200)


class IdleTransactionTest(ServerTest):
    flags = ("--transaction-timeout", "2")

    def test_is_rolled_back(self) -> None:
        writer = holding_lock(self.connect(), "idle")
        self.admin.execute("update idle set a = a + 1")
        self.assertEqual(self.admin.value("select a from idle"), "2")
        self.assert_fails("390111", "rolled back", lambda: writer.execute("commit"))


class ExpiryTest(ServerTest):
    flags = ("--token-lifetime", "2")

    def renew(self, master_token: str) -> str:
        headers = {"Authorization": f'Snowflake Token="{master_token}"'}
        reply = self.server.request("POST", "/session/token-request", {}, headers).json()
        return str(checked(reply)["sessionToken"])

    def test_renewal(self) -> None:
        master = self.admin.login["masterToken"]
        self.admin.execute("set kept = 4")
        eventually(lambda: self.admin.call("POST", "/session/heartbeat")["code"] == "390112")
        self.assert_fails("390114", "expired", lambda: self.renew(self.admin.token))
        self.admin.token = self.renew(master)
        self.assertEqual(self.admin.value("select $kept"), "4")
        self.admin.close()
        self.assert_fails("390114", "expired", lambda: self.renew(master))


class ShutdownTest(unittest.TestCase):
    def test_cancels_and_rolls_back(self) -> None:
        data = Path(self.enterContext(tempfile.TemporaryDirectory())) / "data"
        with FirnServer(data) as server, server.connect() as writer, server.connect() as other:
            holding_lock(writer, "t")
            other.submit("call system$wait(1000)", asyncExec=True)
            other.submit(
                "select max(hash(seq8())) from table(generator(rowcount => 1e12))", asyncExec=True
            )
            self.assertEqual(server.stop(), 0)
        run = run_firn("sql", "--data", data, "--format", "csv", "-c", "select a from t")
        self.assertEqual(run.stdout.split(), ["A", "1"])

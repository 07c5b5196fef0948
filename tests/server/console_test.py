"""The console's routes, and what keeps other sites out."""

import re

from firn_server import PASSWORD, ServerTest

LOGIN = {"data": {"LOGIN_NAME": "admin", "PASSWORD": PASSWORD}}
SOURCE = "file://someone:secret@/nowhere.git"


class ConsoleTest(ServerTest):
    flags = ("--allow-host", "firn.test", "--allow-git-source", SOURCE)

    def login_status(self, **headers: str) -> int:
        return self.server.request("POST", "/session/v1/login-request", LOGIN, headers).status

    def test_pages_come_with_a_strict_policy_and_their_own_files(self) -> None:
        self.assertEqual(self.server.request("GET", "/").headers["Location"], "/console/")
        page = self.server.request("GET", "/console/table?name=A.B.C")
        policy = page.headers["Content-Security-Policy"]
        self.assertIn("default-src 'none'", policy)
        self.assertIn("frame-ancestors 'none'", policy)
        self.assertNotIn("unsafe", policy)
        files = re.findall(r'(?:src|href)="([^"]+)"', page.body.decode())
        self.assertTrue(files)
        for file in files:
            self.assertEqual(self.server.request("GET", file).status, 200, file)
        self.assertEqual(self.server.request("GET", "/console/assets/missing.js").status, 404)

    def test_another_site_is_refused(self) -> None:
        self.assertEqual(self.login_status(Origin=self.server.url), 200)
        for origin in ["http://other.test", "null", "http://127.0.0.1:1"]:
            self.assertEqual(self.login_status(Origin=origin), 403, origin)

    def test_a_browser_must_use_a_known_name_and_a_driver_need_not(self) -> None:
        statuses = {"localhost": 200, "[::1]": 200, "FIRN.test": 200, "x.test": 403}
        for host, status in statuses.items():
            self.assertEqual(self.login_status(Host=f"{host}:1", Origin=f"http://{host}:1"), status)
        self.assertEqual(self.login_status(Host="x.test"), 200)

    def test_routes_need_a_session(self) -> None:
        for route in ["split", "manifest", "git-sources", "git-files", "load"]:
            self.assertEqual(self.server.request("POST", f"/console/api/{route}", {}).status, 401)

    def test_only_allowed_git_sources_are_read_and_their_passwords_stay_hidden(self) -> None:
        (shown,) = self.admin.call("POST", "/console/api/git-sources", {})["data"]
        failure = self.admin.call("POST", "/console/api/git-files", {"source": shown})
        self.assertFalse(failure["success"])
        self.assertNotIn("secret", shown + failure["message"])
        for source in [f"file://{self.folder}", f"{shown}#main", str(self.folder)]:
            reply = self.admin.call("POST", "/console/api/git-files", {"source": source})
            self.assertIn("--allow-git-source", reply["message"])

    def test_an_upload_has_the_privileges_of_its_session(self) -> None:
        target = "/console/api/load?table=main.public.uploaded&file=a.csv"
        self.admin.execute(f"CREATE USER guest PASSWORD = '{PASSWORD}'")
        self.assertFalse(self.connect("guest").call("POST", target, b"n\n1\n")["success"])
        refused = self.admin.call("POST", target + "&header=x", b"n\n1\n")
        self.assertIn("--header", refused["message"])
        self.admin.finish(self.admin.call("POST", target, b"n\n1\n2\n"))
        self.assertEqual(self.admin.value("SELECT SUM(n) FROM uploaded"), "3")

"""Reading a project from a folder or a git repository."""

import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from project.rendering import HEADER, MAIN, RenderTest


class SourceTest(RenderTest):
    def setUp(self) -> None:
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.folder = self.root / "my project"
        self.definitions = self.folder / "sources/definitions"
        self.definitions.mkdir(parents=True)
        (self.folder / "manifest.yml").write_text(HEADER)
        (self.folder / MAIN).write_text("one")

    def read(self, source: Path | str | None = None) -> Any:
        return self.ask({"from": str(source or self.folder)})

    def git(self, *arguments: str) -> str:
        settings = ["-c", "user.name=a", "-c", "user.email=a@example.com"]
        environment = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
        command = ["git", "-C", str(self.root), *settings, *arguments]
        return subprocess.check_output(command, env=environment, text=True).strip()

    def commit(self, text: str) -> str:
        (self.folder / MAIN).write_text(text)
        if not (self.root / ".git").exists():
            self.git("init", "-q", "-b", "trunk")
        self.git("add", "-A")
        self.git("commit", "-qm", text)
        return self.git("rev-parse", "HEAD")

    def test_only_sql_files_under_definitions_count(self) -> None:
        (self.definitions / "deep").mkdir()
        for path in ["deep/B.SQL", "notes.md", "._main.sql", "../other.sql"]:
            (self.definitions / path).write_text("x")
        self.assertEqual(self.read()["files"], {MAIN: "one", "sources/definitions/deep/B.SQL": "x"})

    def test_files_as_editors_save_them(self) -> None:
        manifest = HEADER + "templating:\n  defaults:\n    a: é\n"
        for encoding in ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"]:
            for newline in ["\n", "\r\n", "\r"]:
                (self.folder / "manifest.yml").write_text(manifest, encoding, newline=newline)
                (self.folder / MAIN).write_text("-- ü\n'{{ a }}'\n", encoding, newline=newline)
                self.assertEqual(self.read().get("files"), {MAIN: "-- ü\n'é'"}, encoding)
        (self.folder / MAIN).write_text("a\né", "cp1252")
        self.assertIn(f"{MAIN}:2: the text is not valid UTF-8", self.read()["error"])

    def test_what_is_missing(self) -> None:
        self.assertIn("is not a folder", self.read(self.root / "none")["error"])
        (self.folder / MAIN).unlink()
        self.assertIn("no .sql file in sources/definitions", self.read()["error"])
        (self.folder / "manifest.yml").rename(self.folder / "manifest.yaml")
        self.assertIn("has no manifest.yml; rename manifest.yaml", self.read()["error"])

    def test_links_stay_inside_the_folder(self) -> None:
        (self.root / "outside.sql").write_text("outside")
        link = self.definitions / "link.sql"
        for target, message in [
            ("../../../outside.sql", "leads out of"),
            (str(self.root), "leads out of"),
            ("none", "leads nowhere"),
            (".", "leads to a folder that contains it"),
        ]:
            link.symlink_to(target)
            self.assertIn(message, self.read()["error"])
            link.unlink()
        link.symlink_to("main.sql")
        self.assertEqual(list(self.read()["files"].values()), ["one", "one"])

    def test_a_checkout_reports_its_commit(self) -> None:
        commit = self.commit("one")
        (self.folder / "notes.md").write_text("not part of the project")
        answer = self.read()
        self.assertEqual((answer["commit"], answer["dirty"]), (commit, False))
        self.assertEqual(answer["location"], str(self.folder))
        (self.definitions / "new.sql").write_text("")
        self.assertTrue(self.read()["dirty"])

    def test_refs_of_a_repository(self) -> None:
        first = self.commit("first")
        self.git("tag", "-am", "release", "v1")
        self.git("branch", "release/old")
        second = self.commit("second")
        (self.folder / MAIN).write_text("not committed")
        old = [(ref, first, "first") for ref in ["v1", "release/old", first, first[:8]]]
        for ref, commit, text in old + [("", second, "second"), ("trunk", second, "second")]:
            answer = self.read(f"file://{self.root}#{ref}:./my project/")
            self.assertEqual((answer.get("commit"), answer.get("files")), (commit, {MAIN: text}))

    def test_mistakes_in_a_repository_location(self) -> None:
        (self.definitions / "link.sql").symlink_to(self.folder / MAIN)
        self.commit("one")
        for suffix, message in [
            ("", "has no manifest.yml"),
            ("/none", "none"),
            ("#none", "there is no branch, tag or commit 'none'"),
            ("#trunk:none", "the repository has no folder 'none'"),
            ("#trunk:../x", "the path must stay inside the repository"),
            ("#--all", "write a repository as URL, URL#REF or URL#REF:PATH"),
            ("#trunk:my project", "link.sql: this link leads out of"),
        ]:
            self.assertIn(message, self.read(f"file://{self.root}{suffix}")["error"])

    def test_a_submodule_is_not_taken_for_an_empty_folder(self) -> None:
        entry = f"160000,{self.commit('one')},my project/sources/definitions/shared"
        self.git("update-index", "--add", "--cacheinfo", entry)
        self.git("commit", "-qm", "submodule")
        self.assertIn("submodules", self.read(f"file://{self.root}#:my project")["error"])

    def test_a_password_is_not_repeated(self) -> None:
        error = self.read(f"file://me:hunter2@{self.root}/none#--all")["error"]
        self.assertTrue(error.startswith(f"file://me@{self.root}/none"), error)

"""Reads the manual's pages: their examples, links and headings."""

import re
from dataclasses import dataclass
from pathlib import Path

from firn_driver import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCED = re.compile(r"^(<!-- not run: .+ -->\n)?```(\w*)\n((?s:.*?))^```$", re.MULTILINE)


@dataclass(frozen=True)
class Example:
    line: int
    language: str
    text: str
    exempt: bool


def examples_of(page: Path) -> list[Example]:
    text = page.read_text()
    return [
        Example(text.count("\n", 0, found.start()) + 1, found[2], found[3], bool(found[1]))
        for found in FENCED.finditer(text)
    ]


def driver_example(language: str, port: int) -> str:
    """The program in that language from the page on clients, for a server on that port."""
    (example,) = [e for e in examples_of(ROOT / "docs/clients.md") if e.language == language]
    return example.text.replace("8080", str(port))


def prose_of(page: Path) -> str:
    return FENCED.sub("", page.read_text())


def links_of(page: Path) -> list[str]:
    """Those that stay within the repository."""
    targets = re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose_of(page)))
    return [target for target in targets if not re.match(r"\w+:", target)]


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.+)$", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}

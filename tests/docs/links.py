#!/usr/bin/env python3
"""Fails if a relative link of the README or the docs, or its anchor, leads nowhere, or the README lacks a page."""

import re
import sys
from pathlib import Path
from typing import Iterator

from pages import FENCE, ROOT, markdown_pages


def prose(page: Path) -> str:
    return FENCE.sub("", page.read_text())


def anchors(page: Path) -> set[str]:
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page: Path) -> list[str]:
    return [link for link in re.findall(r"\]\(([^)]+)\)", prose(page)) if not re.match(r"https?:", link)]


def faults() -> Iterator[str]:
    readme, *docs = markdown_pages()
    for page in readme, *docs:
        for link in links(page):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                yield f"{page.relative_to(ROOT)}: {link} leads nowhere"
    for page in docs:
        if f"docs/{page.name}" not in links(readme):
            yield f"README.md: no link to docs/{page.name}"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)

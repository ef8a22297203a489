import re
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MANUAL = sorted(ROOT.glob("docs/*.md"))
PAGES = [*sorted(ROOT.glob("*.md")), *MANUAL, *sorted(ROOT.glob("examples/*/README.md"))]


def test_the_generated_pages_are_up_to_date():
    for name, text in runpy.run_path(str(ROOT / "scripts/write-docs"))["pages"]().items():
        assert (ROOT / name).read_text(encoding="utf-8") == text, "run scripts/write-docs"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text(encoding="utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in MANUAL if f"(docs/{page.name})" not in readme] == []

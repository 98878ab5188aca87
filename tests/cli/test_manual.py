"""The manual's links lead somewhere, and its C compiles and runs."""

import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [*ROOT.glob("*.md"), *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_headings(page):
    for target, anchor in re.findall(r"\]\(([^):#]*)#([^)]+)", page.read_text("utf-8")):
        assert anchor in anchors_in(page.parent / target if target else page)


def test_the_first_route_in_c(wendway):
    library = wendway.path.parent / "libwendway.so"
    if b"__asan_" in library.read_bytes():
        pytest.skip("a sanitized library needs its own compiler's run-time")
    block = re.search(r"^```c\n(.*?)^```", (ROOT / "docs/c.md").read_text("utf-8"), re.M | re.S)
    source, program = wendway.folder / "first.c", wendway.folder / "first"
    source.write_text(block[1])
    flags = [f"-I{ROOT}/include", library, f"-Wl,-rpath,{library.parent}", "-Werror"]
    subprocess.run(["cc", source, *flags, "-o", program], check=True)
    printed = subprocess.run([program], capture_output=True, text=True).stdout
    assert printed == "found, cost 4.414\n"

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


def test_the_first_route_in_c(wendway):
    library = wendway.path.parent / "libwendway.so"
    if b"__asan_" in library.read_bytes():
        pytest.skip("a sanitized library needs its own compiler's run-time")
    block = re.search(r"^```c\n(.*?)^```", (ROOT / "docs/c.md").read_text("utf-8"), re.M | re.S)
    include, body = block[1].split("\n", 1)
    source, program = wendway.folder / "first.c", wendway.folder / "first"
    source.write_text(f"#include <stdio.h>\n{include}\nint main(void) {{{body}}}\n")
    flags = [f"-I{ROOT}/include", library, f"-Wl,-rpath,{library.parent}", "-Werror"]
    subprocess.run(["cc", source, *flags, "-o", program], check=True)
    printed = subprocess.run([program], cwd=ROOT, capture_output=True, text=True).stdout
    assert printed.startswith("cost 51.38")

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


def compiled(wendway, source):
    """A function that runs the program, and gives what it prints."""
    library = wendway.path.parent / "libwendway.so"
    if b"__asan_" in library.read_bytes():
        pytest.skip("a sanitized library needs its own compiler's run-time")
    program = wendway.folder / "first"
    flags = [f"-I{ROOT}/include", library, f"-Wl,-rpath,{library.parent}", "-Werror"]
    subprocess.run(
        ["cc", "-xc", "-", "-xnone", *flags, "-o", program], input=source, text=True, check=True
    )
    return lambda *paths: subprocess.run([program, *paths], capture_output=True, text=True).stdout


def test_the_first_program_in_c_agrees_with_the_command(wendway):
    block = re.search(r"^```c\n(.*?)^```", (ROOT / "docs/c.md").read_text("utf-8"), re.M | re.S)
    first = compiled(wendway, block[1])
    assert first() == "found, cost 5.000\n"
    unmarked, closed = wendway.folder / "unmarked.txt", wendway.folder / "closed.txt"
    wendway("generate", "maze", "--seed=1", "-o", unmarked)
    closed.write_text("###\n# #\n###\n")
    for maze in (unmarked, ROOT / "examples/mouse.txt", "5EEECGECDBGECDDHBICDHDABDH5"):
        assert first(maze) == f"found, cost {wendway.json('route', maze)['cost']:.3f}\n"
    assert "start" in first(closed)


def test_the_first_release_s_program_still_runs(wendway):
    source = (ROOT / "tests/cli/released/first.c.txt").read_text()
    assert compiled(wendway, source)() == "found, cost 4.414\n"
    unmarked = source.replace("S #", "  #").replace("G#", " #")
    assert "outside the map" in compiled(wendway, unmarked)()


def test_the_public_functions_are_few_and_are_the_exported_ones(wendway):
    headers = "".join(path.read_text() for path in (ROOT / "include/wendway").glob("*.h"))
    declared = set(re.findall(r"^WW_API [^;(]*\b(ww_\w+)\(", headers, re.M))
    inline = re.findall(r"^(?:WW_DEFAULTS\(|static inline )", headers, re.M)
    assert len(declared) + len(inline) <= 240
    listing = ["nm", "-D", "--defined-only", wendway.path.parent / "libwendway.so"]
    assert set(re.findall(r" T (ww_\w+)", subprocess.check_output(listing, text=True))) == declared

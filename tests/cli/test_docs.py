"""Runs the examples in the manual and in --help.

In a `console` block, each line that starts with `$ ` is run by a shell in a folder with a copy of
examples/, and must print the lines below it. There, a line of `...` stands for any lines, and
`...` within a line of words for any text. The blocks of one page share their folder.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def examples_in(page):
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text("utf-8"), re.M | re.S):
        for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
            command, *shown = example.replace("\\\n", "").splitlines()
            yield command, shown


def line_pattern(line):
    if line == "...":
        return r"(?:.*\n)*"
    has_words = re.search(r"[a-z]{2}", line)  # in a picture, dots are a route
    return ".*".join(map(re.escape, line.split("...") if has_words else [line])) + r"\n"


def matches(shown, printed):
    pattern = "".join(line_pattern(line.rstrip()) for line in shown)
    lines = "".join(line.rstrip() + "\n" for line in printed.splitlines())
    return re.fullmatch(pattern, lines) is not None


@pytest.fixture
def shell(wendway):
    shutil.copytree(ROOT / "examples", wendway.folder / "examples")
    (wendway.folder / "build").mkdir()
    (wendway.folder / "build/wendway").symlink_to(wendway.path)
    path = f"{wendway.folder / 'build'}{os.pathsep}{os.environ['PATH']}"
    return lambda command: subprocess.run(
        command,
        shell=True,
        cwd=wendway.folder,
        env={**os.environ, "PATH": path},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        timeout=120,
    )


def test_matching():
    assert matches(["took ... ms", "...", "z"], "took 3 ms\nx\ny\nz\n")
    assert not matches(["a"], "a\nb\n")
    assert not matches([], "surprise\n")
    assert not matches(["#...#"], "#   #\n")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(examples_in(page))], ids=lambda page: page.name
)
def test_page(page, shell):
    for command, shown in examples_in(page):
        printed = shell(command).stdout
        assert matches(shown, printed), f"$ {command}\n{printed}"


def test_help_examples_that_use_the_shipped_maps(wendway, shell):
    commands = re.findall(r"^  ([a-z]+) {2,}[A-Z]", wendway("--help").stdout, re.M)
    assert "route" in commands
    for command in commands:
        examples = wendway(command, "--help").stdout.split("\nExamples:\n")[1].splitlines()
        assert examples
        for example in examples:
            if "examples/" in example and "--animate" not in example:
                done = shell(example)
                assert done.returncode == 0, f"{example}\n{done.stdout}"

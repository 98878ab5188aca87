"""The installed man page and completions, held against --help and tried in each shell."""

import re

import pexpect
import pytest
from support import run


@pytest.fixture(scope="module")
def options(prefix):
    """Each command's long options, as its --help lists them."""
    wendway = prefix / "bin/wendway"
    commands = re.findall(r"^  ([a-z]+) {2,}[A-Z]", run(wendway, "--help"), re.M)
    assert "route" in commands
    return {
        command: set(re.findall(r"^  (?:-., )?(--[\w-]+)", run(wendway, command, "--help"), re.M))
        for command in commands
    }


def test_the_man_page_has_every_option_of_every_command(prefix, options):
    page = (prefix / "share/man/man1/wendway.1").read_text().replace("\\&", "").replace("\\-", "-")
    sections = page.split(".SS wendway ")[1:]
    assert {
        text.split()[0]: set(re.findall(r"\\fB(--[\w-]+)", text)) for text in sections
    } == options


# How each shell starts, and loads the completions from under share/.
SHELLS = {
    "bash": ("bash --norc", "source {}/bash-completion/completions/wendway"),
    "zsh": ("zsh -f", "fpath+=({}/zsh/site-functions); autoload compinit; compinit -Du"),
    "fish": ("fish --no-config", "source {}/fish/vendor_completions.d/wendway.fish"),
}

# What is typed before the tab key, and the last word after it.
COMPLETIONS = {
    "ro": "route",
    "route ma": "maze.txt",
    "route maze.txt --neig": "--neighbors",
    "route maze.txt --algorithm di": "dijkstra",
    "route maze.txt --algorithm=di": "--algorithm=dijkstra",
    "route maze.txt --index ma": "maze.txt",
    "route maze.txt -o ma": "maze.txt",
    "route maze.txt --from ma": "ma",
    "convert maze.txt --format movi": "movingai",
    "generate ca": "cave",
    "generate maze --algorithm di": "division",
    "generate quest --prin": "--princesses",
    "info maze.txt --prin": "--prin",
}


@pytest.mark.parametrize(
    "name", ["bash", *(pytest.param(name, marks=pytest.mark.slow) for name in ["zsh", "fish"])]
)
def test_completions(prefix, tmp_path, name):
    start, load = SHELLS[name]
    (tmp_path / "maze.txt").touch()
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/wendway").write_text('#!/bin/sh\nfor last; do :; done; echo "got<$last>"\n')
    (tmp_path / "bin/wendway").chmod(0o755)
    environment = {"PATH": f"{tmp_path}/bin:/usr/bin:/bin", "HOME": str(tmp_path), "TERM": "dumb"}
    with pexpect.spawn(start, cwd=tmp_path, env=environment, encoding="utf-8") as shell:
        shell.sendline(load.format(prefix / "share") + "; wendway ready")
        shell.expect("got<ready>")
        for typed, expected in COMPLETIONS.items():
            shell.sendline(f"wendway {typed}\t")
            shell.expect("got<(.*?)>")
            assert shell.match[1] in (expected, expected + "="), typed

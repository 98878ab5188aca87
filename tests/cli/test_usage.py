"""What all commands share: options, output files, terminals and Ctrl-C."""

import json
import os
import pty
import re
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest
from minecraft_files import chunk, nbt_file, write_regions

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
MAZE, MOUSE = EXAMPLES / "maze.txt", EXAMPLES / "mouse.txt"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "no command"),
        (["fly"], "unknown command 'fly'"),
        (["route"], "too few arguments"),
        (["route", MAZE, "more"], "unexpected argument 'more'"),
        (["route", "absent.txt"], "absent.txt: No such file"),
        (["route", MAZE, "--paths"], "route has no option --paths"),
        (["route", MAZE, "--from"], "--from needs a value"),
        (["route", MAZE, "--smooth=yes"], "--smooth takes no value"),
        (["route", MAZE, "--no-sprint"], "--no-sprint is for worlds"),
        (["route", MAZE, "--neighbors", "6"], "--neighbors must be 4 or 8, not 6"),
        (["route", MAZE, "--max-nodes", "1.5"], "a whole number"),
        (["route", MAZE, "--max-ms", "nan"], "takes a number"),
        (["route", MAZE, "--from", "1;\n2"], "whole numbers X,Y"),
        (["route", MAZE, "--from", "1,2,3"], "X,Y on a 2D map"),
        (["route", MAZE, "--from", "-1,2"], "the start -1,2 is outside"),
        (["route", MAZE, "--to", "0,0"], "wall"),
        (["route", MAZE, "--costs", "T=-1"], "'T=-1' should be"),
        (["route", MAZE, "--input-format", "gif"], "cannot read the format 'gif'"),
        (["route", MAZE, "-o", "route.gif"], "writes only"),
        (["route", MAZE, "-o", "absent/route.txt"], "cannot write absent/route.txt"),
        (["route", MAZE, "-o", "/dev/full"], "No space left"),
        (["route", MOUSE, "--neighbors", "8"], "counts in rooms"),
        (["route", MOUSE, "--costs", "S=2"], "takes no --costs"),
        (["convert", MAZE], "needs --format"),
        (["batch", "-", "-"], "standard input"),
    ],
)
def test_bad_usage(wendway, arguments, words):
    assert words in wendway.refusal(*arguments, stdin="S.G")


@pytest.mark.parametrize("arguments", [("route", MAZE), ("generate", "maze", "--seed=1")])
def test_a_full_standard_output_is_named_with_its_cause(wendway, arguments):
    with open("/dev/full", "w") as full:
        done = subprocess.run([wendway.path, *arguments], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 2
    assert b"standard output: No space left" in done.stderr


def test_output_never_replaces_its_input(wendway):
    (wendway.folder / "maze.txt").write_text("S.G\n")
    (wendway.folder / "link.txt").symlink_to("maze.txt")
    (wendway.folder / "twin.txt").hardlink_to(wendway.folder / "maze.txt")
    for name in ("./maze.txt", "link.txt", "twin.txt"):
        assert "its own input" in wendway.refusal("route", "maze.txt", "-o", name)
    assert (wendway.folder / "maze.txt").read_text() == "S.G\n"


def test_output_follows_links_and_keeps_permissions(wendway):
    real = wendway.folder / "real.json"
    real.touch(0o640)
    (wendway.folder / "link.json").symlink_to(real)
    wendway("route", MAZE, "-o", "link.json")
    assert json.loads(real.read_text())["cost"] == 26
    assert real.stat().st_mode & 0o777 == 0o640


def test_output_follows_a_link_to_a_file_that_is_not_there_yet(wendway):
    (wendway.folder / "out").mkdir()
    (wendway.folder / "out/link.json").symlink_to("../real.json")
    wendway("route", MAZE, "-o", "out/link.json")
    assert json.loads((wendway.folder / "real.json").read_text())["cost"] == 26


def test_output_to_standard_output(wendway):
    for name in ("-", "/dev/stdout"):
        assert wendway("route", "-", "-o", name, stdin="S  G").stdout == "S..G\n"
        assert wendway.json("route", MAZE, "-o", name)["cost"] == 26


def assert_only_the_old_file_remains(folder):
    assert os.listdir(folder) == ["old.json"]
    assert (folder / "old.json").read_text() == "old"


@pytest.mark.parametrize(
    "command",
    [
        ["route", MAZE],
        ["field", MAZE],
        ["tour", MAZE, "--via=1,1"],
        ["show", MAZE],
        ["info", MAZE],
        ["prepare", MAZE],
        ["convert", MAZE, "--format=text"],
        ["generate", "maze", "--size=9x9", "--seed=1"],
    ],
    ids=lambda command: command[0],
)
def test_a_full_disk_keeps_the_old_file(wendway, command):
    (wendway.folder / "old.json").write_text("old")
    done = subprocess.run(
        [wendway.path, *command, "-o", "old.json"],
        cwd=wendway.folder,
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)),
    )
    assert (done.returncode, b"cannot write old.json" in done.stderr) == (2, True)
    assert_only_the_old_file_remains(wendway.folder)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_repeated_interruptions_keep_the_old_file(wendway, stop):
    (wendway.folder / "old.json").write_text("old")
    command = [wendway.path, "field", "-", "--from", "0,0", "--next", "-o", "old.json"]
    with subprocess.Popen(
        command,
        cwd=wendway.folder,
        stdin=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdin.write((b"." * 1000 + b"\n") * 1000)
        process.stdin.close()
        while len(os.listdir(wendway.folder)) == 1 and process.poll() is None:
            time.sleep(0.001)
        for _ in range(200):
            process.send_signal(stop)
    assert process.returncode == -stop
    assert_only_the_old_file_remains(wendway.folder)


@pytest.mark.parametrize(("no_color", "colored"), [("", True), ("1", False)])
def test_colour_only_on_a_terminal_that_wants_it(wendway, no_color, colored):
    assert "\033" not in wendway("show", "-", stdin="S#G").stdout
    screen, terminal = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": no_color}
    subprocess.run([wendway.path, "show", "-"], input=b"S#G", stdout=terminal, env=environment)
    shown = os.read(screen, 4096)
    assert (b"\033[" in shown) == colored
    assert re.sub(rb"\033\[.*?m|\s", b"", shown) == b"S#G"
    os.close(screen)
    os.close(terminal)


@pytest.mark.parametrize(
    "name",
    [
        "world/region/r.0.0.mca",
        "world/region/r.9.9.mca",
        "world/level.dat",
        "world/icon.png",
        "link.schem",
    ],
)
def test_output_never_replaces_a_file_of_a_save(wendway, name):
    region = write_regions(wendway.folder / "world/region", {(0, 0): chunk(3700)}) / "r.0.0.mca"
    nbt_file(wendway.folder / "world/level.dat", {"Data": {}})
    (wendway.folder / "world/icon.png").touch()
    (wendway.folder / "link.schem").symlink_to(region)
    assert "a file of a save" in wendway.refusal("convert", "world", "--format=schem", "-o", name)


def test_output_never_replaces_any_other_input(wendway):
    (wendway.folder / "list.txt").write_text("1 1 1 1\n")
    wendway("prepare", MAZE, "-o", "index.txt")
    for command in (
        ["batch", MAZE, "list.txt", "-o", "list.txt"],
        ["tour", MAZE, "--stops", "list.txt", "-o", "list.txt"],
        ["route", MAZE, "--index", "index.txt", "-o", "index.txt"],
    ):
        assert "its own input" in wendway.refusal(*command)


def test_in_the_shell_only_save_replaces_the_loaded_file(wendway):
    maze = wendway.folder / "maze.txt"
    maze.write_text("S..G\n")
    assert "its own input" in wendway("shell", "maze.txt", stdin="route -o maze.txt\n").stderr
    wendway("shell", stdin="load maze.txt\nset 1,0 wall\nsave maze.txt\n")
    assert maze.read_text() == "S#.G\n"


def test_a_closed_pipe_ends_the_command_quietly(wendway):
    command = [wendway.path, "generate", "maze", "--size=1000x1000", "--seed=1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == -signal.SIGPIPE


def test_version(wendway):
    assert wendway("--version").stdout.startswith("wendway 0.")

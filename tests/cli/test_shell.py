"""The shell and `route --animate`, through a real terminal and as a script."""

import json
import os
import re

import pexpect
import pytest

PROMPT = "wendway> "
MAZE = "#######\n#S    #\n# ### #\n#    G#\n#######\n"
QUEST = "2 4 9\nCCHD\nCNCP\n"


@pytest.fixture
def terminal(wendway, tmp_path):
    (tmp_path / "my maze.txt").write_text(MAZE)
    (tmp_path / "quest.txt").write_text(QUEST)
    started = []

    def start(*arguments, size=(40, 100)):
        settings = os.environ | {"HOME": str(tmp_path), "TERM": "xterm", "NO_COLOR": "1"}
        child = pexpect.spawn(
            str(wendway.path),
            list(arguments),
            cwd=tmp_path,
            env=settings,
            encoding="utf-8",
            dimensions=size,
        )
        child.delaybeforesend = None
        started.append(child)
        return child

    yield start
    for child in started:
        child.close(force=True)


def until_prompt(child):
    child.expect_exact(PROMPT)
    return child.before.replace("\r", "")


def say(child, line):
    """What the shell prints in answer."""
    child.sendline(line)
    child.expect_exact("\n")
    return until_prompt(child)


def finish(child):
    child.expect(pexpect.EOF)
    child.wait()
    return child.exitstatus


@pytest.fixture
def shell(terminal):
    child = terminal("shell", "my maze.txt")
    until_prompt(child)
    return child


def test_the_one_letter_commands(terminal):
    child = terminal("shell")
    greeting = until_prompt(child)
    assert re.findall(r"^  (\w)  ", greeting, re.MULTILINE) == list("hfgpsq")
    assert say(child, "h") in greeting
    assert "no map" in say(child, "p")
    assert "seed" in say(child, "g")
    assert "dragon" in say(child, "s").lower()
    child.sendline("f")
    child.expect_exact("File: ")
    assert say(child, "my maze.txt") == MAZE
    assert say(child, "p") == MAZE
    assert "6 moves" in say(child, "s")
    child.sendline("q")
    assert finish(child) == 0


def test_errors_leave_the_map_as_it_was(shell):
    for line in [
        "f missing.txt",
        "g maze 0x0",
        "set 9,9 wall",
        "set 2,1 -3",
        "fly",
        "f 'open",
        "shell",
    ]:
        assert say(shell, line).startswith("wendway: ")
    assert say(shell, "p") == MAZE


def test_ctrl_c_returns_to_the_prompt(shell):
    for _ in range(2):
        shell.send("half a li")
        shell.expect_exact("half a li")
        shell.sendintr()
        until_prompt(shell)
    shell.sendline("generate level --count 1000000000 --stats")
    shell.expect_exact("Carving")
    shell.sendintr()
    assert "Stopped" in until_prompt(shell)
    assert say(shell, "p") == MAZE
    shell.sendeof()
    assert finish(shell) == 0


def test_tab_completes_commands_options_values_and_files(shell):
    assert say(shell, "lo\tmy\t") == MAZE
    assert "nodes expanded" in say(shell, "rou\t--alg\tdij\t")
    assert "Parts" in say(shell, "g lev\t") + say(shell, "info")
    shell.send("route --to\t")
    assert "--tolerance" in until_prompt(shell)


def test_history_outlasts_the_shell(shell, terminal):
    answer = say(shell, "route --to 5,1")
    assert say(shell, "\x1b[A") == answer
    shell.sendeof()
    finish(shell)
    again = terminal("shell", "my maze.txt")
    until_prompt(again)
    assert say(again, "\x1b[A") == answer


@pytest.mark.parametrize("arguments", [[], ["missing.txt"]])
def test_quest_falls_back_to_the_shell(wendway, terminal, arguments):
    child = terminal("quest", *arguments)
    assert ("No such file" in until_prompt(child)) == bool(arguments)
    say(child, "f quest.txt")
    assert "dragon" in say(child, "s").lower()
    child.sendline("q")
    assert finish(child) == 0
    wendway.refusal("quest", *arguments)


def script(wendway, *lines):
    done = wendway("shell", stdin="\n".join(lines))
    return [json.loads(line) for line in done.stdout.splitlines() if line.startswith("{")]


def test_a_maze_is_edited_and_saved(wendway, tmp_path):
    (tmp_path / "m.txt").write_text(MAZE)
    edits = [
        "f m.txt",
        "set 2,1 wall",
        "start 3,1",
        "goal 1,1",
        "s --json",
        "save new.txt",
        "save new.svg",
    ]
    (route,) = script(wendway, *edits)
    assert route["cost"] == 10
    assert wendway.json("route", "new.txt")["path"] == route["path"]
    assert (tmp_path / "m.txt").read_text() == MAZE
    assert "<svg" in (tmp_path / "new.svg").read_text()


def test_a_level_is_edited_and_saved(wendway, tmp_path):
    edits = ["f 2C___2", "s --json", "door 1,0 south", "s --json", "door 0,0 e", "save l.txt"]
    assert [route["status"] for route in script(wendway, *edits)] == ["unreachable", "found"]
    assert (tmp_path / "l.txt").read_text() == "2__BA2\n"


def test_a_quest_is_edited_and_saved(wendway, tmp_path):
    (tmp_path / "q.txt").write_text(QUEST)
    edits = ["f q.txt", "wake 4", "s --json", "set 2,0 c", "s --json", "save q.txt"]
    assert [answer["status"] for answer in script(wendway, *edits)] == ["too-late", "found"]
    assert (tmp_path / "q.txt").read_text().split() == ["2", "4", "4", "CCCD", "CNCP"]


def test_wall_and_floor_also_edit_a_quest(wendway, tmp_path):
    (tmp_path / "q.txt").write_text(QUEST)
    done = wendway("shell", stdin="f q.txt\nset 2,0 wall\nset 1,1 floor\np")
    assert done.stdout.split() == ["CCND", "CCCP"]


def test_a_moved_dragon_is_drawn_and_sought_in_its_new_place(wendway, tmp_path):
    (tmp_path / "q.txt").write_text(QUEST)
    done = wendway("shell", stdin="f q.txt\nset 0,1 D\nset 0,0 N\np\nroute --json")
    *rows, route = done.stdout.splitlines()
    assert rows == ["CCHC", "DNCP"]
    assert json.loads(route)["path"] == [[0, 0], [0, 1]]
    assert len(done.stderr.splitlines()) == 1


def test_a_world_is_edited_and_saved(wendway):
    edits = ["g cave 20x12x20 --seed 1", "s --json", "set 0,0,0 gold_block", "save c.schem"]
    assert script(wendway, *edits)[0]["status"] == "found"
    blocks = wendway.json("info", "c.schem", "--at", "0,0,0")["blocks"]
    assert blocks[0]["name"] == "minecraft:gold_block"


def test_a_named_map_leaves_the_current_one(wendway):
    answers = script(wendway, "f 2CD1", "wendway route 3CCD1 --json", "route --json")
    assert [answer["cost"] for answer in answers] == [2, 1]


def test_animate_plays_the_search_and_then_answers(wendway, terminal):
    child = terminal("route", "my maze.txt", "--animate")
    assert finish(child) == 0
    *frames, answer = re.split(r"\x1b\[\d+A", child.before)
    assert len(set(frames)) == len(frames) > 5
    assert "6 moves" in answer
    assert (
        wendway("route", "my maze.txt", "--animate").stdout
        == wendway("route", "my maze.txt").stdout
    )


def test_animate_needs_room(terminal):
    child = terminal("route", "my maze.txt", "--animate", size=(5, 80))
    assert finish(child) == 0
    assert "larger than the terminal" in child.before
    assert "6 moves" in child.before


def test_ctrl_c_stops_an_animation(shell):
    say(shell, "g maze 15x15")
    shell.sendline("s --animate")
    shell.expect_exact("found so far")
    shell.sendintr()
    assert "moves" not in until_prompt(shell)
    assert "moves" in say(shell, "s")

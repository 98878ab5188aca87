"""wendway quest. Every path is replayed under the rules."""

import csv
from itertools import pairwise

import pytest

SMALL = "3 5 6\nCCHPD\nNNCNC\nPCCCC\n"
TELEPORTS = "CG1NNN\nDNNN1P\n"


def replay(text, answer):
    rows = [line for line in text.split() if not line.isdigit()]
    header = text.splitlines()[0].split()
    path = [tuple(point) for point in answer["path"]]
    waiting = {(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "P"}
    assert path[0] == (0, 0)
    time, powered, slain_at = 0, False, None
    for (x0, y0), (x, y) in pairwise([(-1, 0), *path]):
        assert waiting or not slain_at, "the path goes on after the end"
        letter = rows[y][x]
        if not (powered and letter.isdigit() and letter == rows[y0][x0]):
            assert abs(x - x0) + abs(y - y0) == 1 and min(x, y) >= 0 and letter != "N"
            time += 2 if letter == "H" else 1
        powered |= letter == "G"
        if letter == "D" and not slain_at:
            slain_at = time
        if slain_at:
            waiting.discard((x, y))
    assert not waiting
    assert (time, slain_at) == (answer["time"], answer["dragon_time"])
    assert len(header) < 3 or slain_at <= int(header[2])
    assert sum(leg["time"] for leg in answer["legs"]) == time


@pytest.mark.conformance
@pytest.mark.parametrize("folder", ["quests", "quests/generated"])
def test_published_answers(wendway, data, folder):
    with open(data / folder / "answers.tsv") as answers:
        rows = list(csv.DictReader(answers, delimiter="\t"))
    assert rows
    for row in rows:
        file, expected = data / folder / row["file"], row["answer"]
        if expected == "bad-input":
            assert file.name in wendway.refusal("quest", file)
        elif expected.isdigit():
            answer = wendway.json("quest", file)
            assert answer["time"] == answer["lower_bound"] == int(expected), file
            assert answer["optimal"]
            replay(file.read_text(), answer)
        else:
            assert wendway.json("quest", file, status=1)["status"] == expected, file


def test_a_princess_passed_before_the_dragon_must_be_visited_again(wendway):
    answer = wendway.json("quest", "-", stdin=SMALL)
    assert (answer["time"], answer["dragon_time"]) == (13, 6)
    assert [leg["to"] for leg in answer["legs"]] == ["dragon", "princess", "princess"]
    replay(SMALL, answer)


def test_the_generator_is_fetched_for_a_jump(wendway):
    answer = wendway.json("quest", "-", stdin=TELEPORTS)
    assert answer["time"] == 6 and answer["wake"] is None
    assert [leg["to"] for leg in answer["legs"]] == ["dragon", "generator", "princess"]
    replay(TELEPORTS, answer)


def test_wake_overrides_the_file(wendway):
    answer = wendway.json("quest", "-", "--wake", 5, stdin=SMALL, status=1)
    assert (answer["status"], answer["dragon_time"], answer["path"]) == ("too-late", 6, [])
    assert "before 6" in wendway("quest", "-", "--wake", 5, stdin=SMALL, status=1).stdout


def test_what_cannot_be_reached_is_named(wendway):
    assert "princess at 2,0" in wendway("quest", "-", stdin="DNP", status=1).stdout
    assert "dragon at 2,0" in wendway("quest", "-", stdin="PND", status=1).stdout
    assert wendway.json("quest", "-", stdin="DNP", status=1)["unreachable"] == [2, 0]


def test_bad_input(wendway, tmp_path):
    (tmp_path / "two.txt").write_text("CD\nDP\n")
    assert "two.txt: line 2, column 1: a second dragon" in wendway.refusal("quest", "two.txt")
    assert "missing.txt" in wendway.refusal("quest", "missing.txt")
    assert "FILE" in wendway.refusal("quest")


def test_other_commands_read_a_quest_as_a_map(wendway):
    assert wendway.json("info", "-", stdin=SMALL)["format"] == "quest"
    assert wendway.json("route", "-", stdin=SMALL)["cost"] == 5
    assert wendway("convert", "-", "--format", "quest", stdin=SMALL.lower()).stdout == SMALL

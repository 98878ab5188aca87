"""prepare, --index and --prepare."""

import random

import pytest


def write_map(path, symbols="....@", seed=1):
    draw = random.Random(seed)
    rows = ["." + "".join(draw.choices(symbols, k=38)) + "." for _ in range(38)]
    rows = ["." * 40, *rows, "." * 40]
    path.write_text("type octile\nheight 40\nwidth 40\nmap\n" + "\n".join(rows) + "\n")
    return path


def write_queries(path, count, side=40):
    draw = random.Random(count)
    rows = (" ".join(str(draw.randrange(side)) for _ in range(4)) for _ in range(count))
    path.write_text("\n".join(rows) + "\n")
    return path


def costs(batch):
    return [result["cost"] or 0 for result in batch["results"]]


@pytest.mark.parametrize(
    ("options", "kind"),
    [
        ((), "labels"),
        (("--neighbors", 4), "labels"),
        (("--corners", "one", "--agent-size", 2), "labels"),
        (("--costs", "S=3"), "hierarchy"),
    ],
)
def test_every_way_of_preparing_gives_the_same_costs(wendway, tmp_path, options, kind):
    game = write_map(tmp_path / "game.map", "...S@")
    batch = ("batch", game, write_queries(tmp_path / "queries", 300), *options)
    assert wendway.json("prepare", game, "-o", "index", *options)["kind"] == kind
    online = wendway.json(*batch, "--prepare", "never")
    for way in [("--prepare", "always"), ("--prepare", "auto"), ("--index", "index")]:
        assert costs(wendway.json(*batch, *way)) == pytest.approx(costs(online))


def test_route_uses_the_index(wendway, tmp_path):
    game = write_map(tmp_path / "game.map")
    assert "hub labels" in wendway("prepare", game, "-o", "index").stdout
    route = ("route", game, "--from", "0,0", "--to", "39,30")
    online, prepared = wendway.json(*route), wendway.json(*route, "--index", "index")
    assert prepared["cost"] == pytest.approx(online["cost"])
    assert prepared["expanded"] == 0 < online["expanded"]
    assert (prepared["path"][0], prepared["path"][-1]) == ([0, 0], [39, 30])


def test_a_map_of_rooms_is_prepared_too(wendway, tmp_path):
    code = wendway("generate", "level", "--size", "8x8", "--seed", 1).stdout.split()[0]
    batch = ("batch", code, write_queries(tmp_path / "queries", 50, side=8), "--paths")
    prepared = wendway.json(*batch, "--prepare", "always")
    assert costs(prepared) == costs(wendway.json(*batch, "--prepare", "never"))
    assert all(len(result["path"]) == result["cost"] + 1 for result in prepared["results"])
    assert "rooms" in wendway.refusal("prepare", code, "--neighbors", 8)


def test_an_unfit_index_is_refused_with_the_cause(wendway, tmp_path):
    game, other = write_map(tmp_path / "game.map"), write_map(tmp_path / "other.map", seed=2)
    wendway("prepare", game, "-o", "index")
    saved = (tmp_path / "index").read_bytes()
    (tmp_path / "cut").write_bytes(saved[:-100])
    (tmp_path / "altered").write_bytes(saved[:999] + bytes([saved[999] ^ 1]) + saved[1000:])

    def refusal(map_file, index, *options):
        ends = ("--from", "0,0", "--to", "39,39")
        return wendway.refusal("route", map_file, *ends, "--index", index, *options)

    assert "cut: the index is cut short" in refusal(game, "cut")
    assert "empty" in refusal(game, "-")
    assert "checksum" in refusal(game, "altered")
    assert "another map" in refusal(other, "index")
    assert "another map" in refusal(game, "index", "--costs", ".=2")
    assert "--neighbors 8" in refusal(game, "index", "--neighbors", 4)
    assert "not an index" in refusal(game, game)
    assert "missing" in refusal(game, "missing")


def test_a_budget_that_nothing_fits_writes_no_file(wendway, tmp_path):
    game = tmp_path / "wide.map"
    game.write_text("type octile\nheight 600\nwidth 600\nmap\n" + ("." * 600 + "\n") * 600)
    assert "--max-memory" in wendway.refusal("prepare", game, "-o", "index", "--max-memory", 1)
    assert not (tmp_path / "index").exists()

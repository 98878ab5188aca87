"""Pickles of the first release still open, whole."""

import gzip
import pickle
from pathlib import Path

import numpy as np
import pytest
import wendway

HERE = Path(__file__).resolve().parent
COSTS = 1 + np.arange(48.0).reshape(6, 8) * 7 % 5
COSTS[1:5, 3] = 0


@pytest.fixture(params=["as written", "pickled again"])
def old(request):
    samples = pickle.loads(gzip.decompress((HERE / "samples/first-release.pickle.gz").read_bytes()))
    return samples if request.param == "as written" else pickle.loads(pickle.dumps(samples))


def test_grids(old):
    assert np.array_equal(old["weighted"].costs, COSTS)
    assert np.array_equal(old["uniform"].costs, 3 * (COSTS > 0))
    for name, neighbors in (("weighted", 8), ("uniform", 4)):
        grid = old[name]
        assert grid.info()["index"] != "none"
        fresh = wendway.Grid(grid.costs).route((0, 0), (4, 7), neighbors=neighbors)
        assert grid.route((0, 0), (4, 7), neighbors=neighbors).cost == pytest.approx(fresh.cost)
    assert old["marked"].route().cost == 6
    assert old["posts"].route().cost == wendway.load(HERE / "../../examples/mouse.txt").route().cost
    assert old["level"].code == "2EGFH2"
    assert (old["quest"].wake, old["quest"].solve().time) == (9, 7)


def test_worlds(old):
    assert "type=top" in old["built"][4, 1, 1]
    tower = wendway.load(HERE / "../../examples/tower.schem")
    tower[0, 9, 0] = "chest"
    assert old["schematic"].convert("schem") == tower.convert("schem")
    assert old["cave"].route(*old["cave"].trail).status == "found"


def test_results(old):
    grid = wendway.Grid(COSTS)
    route = old["route"]
    assert route.cost == grid.route((0, 0), (5, 7)).cost == COSTS[tuple(route.path[1:].T)].sum()
    assert route.trace[0].tolist() == [[0, 0], [0, 0]]
    assert old["routes"].statuses == ["found", "unreachable"]
    assert np.array_equal(old["flow"].costs, grid.field((0, 0)))
    assert old["flow"].next[0, 1].tolist() == [0, 0]
    assert old["tour"].cost == grid.tour((0, 0), [(5, 7), (0, 7)]).cost
    assert old["solution"].time == 7
    assert old["world_route"].path[-1].tolist() == [7, 1, 0]
    assert old["world_route"].optimal in (True, False)
    assert old["contour"].status == "closed"

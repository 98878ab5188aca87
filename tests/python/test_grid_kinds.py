"""Other kinds of grid, against SciPy's Dijkstra and scikit-image."""

import doctest
import itertools
import pickle
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import scipy.sparse.csgraph
import skimage.graph
import wendway
from PIL import Image
from wendway.skimage import route_through_array

DIRECTIONS = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)]


def least_costs(shape, start, steps):
    """`steps(cell)` gives each next cell and the cost of going there."""
    graph = np.full((np.prod(shape),) * 2, np.inf)
    for cell in np.ndindex(shape):
        for other, cost in steps(cell):
            graph[np.ravel_multi_index(cell, shape), np.ravel_multi_index(other, shape)] = cost
    first = np.ravel_multi_index(start, shape)
    return scipy.sparse.csgraph.dijkstra(graph, indices=first).reshape(shape)


def around(shape, cell, offsets):
    for k, offset in enumerate(offsets):
        other = tuple(np.add(cell, offset).tolist())
        if all(0 <= at < side for at, side in zip(other, shape, strict=True)):
            yield k, other


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except ValueError:
        return None


@pytest.mark.parametrize("dimensions", [1, 2, 3])
def test_the_drop_in_gives_scikit_image_s_totals(dimensions):
    random, found = np.random.default_rng(dimensions), 0
    for case in range(250):
        shape = tuple(random.integers(1, [None, 9, 14, 7][dimensions], dimensions))
        costs = random.uniform(0.1, 9, shape)
        for odd in (0, -1, np.nan, np.inf):
            costs[random.random(shape) < random.choice([0, 0.1, 0.3 * (odd == 0)])] = odd
        if case % 5 == 0:
            costs = np.nan_to_num(costs, posinf=-2).astype(random.choice(["i2", "f4", "?"]))
        ends = [tuple(random.integers(np.negative(shape), shape)) for _ in range(2)]
        arguments = costs, *ends, *(random.random(2) < 0.6)
        ours = outcome(route_through_array, *arguments)
        # scikit-image 0.26 can crash on NaN, so it gets inf there.
        plain = np.where(np.isnan(costs), np.inf, costs)
        theirs = outcome(skimage.graph.route_through_array, plain, *arguments[1:])
        assert (ours is None) == (theirs is None), arguments
        if ours:
            assert ours[1] == pytest.approx(theirs[1], rel=1e-6), arguments
            assert (ours[0][0], ours[0][-1]) == (theirs[0][0], theirs[0][-1])
            assert np.abs(np.diff(ours[0], axis=0)).max(initial=0) <= 1
            found += 1
    assert found > 100


def test_the_drop_in_keeps_out_of_masked_cells():
    costs = np.ma.masked_equal([[1, 9, 1], [5, 5, 5]], 9)
    assert (0, 1) not in route_through_array(costs.astype("u1"), (0, 0), (0, 2))[0]


def test_step_costs_links_and_spacing():
    random = np.random.default_rng(4)
    costs, factors = random.uniform(1, 9, (5, 7)), random.uniform(0.5, 3, (5, 7, 8))
    grid = wendway.Grid(costs, step_costs=factors)
    grid.link((0, 1), (4, 5), 2.5)

    def steps(cell):
        for k, other in around(costs.shape, cell, DIRECTIONS):
            length = np.hypot(*np.multiply(DIRECTIONS[k], (2, 3)))
            yield other, length * factors[cell][k] * (costs[cell] + costs[other]) / 2
        if cell == (0, 1):
            yield (4, 5), 2.5

    options = {"neighbors": 8, "spacing": (2, 3), "step_cost": "mean"}
    expected = least_costs(costs.shape, (0, 0), steps)
    for each in (grid, pickle.loads(pickle.dumps(grid))):
        assert each.field((0, 0), **options) == pytest.approx(expected)
    assert [[0, 1], [4, 5]] in map(
        list, itertools.pairwise(grid.route((0, 0), (4, 6), **options).path.tolist())
    )
    grid[4, 5] = 0
    assert pickle.loads(pickle.dumps(grid)).links == [((0, 1), (4, 5), 2.5)]
    with pytest.raises(ValueError, match="no format holds a grid's links"):
        grid.convert("table")


def test_a_volume():
    costs = np.random.default_rng(5).uniform(1, 9, (3, 4, 5))
    offsets = [step for step in itertools.product((-1, 0, 1), repeat=3) if any(step)]
    blocked, start, end = (1, 1, 1), (0, 0, 0), (2, 3, 4)

    def steps(cell):
        for k, other in around(costs.shape, cell, offsets):
            if other != blocked:
                yield other, costs[other] * np.linalg.norm(np.multiply(offsets[k], (4, 2, 1)))

    expected = least_costs(costs.shape, start, steps)
    grid = pickle.loads(pickle.dumps(wendway.Grid(costs)))
    options = {"neighbors": 26, "corners": "always", "spacing": (4, 2, 1), "avoid": {blocked}}
    flow, route = grid.flow(start, **options), grid.route(start, end, **options)
    assert flow.costs == pytest.approx(expected)
    assert route.cost == pytest.approx(expected[end])
    assert route.path[[0, -1]].tolist() == [list(start), list(end)]
    assert flow.next[end].tolist() == route.path[-2].tolist()
    assert grid.tour(start, [end]).path[-1].tolist() == list(end)
    assert (grid.shape, grid[end]) == (costs.shape, costs[end])
    grid[1] = 0
    assert grid.routes(start, [end, (0, 3, 4)]).statuses == ["unreachable", "found"]
    with pytest.raises(ValueError, match=r"\(0, 4, 0\) is outside the volume"):
        grid.route(start, (0, 4, 0))


def test_hexes_are_drawn_as_hexes():
    route = wendway.Grid(np.ones((3, 3))).route((0, 0), (2, 1), hex="odd-r")
    assert route.path.tolist() == [[0, 0], [1, 0], [2, 1]]
    assert [line.rstrip() for line in route.draw().text().splitlines()] == ["S", " .", "  G"]
    assert route.draw().svg().count("z") > 9


def test_legends_follow_their_terrain_on_any_thread():
    terrain = wendway.Grid(np.zeros((40, 40), np.uint8))
    walker, boat = terrain.with_legend({0: 1, 1: 0}), terrain.with_legend([1, 2])

    def costs(_):
        return {terrain.with_legend([1, 3]).route((0, 0), (0, 39)).cost for _ in range(30)}

    with ThreadPoolExecutor(2) as pool:
        answers = pool.map(costs, range(2))
        for id in [0, 1] * 30:
            terrain[:, 20] = id
    assert set().union(*answers) <= {39, 41}
    terrain = None
    assert (walker.route((0, 0), (0, 39)).status, boat.route((0, 0), (0, 39)).cost) == (
        "unreachable",
        40,
    )


@pytest.mark.parametrize("grid", [wendway.Grid(np.ones((2, 2))), wendway.Level("2EGFH2")])
def test_avoid_sight_and_sources_count_cells_or_rooms(grid):
    assert grid.route((0, 0), (1, 1), avoid=[(0, 1)]).path[1].tolist() == [1, 0]
    assert grid.route((0, 0), (1, 1), avoid=np.ones((2, 2), bool)).status == "unreachable"
    assert grid.route((0, 0), (1, 1), adjacent=True).cost == 1
    assert grid.route((0, 0), (9, 0), nearest=True).path[-1].tolist() == [1, 0]
    assert grid.line_of_sight((0, 0), (0, 1))
    flow = grid.flow(np.array([[True, True], [False, False]]), avoid=[(1, 0)])
    assert flow.sources.tolist() == [[0, 1], [-1, 1]]


def test_pillow_s_booleans_cost_1():
    floors = np.asarray(Image.new("1", (4, 1), 255))
    assert floors.view(np.uint8).max() == 255
    assert wendway.Grid(floors).route((0, 0), (0, 3)).cost == 3


def test_a_slice_is_a_small_read_only_copy():
    grid = wendway.Grid(np.ones((1000, 1000), bool))
    tracemalloc.start()
    row, corner = grid[3], grid[:2, -2:]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (row.shape, corner.tolist(), peak < 200_000) == ((1000,), [[1, 1], [1, 1]], True)
    with pytest.raises(ValueError, match="read-only"):
        grid[3][4] = 0


@pytest.mark.parametrize(
    ("block", "words"),
    [("oak_slab[tpye=top]", "no property 'tpye'"), ("oak_slab[type=up]", "one of top, bottom")],
)
def test_a_misspelt_block_property_is_refused(block, words):
    with pytest.raises(ValueError, match=words):
        wendway.World()[0, 0, 0] = block


def test_the_manual_s_elevation_recipe():
    page = (Path(__file__).resolve().parents[2] / "docs/python.md").read_text("utf-8")
    scope = {"np": np, "wendway": wendway}
    section = page.split("### Slopes from an elevation raster")[1].split("\n#")[0]
    for example in doctest.DocTestParser().get_examples(section):
        exec(example.source, scope)
    heights = scope["heights"]

    def steps(cell):
        for k, other in around(heights.shape, cell, DIRECTIONS):
            metres = 30 * np.hypot(*DIRECTIONS[k])
            km_an_hour = 6 * np.exp(-3.5 * abs((heights[other] - heights[cell]) / metres + 0.05))
            yield other, metres / (km_an_hour / 3.6)

    assert scope["seconds"] == pytest.approx(least_costs(heights.shape, (0, 0), steps))


def test_a_pickled_legend_still_follows_its_terrain():
    terrain = wendway.Grid([[1, 2, 1], [1, 1, 1]])
    unit = terrain.with_legend({1: 1, 2: 5, 3: 0})
    unit[1, 0] = 7
    terrain_copy, unit_copy = pickle.loads(pickle.dumps((terrain, unit)))
    terrain_copy[1, 1] = 3
    assert unit_copy.costs.tolist() == [[1, 5, 1], [7, 0, 1]]
    assert unit.costs.tolist() == [[1, 5, 1], [7, 1, 1]]


def test_the_index_of_any_kind_is_saved_and_pickled(tmp_path):
    grid, options = wendway.Grid(np.ones((3, 4, 5))), {"neighbors": 18, "spacing": (3, 1, 2)}
    grid.link((0, 0, 1), (2, 3, 3), 1)
    grid.prepare(**options).save_index(tmp_path / "index")
    twin = pickle.loads(pickle.dumps(grid))
    assert twin.info()["index"] == "landmarks"
    twin.load_index(tmp_path / "index")
    assert twin.route((0, 0, 0), (2, 3, 4), avoid={"unit": (1, 1, 1)}.values(), **options).cost == 5
    with pytest.raises(ValueError, match="positive length"):
        grid.route((0, 0, 0), (2, 3, 4), spacing=(0, 0, 0))


@pytest.mark.parametrize("barrier", [1e101, 1e300])
@pytest.mark.parametrize("gap", [1e-3, 1e120])
def test_the_drop_in_takes_huge_costs(barrier, gap):
    costs = np.random.default_rng(1).uniform(0, 1e-3, (5, 7))
    costs[:, 3] = barrier
    costs[4, 3] = gap
    expected = skimage.graph.route_through_array(costs, (0, 0), (0, 6))[1]
    assert route_through_array(costs, (0, 0), (0, 6))[1] == pytest.approx(expected)

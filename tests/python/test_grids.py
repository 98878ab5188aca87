"""Grids against SciPy's Dijkstra, and the arrays and mistakes that people bring."""

import itertools
import math

import numpy as np
import pytest
import wendway
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra


def random_costs(seed):
    random = np.random.default_rng(seed)
    shape = random.integers(2, 25, 2)
    costs = [np.ones(shape), random.integers(1, 9, shape), random.uniform(0.1, 5, shape)][seed % 3]
    costs = costs * (random.random(shape) > 0.25)
    costs[0, 0] = 1
    return costs


def scipy_field(costs, start, neighbors):
    edges = []
    for (row, column), down, across in itertools.product(
        np.ndindex(costs.shape), *[(-1, 0, 1)] * 2
    ):
        to = row + down, column + across
        is_inside = 0 <= to[0] < costs.shape[0] and 0 <= to[1] < costs.shape[1]
        if not is_inside or abs(down) + abs(across) not in range(1, neighbors // 4 + 1):
            continue
        if costs[to] and costs[row, column] and costs[row, to[1]] and costs[to[0], column]:
            cells = np.ravel_multi_index(([row, to[0]], [column, to[1]]), costs.shape)
            edges.append((*cells, costs[to] * math.hypot(down, across)))
    sources, targets, weights = np.reshape(edges, (-1, 3)).T
    graph = csr_array((weights, (sources.astype(int), targets.astype(int))), (costs.size,) * 2)
    return dijkstra(graph, indices=np.ravel_multi_index(start, costs.shape)).reshape(costs.shape)


def path_cost(costs, path):
    steps = np.diff(path, axis=0)
    assert np.abs(steps).max(initial=0) <= 1
    assert costs[tuple(path.T)].all()
    return (np.hypot(*steps.T) * costs[tuple(path[1:].T)]).sum()


@pytest.mark.parametrize("neighbors", [4, 8])
@pytest.mark.parametrize("seed", range(12))
def test_costs_equal_scipys(seed, neighbors):
    costs = random_costs(seed)
    expected = scipy_field(costs, (0, 0), neighbors)
    grid, goals = wendway.Grid(costs), np.argwhere(costs)
    np.testing.assert_allclose(grid.field([(0, 0)], neighbors=neighbors), expected, rtol=1e-6)
    matrix = grid.cost_matrix((0, 0), goals, neighbors=neighbors)
    np.testing.assert_allclose(matrix[0], expected[costs > 0], rtol=1e-6)
    for prepare in ("never", "always"):
        routes = grid.routes((0, 0), goals, neighbors=neighbors, prepare=prepare)
        np.testing.assert_allclose(routes.costs, expected[costs > 0], rtol=1e-6)
    for goal in goals[::7]:
        route = grid.route((0, 0), goal, neighbors=neighbors)
        assert route.cost == pytest.approx(expected[tuple(goal)])
        assert route.status == ("unreachable" if math.isinf(route.cost) else "found")
        if route.status == "found":
            assert route.path[[0, -1]].tolist() == [[0, 0], goal.tolist()]
            assert path_cost(costs, route.path) == pytest.approx(route.cost)
        else:
            assert route.path.shape == (0, 2)


COSTS = np.array([[1, 0, 3, 1], [2, 0, 1, 1], [1, 1, 1, 0]])


@pytest.mark.parametrize(
    "array",
    [
        *(COSTS.astype(dtype) for dtype in [*"bBhHiIlLqQefdgO", ">i4", ">f8"]),
        COSTS.tolist(),
        np.asfortranarray(COSTS),
        COSTS[::-1, ::-1].copy()[::-1, ::-1],
        np.repeat(COSTS, 2, axis=1)[:, ::2],
        np.where(COSTS, COSTS, np.inf),
        np.ma.masked_equal(np.where(COSTS, COSTS, -9999), -9999),
        np.frombuffer(b"." + COSTS.astype("d").tobytes(), "d", offset=1).reshape(3, 4),
    ],
)
def test_any_array_gives_the_same_grid(array):
    np.testing.assert_array_equal(wendway.Grid(array).costs, COSTS)


def test_false_is_a_wall_and_the_array_is_copied():
    floors = np.array([[True, False, True]])
    grid = wendway.Grid(floors)
    floors[0, 1] = True
    assert grid.route((0, 0), (0, 2)).status == "unreachable"


def test_edits_by_cell_slice_and_mask():
    grid, expected = wendway.Grid(COSTS), COSTS.astype(float)
    for key, cost in [((1, 1), 2.5), (np.s_[:, 3], [4, 5, 6]), (COSTS == 2, 0), (np.s_[-1, :2], 7)]:
        grid[key] = expected[key] = cost
        np.testing.assert_array_equal(grid[key], expected[key])
    np.testing.assert_array_equal(grid.costs, expected)


def test_several_goals_nearest_budget_and_smoothing():
    grid = wendway.Grid(COSTS)
    assert grid.route((0, 0), [(0, 3), (2, 1)]).path[-1].tolist() == [2, 1]
    nearest = grid.route((0, 0), (2, 3), nearest=True)
    assert (nearest.status, nearest.path[-1].tolist()) == ("unreachable", [2, 2])
    assert grid.route((0, 0), (0, 3), max_nodes=2).status == "budget"
    line = wendway.Grid(np.ones((5, 9))).route((0, 0), (3, 4), smooth=True)
    assert (line.cost, line.path.tolist()) == (5, [[0, 0], [3, 4]])


def test_a_flow_leads_every_cell_to_its_source():
    flow = wendway.Grid(COSTS).flow((0, 3), toward=True)
    cell, spent = (0, 0), 0
    while cell != (0, 3):
        cell = tuple(flow.next[cell])
        spent += COSTS[cell]
    assert spent == flow.costs[0, 0] == 8
    assert flow.next[0, 1].tolist() == [0, 1]


def test_a_saved_index_fits_only_its_own_costs():
    costs = np.ones((9, 9))
    costs[:7, 4] = 0
    wendway.Grid(costs).prepare().save_index("wall.index")
    twin = wendway.Grid(costs)
    twin.load_index("wall.index")
    assert (twin.info()["index"], twin.route((0, 0), (0, 8)).cost) == ("labels", 22)
    with pytest.raises(ValueError, match="another map"):
        wendway.Grid(np.ones((9, 9))).load_index("wall.index")


def test_a_tour_and_a_contour():
    tour = wendway.Grid(np.ones((3, 9))).tour((0, 0), [(0, 8), (0, 4), (2, 8)], closed=True)
    assert (tour.cost, tour.optimal, sorted(tour.order)) == (20, True, [0, 1, 2, 3])
    assert tour.path[[0, -1]].tolist() == [[0, 0], [0, 0]]
    contour = wendway.Grid(np.ones((2, 3))).contour((1, 0), "east", "down")
    assert contour.status == "closed"
    assert contour.path[:3].tolist() == [[1, 0], [1, 1], [1, 2]]
    assert contour.facing[3] == "up"


GRID = wendway.Grid(COSTS)


@pytest.mark.parametrize(
    ("mistake", "kind", "words"),
    [
        (lambda: wendway.Grid("maze.txt"), TypeError, "wendway.load opens"),
        (lambda: wendway.Grid([[1, -1]]), ValueError, "x=1, y=0 is negative.*row 0, column 1"),
        (lambda: wendway.Grid([[np.nan]]), ValueError, "NaN"),
        (lambda: wendway.Grid([[1, 2], [3]]), ValueError, "inhomogeneous"),
        (lambda: wendway.Grid(np.array([["a"]])), TypeError, "not numbers"),
        (lambda: wendway.Grid(np.ones((0, 3))), ValueError, "no cells"),
        (lambda: wendway.Grid(np.ones((2, 2, 2, 2))), ValueError, "3D for a volume"),
        (lambda: wendway.Grid(np.broadcast_to(1, (10**6, 10**6))), ValueError, "limit"),
        (lambda: GRID.route((0, 0), (9, 0)), ValueError, "outside"),
        (lambda: GRID.route((-1, 0), (0, 0)), ValueError, "outside"),
        (lambda: GRID.route((2**70, 0), (0, 0)), ValueError, "outside"),
        (lambda: GRID.route((0, 1), (0, 0)), ValueError, "in a wall .*row 0, column 1"),
        (lambda: GRID.route((0.5, 0), (0, 0)), TypeError, "whole numbers"),
        (lambda: GRID.route((0, 0), "ab"), TypeError, "row, column"),
        (lambda: GRID.route((0, 0), (0, 0), neighbors=6), ValueError, "4 or 8"),
        (lambda: GRID.route((0, 0), (0, 0), corners="no"), ValueError, "'never', 'one'"),
        (lambda: GRID.route((0, 0), (0, 0), max_nodes=-1), ValueError, "out of range"),
        (lambda: GRID.route((0, 0), (0, 0), neighbours=8), TypeError, "'neighbours' is not"),
        (lambda: GRID.routes([(0, 0)] * 2, [(0, 0)] * 3), ValueError, "2 starts for 3 goals"),
        (lambda: GRID.field([]), ValueError, "needs a source"),
        (lambda: GRID.__setitem__((3, 0), 1), ValueError, "outside"),
        (lambda: GRID.load_index(__file__), ValueError, "index"),
        (lambda: wendway.solve_tour([[0, 1]]), ValueError, "square"),
        (lambda: wendway.load("absent.txt"), FileNotFoundError, "absent.txt"),
        (lambda: GRID.save("no/such/folder.csv"), OSError, "folder.csv"),
    ],
)
def test_bad_input_raises_with_the_cause(mistake, kind, words):
    with pytest.raises(kind, match=words):
        mistake()


def test_a_refused_edit_changes_nothing():
    grid = wendway.Grid([[1, 2, 3]])
    with pytest.raises(ValueError, match=r"x=2, y=0 is negative.*row 0, column 2"):
        grid[0, :] = [5, 0, -1]
    assert np.asarray(grid).tolist() == wendway.Grid(grid).costs.tolist() == [[1, 2, 3]]


@pytest.mark.parametrize(
    "mistake",
    [
        lambda maze: wendway.Grid([[1, 10**400]]),
        lambda maze: maze.__setitem__((0, 0), 10**400),
        lambda maze: maze.route(max_ms=10**400),
        lambda maze: maze.route((0, 0), []),
        lambda maze: maze.tour([(0, 0), (0, 1)], [(0, 2)]),
        lambda maze: wendway.MazeSolver("S G").solve(steps=0),
    ],
)
def test_rarer_mistakes_are_refused_too(mistake):
    maze = wendway.loads("S  G")
    with pytest.raises((ValueError, TypeError), match=r"too large|empty|the start|steps"):
        mistake(maze)


def test_a_list_of_strings_is_a_maze():
    rows = [" S#G\n", "    \n"]
    for grid in wendway.Grid(rows), wendway.loads(rows), wendway.Grid([list(r[:4]) for r in rows]):
        assert (grid.shape, grid.route().cost) == ((2, 4), 4)
    assert wendway.Grid(["S", ".", "G"]).shape == (3, 1)


def test_a_doubtful_table_names_the_keyword():
    with pytest.raises(ValueError, match="header='yes'"):
        wendway.loads("0,1,2\n3,3,3\n")
    assert wendway.loads("0,1,2\n3,3,3\n", header="yes").shape == (1, 3)


def test_saving_warns_of_lost_marks(tmp_path, recwarn):
    maze = wendway.loads("S.\n#G\n")
    maze.save(tmp_path / "maze.txt")
    assert not recwarn
    with pytest.warns(UserWarning, match="does not keep this map's start and goal"):
        maze.save(tmp_path / "maze.map")
    with pytest.warns(UserWarning, match="does not keep"):
        maze.convert("table")

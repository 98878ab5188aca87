"""Threads, interruptions, leaks, and a real Dask cluster on loopback."""

import os
import pickle
import resource
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import wendway
from distributed import Client, LocalCluster


@pytest.fixture(scope="module")
def noise():
    return wendway.Grid(np.random.default_rng(1).uniform(1, 9, (300, 300)))


def endless_batch(grid, **options):
    return grid.routes([(0, 0)] * 100_000, (299, 299), prepare="never", **options)


def test_queries_see_the_grid_before_or_after_each_edit():
    grid = wendway.Grid(np.ones((120, 120)))
    grid[:-1, 60] = 0

    def query(_):
        return {grid.route((0, 0), (0, 119)).cost for _ in range(400)}

    with ThreadPoolExecutor(4) as pool:
        queries = [pool.submit(query, i) for i in range(4)]
        edits = 0
        while not all(future.done() for future in queries):
            edits += 1
            grid[0, 60] = edits % 3
            if edits % 50 == 0:
                grid.prepare()
    assert set().union(*(future.result() for future in queries)) <= {119, 120, 357}


@pytest.mark.parametrize("prepares_again", [False, True])
def test_an_edit_during_pickling_leaves_a_sound_pickle(monkeypatch, prepares_again):
    grid = wendway.Grid(np.ones((5, 5))).prepare()
    write_index = wendway._core.write_index

    def edit_first(handle):
        grid[2, 2] = 0
        if prepares_again:
            grid.prepare()
        return write_index(handle)

    monkeypatch.setattr(wendway._core, "write_index", edit_first)
    assert pickle.loads(pickle.dumps(grid)).route((0, 0), (4, 4)).cost == 8


def test_ctrl_c_stops_a_long_call(noise):
    """The timer's thread can run only if the call has released the GIL."""
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
        endless_batch(noise)
    assert noise.route((0, 0), (0, 1)).status == "found"


def test_progress_is_reported_and_may_stop_the_call(noise):
    heard = []

    def listen(done):
        heard.append((done, noise[0, 0]))
        if len(heard) == 3:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        endless_batch(noise, progress=listen)
    assert all(done is None or 0 <= done < 1 for done, _ in heard)


def test_editing_from_a_progress_callback_is_an_error_not_a_deadlock(noise):
    with pytest.raises(ValueError, match="in use"):
        endless_batch(noise, progress=lambda _: noise.__setitem__((0, 0), 1))


def test_nothing_leaks():
    def use_everything():
        grid = wendway.Grid(np.ones((20, 20))).prepare()
        assert len(grid.route((0, 0), (19, 19), trace=True).draw().text()) > 400
        assert len(grid.routes([(0, 0)] * 50, (19, 19))[0].path) == 39
        assert grid.flow((0, 0)).costs[0, 1] == grid.tour((0, 0), [(0, 1)]).cost
        assert wendway.World(np.ones((9, 1, 9))).route((0, 0), (8, 8)).steps
        with pytest.raises(ValueError, match="outside"):
            grid.route((0, 0), (20, 20))

    def resident_kib():
        with open("/proc/self/statm") as numbers:
            return int(numbers.read().split()[1]) * resource.getpagesize() // 1024

    for _ in range(300):
        use_everything()
    before = resident_kib()
    for _ in range(2000):
        use_everything()
    assert resident_kib() - before < 1000


def test_a_cluster_gives_the_same_routes_though_a_worker_is_killed(noise):
    starts, goals = np.random.default_rng(2).integers(0, 300, (2, 1500, 2))
    expected = noise.routes(starts, goals, neighbors=8, prepare="never")
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
        ) as cluster,
        Client(cluster) as client,
        ThreadPoolExecutor(1) as pool,
    ):
        victim = next(iter(client.run(os.getpid).values()))
        spreading = pool.submit(wendway.spread_routes, client, noise, starts, goals, neighbors=8)
        while not any("route_chunk" in key for keys in client.has_what().values() for key in keys):
            assert not spreading.done(), spreading.exception()
        assert not spreading.done()
        os.kill(victim, signal.SIGKILL)
        routes = spreading.result(timeout=120)
    np.testing.assert_array_equal(routes.costs, expected.costs)
    assert all((got.path == want.path).all() for got, want in zip(routes, expected, strict=True))

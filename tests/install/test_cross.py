"""Builds for other machines. Their folders are kept, so that a second run is short."""

import re

import pytest
from support import BUILD, CORE_PROGRAM, JOBS, ROOT, build, run

pytestmark = pytest.mark.slow


def cross_build(machine, *options):
    folder = BUILD / machine
    checked = ["-DWENDWAY_WERROR=ON", "-DCMAKE_C_FLAGS_RELEASE=-O1"]
    build(ROOT, folder, f"--toolchain={ROOT}/cmake/{machine}.cmake", *checked, *options)
    return folder


@pytest.fixture(scope="module")
def arm():
    return cross_build("aarch64-linux", "-DWENDWAY_TESTS=ON")


def test_the_c_tests_pass_on_arm(arm):
    run("ctest", "--test-dir", arm, "-j", JOBS, "--output-on-failure", "--no-tests=error")


def without_timings(text):
    return re.sub(r'"\w*(ms|per_second)": ?[-+.\de]+', "", text)


@pytest.mark.parametrize(
    "arguments",
    [
        "route island.map --from 6,8 --to 52,17 --costs S=3,W=5 --smooth --json",
        "route tower.schem --from 0,3,2 --to 27,9,4 --walk --json",
        "batch island.map island.queries --paths --prepare always --json",
        "field hills.csv --from 0,0 --neighbors 8 --json",
        "tour quest.txt --stops stops.txt --json",
        "quest quest.txt --json",
        "contour cave.txt --from 8,2 --facing east --surface down --all --json",
        "generate maze --size 40x40 --algorithm wilson --braid 0.3 --seed 1",
        "generate level --size 5x5 --count 50 --seed 1",
    ],
)
def test_the_command_prints_the_same_on_arm(arm, arguments):
    here, there = (
        without_timings(run(*wendway, *arguments.split(), cwd=ROOT / "examples"))
        for wendway in [[BUILD / "wendway"], ["qemu-aarch64", arm / "wendway"]]
    )
    assert here == there


@pytest.mark.parametrize("library", ["libwendway.a", "libwendway.dll.a"])
def test_the_core_builds_and_links_for_windows(tmp_path, library):
    folder = cross_build("x86_64-windows", "-DWENDWAY_CORE_ONLY=ON")
    run("cmake", "--install", folder, "--prefix", tmp_path)
    run("x86_64-w64-mingw32-gcc", CORE_PROGRAM, "-Iinclude", f"lib/{library}", cwd=tmp_path)
    imports = run("x86_64-w64-mingw32-objdump", "-p", tmp_path / "a.exe")
    assert ("libwendway.dll" in imports) == ("dll" in library)
    assert (tmp_path / "bin/libwendway.dll").is_file()

"""Builds that start from a git URL."""

import sys

import pytest
from support import (
    CORE_PROGRAM,
    build,
    check_command,
    check_full_program,
    needed_libraries,
    run,
    write_project,
)


def write_fetching_project(folder, git_url, program):
    write_project(
        folder,
        f"""include(FetchContent)
        FetchContent_Declare(wendway GIT_REPOSITORY {git_url} GIT_TAG main)
        FetchContent_MakeAvailable(wendway)
        add_executable(use "{program}")
        target_link_libraries(use PRIVATE wendway::wendway)""",
    )


@pytest.mark.parametrize("compiler", ["clang", pytest.param("gcc", marks=pytest.mark.slow)])
def test_the_core_needs_only_libc(git_url, tmp_path, compiler):
    write_fetching_project(tmp_path, git_url, CORE_PROGRAM)
    options = ["-DWENDWAY_CORE_ONLY=ON", "-DWENDWAY_WERROR=ON"]
    options += ["-DCMAKE_SHARED_LINKER_FLAGS=-Wl,--no-undefined"]
    build(tmp_path, tmp_path / "build", *options, CC=compiler, PKG_CONFIG_LIBDIR=tmp_path)
    assert run(tmp_path / "build/use").startswith("found, cost ")
    assert needed_libraries(next(tmp_path.rglob("libwendway.so"))) <= {"libc", "libm"}


@pytest.fixture
def only_codecs(tmp_path):
    """An environment in which pkg-config knows the library's needs, and not the command's."""
    folder = tmp_path / "pkgconfig"
    folder.mkdir()
    for name in ["libdeflate", "liblz4", "libxxhash", "libpng", "libjpeg", "yaml-0.1", "zlib"]:
        home = run("pkg-config", "--variable=pcfiledir", name).strip()
        (folder / f"{name}.pc").symlink_to(f"{home}/{name}.pc")
    return {"PKG_CONFIG_LIBDIR": folder, "PKG_CONFIG_PATH": ""}


def test_fetch_content_asks_nothing_of_the_command_and_installs_nothing(
    git_url, tmp_path, only_codecs
):
    write_fetching_project(tmp_path, git_url, "use.c")
    run("cmake", "-S", tmp_path, "-B", tmp_path / "build", **only_codecs)
    run("cmake", "--install", tmp_path / "build", "--prefix", tmp_path / "prefix")
    assert not (tmp_path / "prefix").exists()


@pytest.mark.slow
def test_fetch_content_builds_the_whole_library(git_url, tmp_path, only_codecs):
    write_fetching_project(tmp_path, git_url, "use.c")
    build(tmp_path, tmp_path / "build", **only_codecs)
    check_full_program(tmp_path / "build/use")


@pytest.mark.slow
def test_pip(git_url, tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "--no-build-isolation", "--no-deps"]
    run(*pip, "--target", tmp_path, f"git+{git_url}")
    use = (
        "import wendway; print(wendway.__file__, wendway.Grid([[1, 1]]).route((0, 0), (0, 1)).cost)"
    )
    printed = run(sys.executable, "-c", use, PYTHONPATH=tmp_path)
    assert printed == f"{tmp_path}/wendway/__init__.py 1.0\n"
    check_command(tmp_path / "bin/wendway")

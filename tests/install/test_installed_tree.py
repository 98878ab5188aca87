"""What `cmake --install` leaves, after it has been moved."""

import re

import pytest
from support import (
    FULL_PROGRAM,
    ROOT,
    VERSION,
    build,
    check_command,
    check_full_program,
    needed_libraries,
    run,
    write_project,
)


@pytest.fixture
def libraries(prefix):
    return next(prefix.rglob("libwendway.a")).parent


def test_the_command_needs_no_library_path(prefix):
    check_command(prefix / "bin/wendway")
    assert "libwendway" not in needed_libraries(prefix / "bin/wendway")


def test_no_file_for_builds_names_the_checkout_or_the_prefix(prefix):
    files = [*prefix.rglob("*.cmake"), *prefix.rglob("*.pc")]
    assert files
    for file in files:
        assert f"{ROOT}/" not in file.read_text()
        assert str(prefix.parent) not in file.read_text()


def test_find_package(prefix, tmp_path):
    write_project(
        tmp_path,
        f"""find_package(wendway {VERSION} REQUIRED)
        add_executable(static use.c)
        target_link_libraries(static PRIVATE wendway::wendway)
        add_executable(shared use.c)
        target_link_libraries(shared PRIVATE wendway::shared)""",
    )
    build(tmp_path, tmp_path / "build", f"-DCMAKE_PREFIX_PATH={prefix}")
    for name in ["static", "shared"]:
        check_full_program(tmp_path / "build" / name)
        assert ("libwendway" in needed_libraries(tmp_path / "build" / name)) == (name == "shared")


@pytest.mark.parametrize("static", [False, True])
def test_pkg_config(libraries, tmp_path, static):
    query = ["pkg-config", "--cflags", "--libs", *["--static"] * static, "wendway"]
    flags = run(*query, PKG_CONFIG_LIBDIR=libraries / "pkgconfig").split() + ["-static"] * static
    (tmp_path / "use.c").write_text(FULL_PROGRAM)
    run("cc", "use.c", "-o", "use", *flags, cwd=tmp_path)
    check_full_program(tmp_path / "use", LD_LIBRARY_PATH=libraries)
    assert ("libwendway" in needed_libraries(tmp_path / "use")) != static


@pytest.mark.parametrize(
    "compiler", ["cc -xc -std=c11", "c++ -xc++ -std=c++11", "clang -xc++ -std=c++20"]
)
def test_each_header_compiles_alone(prefix, tmp_path, compiler):
    headers = sorted(header.name for header in (ROOT / "include/wendway").glob("*.h"))
    for header in headers:
        (tmp_path / header).write_text(f"#include <wendway/{header}>\n" * 2)
    strict = ["-Wall", "-Wextra", "-Wpedantic", "-Wundef", "-Werror", "-fsyntax-only"]
    run(*compiler.split(), *strict, f"-I{prefix}/include", *headers, cwd=tmp_path)


def test_cpp_links(prefix, libraries, tmp_path):
    (tmp_path / "use.cpp").write_text(FULL_PROGRAM)
    run("c++", "use.cpp", f"-I{prefix}/include", libraries / "libwendway.so", cwd=tmp_path)
    check_full_program(tmp_path / "a.out", LD_LIBRARY_PATH=libraries)


def defined_names(*arguments):
    rows = map(str.split, run("nm", "--defined-only", *arguments).splitlines())
    return {row[2] for row in rows if len(row) == 3}


def test_the_shared_library_exports_just_what_the_headers_declare(prefix, libraries):
    headers = "".join(header.read_text() for header in (prefix / "include/wendway").iterdir())
    declared = set(re.findall(r"^WW_API [^(;]*?\b(ww_\w+)\(", headers, re.M))
    assert "ww_version" in declared
    assert defined_names("--dynamic", libraries / "libwendway.so") == declared


def test_every_global_of_the_static_library_has_the_prefix(libraries):
    names = defined_names("--extern-only", libraries / "libwendway.a")
    assert "ww_version" in names
    assert {name for name in names if not name.startswith("ww_")} == set()

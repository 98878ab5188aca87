"""What the tests of installs share."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("WENDWAY_BUILD", "build")
JOBS = os.cpu_count()
VERSION = (ROOT / "include/wendway/base.h").read_text().split('WW_VERSION "')[1].split('"')[0]

# It needs only the core.
CORE_PROGRAM = ROOT / "examples/route.c"

# It needs threads and every codec.
FULL_PROGRAM = """
#include <stdio.h>
#include <wendway/wendway.h>

int main(int count, char **arguments) {
    ww_host host = ww_host_native();
    ww_map *map = NULL;
    if (count != 2 || ww_map_open(&host, arguments[1], NULL, &map, NULL) != WW_OK)
        return 1;
    printf("%s %s\\n", ww_version(), map->world ? "world" : "grid");
    ww_map_destroy(map);
    return 0;
}
"""


def run(*command, cwd="/", stdin="", **environment):
    """Runs a program outside the checkout and with no library path, and returns its output."""
    inherited = {name: value for name, value in os.environ.items() if name != "LD_LIBRARY_PATH"}
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=inherited | {name: str(value) for name, value in environment.items()},
        input=stdin,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout[-6000:] + done.stderr[-6000:]
    return done.stdout


def build(source, folder, *options, **environment):
    run("cmake", "-S", source, "-B", folder, *options, **environment)
    run("cmake", "--build", folder, "-j", JOBS, **environment)


def write_project(folder, lines):
    """A user's CMake project, with FULL_PROGRAM in use.c."""
    (folder / "use.c").write_text(FULL_PROGRAM)
    (folder / "CMakeLists.txt").write_text(
        f"cmake_minimum_required(VERSION 3.21)\nproject(use C)\n{lines}\n"
    )


def check_full_program(program, **environment):
    assert run(program, ROOT / "examples/tower.schem", **environment) == f"{VERSION} world\n"


def check_command(wendway):
    assert '"found"' in run(wendway, "route", "-", "--json", stdin="S..G\n")


def needed_libraries(binary):
    rows = map(str.split, run("objdump", "-p", binary).splitlines())
    return {row[1].split(".")[0] for row in rows if row[:1] == ["NEEDED"]}

"""An install names what is missing and stops. Only the targets made for it install packages."""

import json
import os
import subprocess

import pytest
from support import ROOT


@pytest.fixture
def attempt(tmp_path):
    """Runs a command where every library seems missing, and apt-get only leaves a mark."""
    for name in ("apt-get", "sudo"):
        (tmp_path / name).write_text(f"#!/bin/sh\ntouch {tmp_path}/called\nexit 1\n")
        (tmp_path / name).chmod(0o755)
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("MAKE")}
    environment = inherited | {
        "PATH": f"{tmp_path}:{os.environ['PATH']}",
        "PKG_CONFIG_LIBDIR": str(tmp_path),
        "PKG_CONFIG_PATH": "",
        "WASI_SYSROOT": str(tmp_path),
    }

    def run(command):
        done = subprocess.run(
            command, shell=True, cwd=ROOT, env=environment, capture_output=True, text=True
        )
        assert done.returncode != 0
        return done.stdout + done.stderr, (tmp_path / "called").exists()

    return run


@pytest.mark.parametrize(
    ("command", "missing"),
    [
        ("make", "libdeflate-dev"),
        ("make install", "libdeflate-dev"),
        (json.loads((ROOT / "package.json").read_text())["scripts"]["prepare"], "wasi-libc"),
        ("cmake -S . -B {folder}", "libdeflate"),
    ],
)
def test_an_install_names_what_is_missing(attempt, tmp_path, command, missing):
    printed, called_apt = attempt(command.format(folder=tmp_path / "build"))
    assert missing in printed
    assert not called_apt


def test_the_demo_sets_up_and_says_so(attempt):
    printed, called_apt = attempt("make demo")
    assert "installing with apt-get" in printed
    assert called_apt

"""Fixtures for tests that run the command as a user does."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


class Command:
    def __init__(self, folder):
        self.path = (ROOT / os.environ.get("WENDWAY", "build/wendway")).resolve()
        self.folder = folder

    def __call__(self, *arguments, stdin="", status=0):
        """Runs the command in the test's own folder and checks its exit status."""
        done = subprocess.run(
            [self.path, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=self.folder,
            timeout=120,
        )
        assert done.returncode == status, done.stderr
        return done

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options).stdout)

    def refusal(self, *arguments, **options):
        """The one line that bad usage or input earns."""
        done = self(*arguments, status=2, **options)
        assert done.stdout == ""
        assert len(done.stderr.splitlines()) == 1, done.stderr
        return done.stderr


@pytest.fixture
def wendway(tmp_path):
    return Command(tmp_path)


@pytest.fixture(scope="session")
def data():
    """The public test data. Mark tests that use it with `pytest.mark.conformance`."""
    folder = (ROOT / os.environ.get("WENDWAY_DATA", "../shared/data")).resolve()
    if not folder.is_dir():
        pytest.skip("no public test data")
    return folder

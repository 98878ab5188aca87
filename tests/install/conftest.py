"""Fixtures for tests that install Wendway as users do, outside the checkout."""

import pytest

pytest.register_assert_rewrite("support")

from support import BUILD, ROOT, run  # noqa: E402 (after the line above)


@pytest.fixture(scope="session")
def prefix(tmp_path_factory):
    """The existing build, installed in one place and then moved to another."""
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


@pytest.fixture(scope="session")
def git_url(tmp_path_factory):
    """A repository of the files as they are now, committed or not, on the branch main."""
    folder = tmp_path_factory.mktemp("repository")
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.com"]
    run(*git, "init", "--initial-branch=main")
    run(*git, f"--work-tree={ROOT}", "add", "--all")
    run(*git, "commit", "--no-gpg-sign", "--message=Everything")
    return folder.as_uri()

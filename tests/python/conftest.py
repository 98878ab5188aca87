import pytest


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    """The package under test is the installed wheel, used from outside the checkout."""
    monkeypatch.chdir(tmp_path)

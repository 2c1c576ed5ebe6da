"""Each test works in a folder of its own, and knows no game that an earlier one loaded."""

import pytest

from gcwsim.games import PLUGINS


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(PLUGINS, "files", {})
    return tmp_path

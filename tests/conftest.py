import sys

import pytest


@pytest.fixture(autouse=True)
def _keep_main_module(monkeypatch):
    """AppTest leaves its script as __main__, which a process spawned by a later test would run again."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])

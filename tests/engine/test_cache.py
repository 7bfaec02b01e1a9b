import os
import shutil
import subprocess
import sys

from tests.support import ROOT

CALLER = """
from fimviz.engine.helper import answer
from fimviz.engine.jit import kernel

@kernel
def ask():
    return answer()
"""
HELPER = """
from fimviz.engine.jit import inlined

@inlined
def answer():
    return {}
"""


def test_kernels_are_cached_outside_the_install_and_follow_edits_to_their_helpers(tmp_path):
    engine = tmp_path / "install" / "fimviz" / "engine"
    engine.mkdir(parents=True)
    (engine.parent / "__init__.py").touch()
    shutil.copy(ROOT / "fimviz" / "engine" / "jit.py", engine)
    (engine / "caller.py").write_text(CALLER)

    def ask(answer):
        (engine / "helper.py").write_text(HELPER.format(answer))
        script = "from fimviz.engine.caller import ask; print(ask(), len(ask.stats.cache_hits))"
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        return subprocess.check_output(
            [sys.executable, "-Bc", script], cwd=tmp_path / "install", env=environment
        ).split()

    assert [ask(1), ask(1), ask(2)] == [[b"1", b"0"], [b"1", b"1"], [b"2", b"0"]]
    assert not list(engine.rglob("*.nb?"))

import numpy as np
import pyarrow as pa
import pytest

from fimviz.io import column
from fimviz.io.column import Column


@pytest.mark.parametrize("run", [1, 7])
@pytest.mark.parametrize("seed", range(3))
def test_a_long_column_is_numbered_in_order_of_first_appearance(monkeypatch, run, seed):
    monkeypatch.setattr(column, "_CELLS_A_THREAD", 100)
    monkeypatch.setattr(pa, "cpu_count", lambda: 3)
    chance = np.random.default_rng(seed)
    texts = np.repeat(chance.integers(60, size=500), chance.integers(1, run + 1, 500)).astype(str).tolist()
    coded = Column(pa.chunked_array([texts[:1], texts[1:333], texts[333:]]))
    assert coded.texts.to_pylist() == list(dict.fromkeys(texts))
    assert coded.to_arrow().to_pylist() == texts

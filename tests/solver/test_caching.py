"""The cache of compiled kernels, after a power cut and on a full disk."""

import errno
from pathlib import Path

import numba
import pytest
from numba.core.caching import IndexDataCacheFile

from bot.solver.kernels import kernel


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))


def start():
    """Call a kernel as a new process would. Returns whether it came from the cache."""

    @kernel
    def double(number):
        return 2 * number

    assert double(21) == 42
    return bool(double.stats.cache_hits)


@pytest.mark.parametrize("kind", ["nbi", "nbc"])
@pytest.mark.parametrize("contents", [b"", bytes(100)], ids=["empty", "zeros"])
def test_a_damaged_file_is_rebuilt(kind, contents):
    assert [start(), start()] == [False, True]
    (file,) = Path().rglob(f"*.{kind}")
    file.write_bytes(contents)
    assert [start(), start()] == [False, True]


@pytest.mark.parametrize("step", ["_save_index", "_save_data"])
def test_a_failure_to_write_costs_only_a_compilation(monkeypatch, step):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(IndexDataCacheFile, step, full)
        assert [start(), start()] == [False, False]
    assert [start(), start()] == [False, True]

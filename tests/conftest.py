import logging
import shutil
import sqlite3
import sys
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import settings as hypothesis_settings

from bot.app.services import Services
from bot.core import database, database_file
from bot.core.logs import Redacting
from bot.core.settings import Settings
from bot.core.solvers import warm_up_fully

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=150
)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def compiled_kernels():
    warm_up_fully()


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test sees the developer's settings or data."""
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("DATABASE_PATH", str(tmp_path / "winnow.sqlite3"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def own_logging():
    """A command that sets up logging must not silence the tests that come after it."""
    root, *_ = loggers = [logging.getLogger(name) for name in (None, "bot", "cogs")]
    levels = [logger.level for logger in loggers]
    yield
    for logger, level in zip(loggers, levels, strict=True):
        logger.setLevel(level)
    for added in [it for it in root.handlers if isinstance(it.formatter, Redacting)]:
        root.removeHandler(added)


@pytest.fixture(scope="session")
def migrated_once(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "winnow.sqlite3"
    database_file.prepare(path)
    return path


@pytest.fixture
def empty_database(migrated_once, own_folders):
    """A copy is far quicker than running every migration for each test."""
    if not (path := Settings().database_path).exists():
        shutil.copy(migrated_once, path)


@pytest.fixture
def private_folder(tmp_path, monkeypatch):
    """Nothing in it can be looked at. File modes would not do, as root ignores them."""
    if sys.version_info >= (3, 14):
        pytest.skip("pathlib no longer raises when it may not look")
    folder, stat = tmp_path / "private", Path.stat
    folder.mkdir()

    def guarded(path, **options):
        if folder in path.absolute().parents:
            raise PermissionError(13, "Permission denied")
        return stat(path, **options)

    monkeypatch.setattr(Path, "stat", guarded)
    return folder


class Clock:
    def __init__(self):
        self.now = datetime(2026, 3, 10, 12, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, **amount):
        self.now += timedelta(**amount)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def services(clock, empty_database):
    started = await Services.start(Settings(), clock)
    yield started
    await started.close()


@pytest.fixture
def locked(monkeypatch):
    """Within `with locked():` another program holds the database, and writes soon give up."""
    monkeypatch.setattr(database, "LOCK_WAIT", 0.02)

    @contextmanager
    def hold():
        with closing(sqlite3.connect(Settings().database_path, check_same_thread=False)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield

    return hold

import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.app.services import Services
from bot.core import database_file, store
from bot.core.settings import Settings
from bot.errors import HostError
from bot.privacy import restoring
from bot.rounds.modes import SOLO
from bot.rounds.setup import Setup
from tests.examples import MISSES, person


def sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


@pytest.fixture
def path():
    database_file.prepare(Settings().database_path)
    return Settings().database_path


def damage(path):
    data = bytearray(path.read_bytes())
    data[8192:12288] = b"\xff" * 4096
    path.write_bytes(data)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: sql(path, "PRAGMA user_version = 99"), "from a newer release"),
        (lambda path: sql(path, "PRAGMA application_id = 7"), "belongs to another program"),
        (lambda path: path.write_text("my shopping list\n" * 99), "damaged or is not a database"),
        (damage, "damaged"),
    ],
)
def test_an_unusable_database_is_named_and_left_untouched(path, spoil, message):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(HostError, match=message):
        database_file.prepare(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("pragma", "message"),
    [("query_only = ON", "read-only"), ("max_page_count = 1", "disk is full")],
)
async def test_a_failing_write_is_named_and_changes_nothing(services, pragma, message):
    await services.db._writer.connection.execute_fetchall(f"PRAGMA {pragma}")
    with pytest.raises(HostError, match=message):
        await services.server_settings.track(1, range(5000))
    assert (await services.server_settings.get(1)).tracked_channels == []


def test_a_migration_backs_up_first_and_is_all_or_nothing(path, tmp_path):
    migrations = shutil.copytree(database_file.MIGRATIONS, tmp_path / "migrations")
    version, before = database_file.inspect(path), dump(path)
    (migrations / "998_good.sql").write_text("CREATE TABLE added (x);")
    (migrations / "999_bad.sql").write_text("INSERT INTO missing VALUES (1);")
    with pytest.raises(sqlite3.OperationalError):
        database_file.prepare(path, migrations)
    assert (database_file.inspect(path), dump(path)) == (version, before)
    (migrations / "999_bad.sql").unlink()
    database_file.prepare(path, migrations)
    assert database_file.inspect(path, migrations) == version + 1
    assert dump(f"{path}.format-{version}.bak") == before


async def test_backup_while_running_then_restore(clock, tmp_path):
    path, copy, ann = Settings().database_path, tmp_path / "copy.sqlite3", person(1)
    services = await Services.start(Settings(), clock)
    try:
        round_, _ = await services.starts.start(ann, Setup(SOLO))
        backed_up = await services.rounds.guess(ann, round_.id, MISSES[0])
        async with services.db.write() as db:
            await db.run("DELETE FROM turns")  # Not yet committed, so not in the copy.
            database_file.back_up(path, copy)
        with pytest.raises(HostError, match="Stop the bot first"):
            restoring.restore(copy, path)
    finally:
        await services.close()
    damage(path)
    assert (await asyncio.to_thread(restoring.restore, copy, path)).old.exists()
    services = await Services.start(Settings(), clock)
    try:
        assert await services.rounds.get(round_.id) == backed_up
    finally:
        await services.close()


@pytest.mark.usefixtures("private_folder")
def test_a_folder_that_may_not_be_entered_is_named(path):
    private = Path("private/file")
    for use in (database_file.check_writable, database_file.prepare, database_file.inspect):
        with pytest.raises(HostError, match="Permission denied"):
            use(private)
    with pytest.raises(HostError, match=r"The copy .* Permission denied"):
        database_file.back_up(path, private)


def test_a_backup_overwrites_nothing_unasked(path, tmp_path):
    (tmp_path / "taken").write_text("precious")
    for target, message in ((path, "the database itself"), (tmp_path / "taken", "--force")):
        with pytest.raises(HostError, match=message):
            database_file.back_up(path, target)
    assert (tmp_path / "taken").read_text() == "precious"


@pytest.mark.parametrize("small", [False, True])
async def test_a_write_waits_for_another_programs_lock_without_holding_up_the_loop(services, small):
    with closing(sqlite3.connect(Settings().database_path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        asyncio.get_running_loop().call_later(0.05, other.rollback)
        async with services.db.write(small=small) as db:
            await store.set_time_zone(db, 1, "Asia/Tokyo")
    assert (await services.server_settings.get(1)).time_zone == "Asia/Tokyo"

"""A restore takes back moves and scores. It takes back no deletion, and gives out no id twice."""

import asyncio
import os
import shutil
import sqlite3
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path

import pytest

from bot.app.services import Services
from bot.core import database_file
from bot.core.player import Player
from bot.core.settings import Settings
from bot.privacy import restoring
from bot.scores.service import Origin
from bot.shares.reading import read_shares
from tests.examples import FIXTURES, share

ANN, BOB = Player(111, "Annabelle"), Player(222, "Bobby")
BACKUP = Path("backup")
NAMED_BY_BUTTONS = {"rounds", "contests", "puzzles", "reviews", "saved_lists", "removals"}


@pytest.fixture
def path():
    return Settings().database_path


@pytest.fixture
def running(clock):
    @asynccontextmanager
    async def run():
        services = await Services.start(Settings(), clock)
        try:
            yield services
        finally:
            await services.close()

    return run


def query(path, sql):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(sql).fetchall()


def bytes_of(pattern):
    return b"".join(file.read_bytes() for file in Path().glob(pattern))


def names():
    return {file.name for file in Path().iterdir() if not file.name.endswith("lock")}


def load(path, dump):
    with closing(sqlite3.connect(path)) as db:
        db.executescript((FIXTURES / dump).read_text(encoding="utf-8"))


async def restore(path):
    return await asyncio.to_thread(restoring.restore, BACKUP, path)


async def submit(services, player, puzzle=1700, origin=None):
    shares, _ = read_shares(share(puzzle, 3), services.now())
    return await services.recording.shares(1, player, shares, origin)


def new_ids(path):
    """Add a made-up record to each table that buttons name, and give the id of each."""
    ids = {}
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("PRAGMA ignore_check_constraints = ON")
        for table in NAMED_BY_BUTTONS:
            sql = 'SELECT name FROM pragma_table_info(?) WHERE "notnull" AND NOT pk'
            columns = [name for (name,) in db.execute(sql, (table,))]
            values = ", ".join("random()" for _ in columns)
            added = db.execute(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({values})")
            ids[table] = added.lastrowid
    return ids


@pytest.mark.parametrize("how", ["restore, with the clock behind", "copy", "start afresh"])
async def test_no_id_is_given_out_twice(running, path, clock, how):
    async with running():
        database_file.back_up(path, BACKUP)
    given = new_ids(path)
    if how == "restore, with the clock behind":
        clock.advance(days=-1)
        await restore(path)
    else:
        clock.advance(seconds=2)
        path.unlink()
        if how == "copy":
            shutil.copy(BACKUP, path)
    async with running():
        assert {table for table, id_ in new_ids(path).items() if id_ <= given[table]} == set()


@pytest.mark.parametrize("opts_in_again", [False, True])
async def test_a_deletion_since_the_backup_is_done_again(running, path, clock, opts_in_again):
    async with running() as services:
        for player in (ANN, BOB):
            await submit(services, player)
        database_file.back_up(path, BACKUP)
        await services.erasing.forget(ANN.id)
        if opts_in_again:
            await services.erasing.opt_in(ANN.id)
    before = bytes_of(BACKUP.name)
    assert (await restore(path)).deleted_again == 1
    assert bytes_of(BACKUP.name) == before
    on_disk = bytes_of(f"{path.name}*")
    assert (b"Annabelle" in on_disk, b"Bobby" in on_disk) == (False, True)
    assert query(path, "SELECT user_id FROM results") == [(BOB.id,)]
    clock.advance(minutes=1)
    async with running() as services:
        seen_in_chat = await submit(services, ANN, 1701, Origin(clock()))
    assert bool(seen_in_chat) == opts_in_again


@pytest.mark.parametrize("deletes_again", [False, True])
async def test_scores_from_after_a_deletion_stay_unless_they_are_deleted_too(
    running, path, clock, deletes_again
):
    async with running() as services:
        await services.erasing.forget(ANN.id)
        clock.advance(days=1)
        await submit(services, ANN)
        database_file.back_up(path, BACKUP)
        if deletes_again:
            await services.erasing.forget(ANN.id)
    await restore(path)
    assert query(path, "SELECT user_id FROM results") == ([] if deletes_again else [(ANN.id,)])


@pytest.mark.parametrize(
    ("dump", "version", "member"), [("format_1.sql", 1, 1), ("format_9.sql", 9, 7000000101)]
)
async def test_a_backup_of_an_earlier_format_is_upgraded_only_to_delete_from_it(
    running, path, dump, version, member
):
    load(BACKUP, dump)
    for _ in range(2):  # The second time, there is a database to replace.
        assert (await restore(path)).deleted_again == 0
        assert database_file.inspect(path) == version
    async with running() as services:
        await services.erasing.forget(member)
    assert (await restore(path)).deleted_again == 1
    assert query(path, f"SELECT * FROM results WHERE user_id = {member}") == []
    assert query(path, "PRAGMA foreign_key_check") == []
    # The upgrade's copy still holds the member, so it must still be due to go.
    assert query(path, "SELECT 1 FROM timers WHERE kind = 'old copies'")


@pytest.mark.parametrize(("table", "unknown"), [("results", False), ("forgotten", True)])
async def test_deletions_are_taken_from_a_damaged_database_if_they_can_be(
    running, path, table, unknown
):
    async with running() as services:
        await submit(services, ANN)
        database_file.back_up(path, BACKUP)
        await services.erasing.forget(ANN.id)
    ((page,),) = query(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    data = bytearray(path.read_bytes())
    data[(page - 1) * 4096 : page * 4096] = b"\xff" * 4096
    path.write_bytes(data)
    restored = await restore(path)
    assert (restored.deletions_unknown, restored.deleted_again) == (unknown, 0 if unknown else 1)


async def test_the_replaced_database_has_its_week_however_long_it_lay_unused(path):
    database_file.prepare(path)
    database_file.back_up(path, BACKUP)
    os.utime(path, (0, 0))
    assert time.time() - (await restore(path)).old.stat().st_mtime < 3600
    assert names() == {"backup", path.name, f"{path.name}.replaced-1"}

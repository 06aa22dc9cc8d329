"""What is left of a member or a server afterwards, in the tables and in the files."""

import asyncio
import json
import os
import random
import re
import sqlite3
import threading
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import pytest

from bot.core import database
from bot.core.settings import Settings
from bot.errors import BusyError
from bot.history import store as history_store
from bot.privacy import service as privacy_service
from bot.privacy import store as privacy_store
from bot.privacy.service import GRACE
from bot.rounds.modes import SOLO
from bot.rounds.setup import Setup
from tests.examples import person

GONE, STAYS = 111_222_333_444_555_666, 777_888_999_000_111_222

# How each table with no such column loses what it holds of members and servers.
OTHER_TABLES = {
    "winnow_games": "it holds nothing of theirs",
    "answers": "it holds nothing of theirs",
    "sqlite_sequence": "it holds nothing of theirs",
    "word_lists": "a list goes with the last row that uses it",
    "schedules": "by kind and key",
    "timers": "by kind and key",
}
NOT_MEMBERS = {
    "guild_id",
    "channel_id",
    "message_id",
    "list_id",
    "previous_id",
    "first_id",
    "board_id",
}


def connect():
    return closing(sqlite3.connect(Settings().database_path, isolation_level=None))


def schema(db):
    tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type='table'")]
    sql = "SELECT name, type FROM pragma_table_info(?)"
    return {table: dict(db.execute(sql, (table,))) for table in tables}


def fill(column):
    """Give GONE and STAYS a row in every table with that column, a future one included."""
    with connect() as db:
        db.executescript(f"CREATE TABLE future ({column}); PRAGMA ignore_check_constraints = ON")
        tables = {table: columns for table, columns in schema(db).items() if column in columns}
        for table, columns in tables.items():
            for number, owner in enumerate((GONE, STAYS), 1):
                row = dict.fromkeys(columns, number) | {column: owner}
                db.execute(
                    f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", [*row.values()]
                )
    return set(tables)


def holding(column, owner):
    with connect() as db:
        return {
            table
            for table, columns in schema(db).items()
            if column in columns
            and db.execute(f"SELECT 1 FROM {table} WHERE {column} = ?", (owner,)).fetchone()
        }


def on_disk():
    return b"".join(file.read_bytes() for file in Path().glob("winnow.sqlite3*"))


@pytest.fixture
def remove(services, clock):
    async def is_member(guild_id):
        return False

    async def remove(guild_id):
        services.servers.confirm_by(is_member)
        await services.servers.left(guild_id)
        clock.now += GRACE
        await services.timers.run_due()

    return remove


async def test_a_member_goes_from_every_table(services):
    tables = fill("user_id")
    await services.erasing.forget(GONE)
    assert (holding("user_id", GONE), holding("user_id", STAYS)) == ({"forgotten"}, tables)


@pytest.mark.parametrize("column", privacy_store.MEMBER_COLUMNS)
async def test_a_new_table_is_both_exported_and_deleted(services, column):
    tables = fill(column)
    with connect() as db:
        db.execute("UPDATE results SET source = 'nyt', boards = 1")
    _, contents = (await services.exports.export(GONE)).everything
    exported = {
        table: [row[column] for row in rows]
        for table, rows in json.loads(contents).items()
        if table != "word_lists"
    }
    assert exported == {table: [str(GONE)] for table in tables}
    await services.erasing.forget(GONE)
    assert holding(column, GONE) <= {"forgotten"}


async def test_a_server_goes_from_every_table(services, clock, remove):
    await services.timers.run_due()
    services.timers._queues.pop("tidy")  # It would prune the made-up rows.
    tables = fill("guild_id")
    await remove(GONE)
    assert (holding("guild_id", GONE), holding("guild_id", STAYS)) == (set(), tables)
    assert holding("guild_id", 0) == {"skills"}  # A review stays its player's.


async def test_no_table_or_column_escapes_by_its_name(services):
    with connect() as db:
        for table, columns in schema(db).items():
            links = {row[3]: row[6] for row in db.execute(f"PRAGMA foreign_key_list({table})")}
            covered = {"user_id", "guild_id"} & set(columns) or "CASCADE" in links.values()
            assert covered or table in OTHER_TABLES, f"Give {table} a user_id or a guild_id."
            ids = {column for column in columns if column.endswith(("_id", "_by"))} - set(links)
            assert ids <= {*privacy_store.MEMBER_COLUMNS, *NOT_MEMBERS}, table


async def add_name(services, user_id):
    async with services.db.write() as db:
        await db.put("names", guild_id=1, user_id=user_id, name=f"name{user_id}x")


async def test_no_trace_stays_in_the_log_or_in_the_unused_part_of_a_page(services):
    """SQLite's secure_delete alone leaves a few of these names, where it has moved rows."""
    chance = random.Random(1)
    people = chance.sample(range(10**9), 40_000)
    async with services.db.write(small=True) as db:
        for user_id in people:
            name = f"name{user_id}x" + "y" * chance.randrange(20)
            await db.put("names", guild_id=1, user_id=user_id, name=name)
        for user_id in people[:20_000]:
            await db.run("DELETE FROM names WHERE user_id = ?", (user_id,))
    await services.erasing.forget(people[-1])
    assert set(map(int, re.findall(rb"name(\d+)x", on_disk()))) == set(people[20_000:-1])


async def test_a_backup_in_progress_only_delays_the_wipe(services, clock):
    await add_name(services, GONE)
    with connect() as reader:
        reader.executescript("BEGIN; SELECT * FROM names")
        await services.erasing.forget(GONE)
        clock.advance(seconds=10)
        await services.timers.run_due()
        assert f"name{GONE}x".encode() in on_disk()
    clock.advance(seconds=10)
    await services.timers.run_due()
    assert f"name{GONE}x".encode() not in on_disk()


async def test_nobody_is_turned_away_for_waiting_behind_a_rewrite(services, monkeypatch):
    monkeypatch.setattr(database, "_LONGEST_QUEUE", -1)  # Any wait at all is a long one.

    async def check_with_a_write_waiting():
        waiting = asyncio.create_task(add_name(services, STAYS))
        await asyncio.sleep(0)
        try:
            services.db.check_not_behind()
        finally:
            waiting.cancel()

    async with services.db.write():
        with pytest.raises(BusyError):
            await check_with_a_write_waiting()

    may_finish = threading.Event()
    services.db._writer.direct.set_trace_callback(lambda sql: may_finish.wait())
    rewrite = asyncio.create_task(services.db.rewrite())
    try:
        await check_with_a_write_waiting()
    finally:
        may_finish.set()
    await rewrite
    async with services.db.write():  # Those that queued behind it are now being served.
        await check_with_a_write_waiting()


async def test_the_log_is_not_emptied_while_another_process_may_be_writing(services):
    """That could set off SQLite's WAL-reset bug."""
    with database.log_lock(Settings().database_path):
        assert not await services.db.empty_log()
    assert await services.db.empty_log()


async def test_adding_answers_beside_the_bot_takes_the_lock_and_makes_no_checkpoint(services):
    path = Settings().database_path
    await services.db.empty_log()
    before = path.stat().st_size
    # Far more pages than the 1,000 at which SQLite would make one by itself.
    answers = {date.fromordinal(day): "x" * 4000 for day in range(1, 2000)}
    with database.log_lock(path):
        adding = asyncio.create_task(asyncio.to_thread(history_store.add_beside_bot, path, answers))
        await asyncio.wait([adding], timeout=0.3)
        assert history_store.peek(path) == {}
    await adding
    assert (history_store.peek(path), path.stat().st_size) == (answers, before)


async def test_a_wipe_that_is_tried_again_does_not_rewrite_the_file_again(
    services, clock, monkeypatch
):
    rewrites, is_log_free = [], [True, False, True]

    async def rewrite():
        rewrites.append(clock())

    async def empty_log():
        return is_log_free.pop(0)

    monkeypatch.setattr(services.db, "rewrite", rewrite)
    monkeypatch.setattr(services.db, "empty_log", empty_log)
    await services.erasing.forget(GONE)
    clock.advance(seconds=10)
    await services.timers.run_due()
    assert (len(rewrites), is_log_free) == (1, [])
    is_log_free += [True, True]
    await services.erasing.forget(STAYS)
    assert len(rewrites) == 2


async def test_a_large_file_is_rewritten_once_within_the_hour(services, clock, monkeypatch):
    rewrites = []

    async def rewrite():
        rewrites.append(clock() - start)

    monkeypatch.setattr(privacy_service, "_SMALL_BYTES", 0)
    monkeypatch.setattr(services.db, "rewrite", rewrite)
    start = clock()
    for user_id in range(1, 4):
        await add_name(services, user_id)
        await services.erasing.forget(user_id)
        assert f"name{user_id}x".encode() not in on_disk()
        clock.advance(minutes=20)
        await services.timers.run_due()
    assert rewrites == [timedelta(hours=1)]


@pytest.mark.parametrize(
    "endings",
    [
        ("format-1.bak", "format-4.bak", "mine.bak"),
        ("replaced-1", "replaced-12", "replaced-1.mine"),
        ("replaced-1-wal", "replaced-2-shm", "replaced-by-hand"),
    ],
)
async def test_a_copy_that_was_set_aside_goes_when_it_is_a_week_old_and_only_after_a_deletion(
    services, clock, endings
):
    old, new, own = (Path(f"winnow.sqlite3.{ending}") for ending in endings)
    for copy, days in ((old, 30), (new, 5), (own, 30)):
        copy.touch()
        os.utime(copy, ((clock() - timedelta(days=days)).timestamp(),) * 2)
    await services.timers.run_due()
    assert old.exists()
    await services.erasing.forget(GONE)
    for left in ({new, own}, {new, own}, {own}):
        await services.timers.run_due()
        assert {copy for copy in (old, new, own) if copy.exists()} == left
        clock.advance(days=1)


async def test_a_server_that_plays_without_the_bot_user_keeps_its_data(services, clock, remove):
    await remove(5)  # Only to say that the bot is in no server.
    await services.server_settings.set_time_zone(1, "Tokyo")
    await services.servers.compare(lambda guild_id: False)
    clock.advance(days=10)
    round_, _ = await services.starts.start(person(1), Setup(SOLO))
    await services.rounds.guess(person(1), round_.id, round_.secrets[0])
    for kept in (True, False):
        clock.now += GRACE - timedelta(days=10 * kept)
        await services.timers.run_due()
        assert ("results" in holding("guild_id", 1)) == kept

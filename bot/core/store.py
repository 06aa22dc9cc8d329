"""The SQL that features share: games, settings, who has deleted their data, and ids."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from bot.core.connection import Record, Session
from bot.core.game import Game
from bot.core.server_setting import TIME_ZONE, ServerSetting, Value

# Select this beside the table's own columns, and `game_from_record` has all that it needs.
OWN_WORDS = "(SELECT words FROM word_lists WHERE word_lists.id = list_id) AS own_words"

_EPOCH = datetime(2026, 1, 1, tzinfo=UTC)  # A late one keeps ids short.
_IDS_PER_SECOND = 1000  # Far more than a table gains, so that the clock stays ahead.


# How a game is stored, in any table: as JSON in `game`, with its own list named by `list_id`.


def list_id(words: str) -> str:
    """A list is named by its contents, so that it is stored once however many games use it."""
    return hashlib.sha256(words.encode()).hexdigest()


async def game_columns(db: Session, game: Game) -> dict[str, str | None]:
    """Store the game's own list, if it has one, and return the values of the two columns."""
    fields = asdict(game)
    words = fields.pop("own_words")
    del fields["list_note"]
    return {"game": json.dumps(fields), "list_id": await store_list(db, words) if words else None}


async def store_list(db: Session, words: str) -> str:
    """Returns the list's id."""
    name = list_id(words)
    if not await db.value("SELECT 1 FROM word_lists WHERE id = ?", (name,)):
        await db.insert("word_lists", id=name, words=words)
    return name


def game_from_record(record: Record) -> Game:
    return Game(**json.loads(record["game"]), own_words=record["own_words"] or "")


async def delete_unused_lists(db: Session) -> None:
    tables = await db.tables_with("list_id")
    unused = (f"NOT EXISTS (SELECT 1 FROM {t} WHERE list_id = word_lists.id)" for t in tables)
    await db.run(f"DELETE FROM word_lists WHERE {' AND '.join(unused)}")


# What each user has chosen in /settings.


class Preferences(NamedTuple):
    high_contrast: bool = False
    word_list: str = "nyt"
    hard: bool = False
    familiar: bool = True


async def get_preferences(db: Session, user_id: int) -> Preferences:
    sql = "SELECT high_contrast, word_list, hard, familiar FROM preferences WHERE user_id = ?"
    for high_contrast, word_list, hard, familiar in await db.all(sql, (user_id,)):
        return Preferences(bool(high_contrast), word_list, bool(hard), bool(familiar))
    return Preferences()


async def put_preferences(db: Session, user_id: int, chosen: Preferences) -> None:
    await db.put("preferences", user_id=user_id, **chosen._asdict())


async def any_high_contrast(db: Session, user_ids: Iterable[int]) -> bool:
    sql = """SELECT max(high_contrast) FROM preferences
        WHERE user_id IN (SELECT value FROM json_each(?))"""
    return bool(await db.value(sql, (json.dumps(list(user_ids)),)))


# A server's settings.


async def server_setting(db: Session, guild_id: int, setting: ServerSetting[Value]) -> Value:
    sql = "SELECT value FROM server_settings WHERE guild_id = ? AND name = ?"
    stored = await db.value(sql, (guild_id, setting.name))
    if stored is None:
        return setting.default
    return type(setting.default)(json.loads(stored))


async def put_server_setting(
    db: Session, guild_id: int, setting: ServerSetting[Value], value: Value
) -> None:
    stored = json.dumps(value, default=sorted)  # JSON has no sets.
    await db.put("server_settings", guild_id=guild_id, name=setting.name, value=stored)


async def time_zone(db: Session, guild_id: int) -> str:
    return await server_setting(db, guild_id, TIME_ZONE)


async def has_time_zone(db: Session, guild_id: int) -> bool:
    """Whether a manager has chosen one, even if that is UTC."""
    sql = "SELECT 1 FROM server_settings WHERE guild_id = ? AND name = ?"
    return bool(await db.value(sql, (guild_id, TIME_ZONE.name)))


async def set_time_zone(db: Session, guild_id: int, zone: str) -> None:
    await put_server_setting(db, guild_id, TIME_ZONE, zone)


async def tracked_channels(db: Session, guild_id: int) -> list[int]:
    sql = "SELECT channel_id FROM tracked_channels WHERE guild_id = ?"
    return [channel_id for (channel_id,) in await db.all(sql, (guild_id,))]


async def set_tracked_channels(
    db: Session, guild_id: int, channel_ids: Iterable[int], now: datetime
) -> None:
    """A channel that was tracked already keeps its row."""
    old, new = set(await tracked_channels(db, guild_id)), set(channel_ids)
    for channel_id in old - new:
        sql = "DELETE FROM tracked_channels WHERE guild_id = ? AND channel_id = ?"
        await db.run(sql, (guild_id, channel_id))
    for channel_id in new - old:
        await db.insert(
            "tracked_channels",
            guild_id=guild_id,
            channel_id=channel_id,
            read_to=int(now.timestamp()),
        )


async def channels_read_to(db: Session) -> dict[int, tuple[int, int]]:
    found = await db.all("SELECT channel_id, guild_id, read_to FROM tracked_channels")
    return {channel_id: (guild_id, read_to) for channel_id, guild_id, read_to in found}


async def set_read_to(db: Session, channel_ids: Iterable[int], until: datetime) -> None:
    sql = """UPDATE tracked_channels SET read_to = max(read_to, ?)
        WHERE channel_id IN (SELECT value FROM json_each(?))"""
    await db.run(sql, (int(until.timestamp()), json.dumps(list(channel_ids))))


# Members who have deleted their data. `bot.privacy` does the deleting.


async def forgotten_at(db: Session, user_id: int) -> datetime | None:
    at = await db.value("SELECT at FROM forgotten WHERE user_id = ?", (user_id,))
    return None if at is None else datetime.fromtimestamp(at, UTC)


async def is_opted_out(db: Session, user_id: int) -> bool:
    """Whether they deleted their data, and have not asked to be recorded since."""
    return bool(await db.value("SELECT NOT opted_in FROM forgotten WHERE user_id = ?", (user_id,)))


async def opt_in(db: Session, user_id: int) -> None:
    await db.run("UPDATE forgotten SET opted_in = 1 WHERE user_id = ?", (user_id,))


# Keep the ids of new records above all that have been given out.
#
# Buttons name records by id, and they outlive a restore. AUTOINCREMENT alone would then give out
# the same ids again, and an old button would reach a stranger's game. So every start moves the
# counters up to the clock, which no restore turns back, however it is done.


async def skip_ids_to(db: Session, last_id: int) -> None:
    """From now on, each new record's id is higher than `last_id`."""
    await db.run(
        """INSERT INTO sqlite_sequence (name, seq) SELECT name, 0 FROM sqlite_master
        WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%'
        AND name NOT IN (SELECT name FROM sqlite_sequence)"""
    )
    await db.run("UPDATE sqlite_sequence SET seq = max(seq, ?)", (last_id,))


async def skip_ids_to_clock(db: Session, now: datetime) -> None:
    seconds = (now - _EPOCH) // timedelta(seconds=1)
    await skip_ids_to(db, seconds * _IDS_PER_SECOND)

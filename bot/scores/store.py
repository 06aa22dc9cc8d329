"""The SQL of single results, and of the names of their players."""

import json
from collections.abc import Iterable
from dataclasses import fields
from datetime import date
from typing import Any

from bot.core.connection import Parameters, Session
from bot.core.player import Player
from bot.scores.results import Result
from bot.scores.sources import Source

_COLUMNS = [field.name for field in fields(Result)]
_FLAGS = [field.name for field in fields(Result) if field.type is bool]
_KEY = "guild_id = ? AND user_id = ? AND source = ? AND number = ?"


# Results, one at a time.


def from_columns(values: dict[str, Any]) -> Result:
    values.update({flag: bool(values[flag]) for flag in _FLAGS if flag in values})
    return Result(**{**values, "day": date.fromordinal(values["day"])})


def to_columns(result: Result) -> dict[str, Any]:
    return vars(result) | {"day": result.day.toordinal()}


async def _results_where(db: Session, condition: str, parameters: Parameters) -> list[Result]:
    sql = f"SELECT {', '.join(_COLUMNS)} FROM results WHERE {condition}"
    return [from_columns(dict(record)) for record in await db.records(sql, parameters)]


async def get_result(
    db: Session, guild_id: int, user_id: int, source: str, number: int
) -> Result | None:
    return next(iter(await _results_where(db, _KEY, (guild_id, user_id, source, number))), None)


async def result_anywhere(db: Session, user_id: int, source: str, number: int) -> Result | None:
    condition = "user_id = ? AND source = ? AND number = ?"
    return next(iter(await _results_where(db, condition, (user_id, source, number))), None)


async def results_of_user(db: Session, user_id: int) -> list[Result]:
    return await _results_where(db, "user_id = ? ORDER BY day, source, number", (user_id,))


async def real_puzzles(
    db: Session, user_id: int, source: str, first: int, last: int
) -> list[Result]:
    """The user's results in every server for a range of puzzles, the latest first."""
    condition = "user_id = ? AND source = ? AND number BETWEEN ? AND ? ORDER BY number DESC"
    return await _results_where(db, condition, (user_id, source, first, last))


async def results_of_message(db: Session, message_id: int) -> list[Result]:
    return await _results_where(db, "message_id = ? AND message_id != 0", (message_id,))


async def results_of_server(
    db: Session, guild_id: int, after_user: int, users: int
) -> list[Result]:
    """Those of the next few players, in order of their ids."""
    condition = """guild_id = ?1 AND user_id IN (SELECT DISTINCT user_id FROM results NOT INDEXED
        WHERE guild_id = ?1 AND user_id > ?2 ORDER BY user_id LIMIT ?3) ORDER BY user_id"""
    return await _results_where(db, condition, (guild_id, after_user, users))


async def latest_results(
    db: Session, guild_id: int, user_id: int, skip: int, most: int, since: int = 0
) -> list[Result]:
    """With `since`, only those that their player shared from that time on."""
    condition = """+guild_id = ? AND user_id = ? AND recorded_at >= ?
        ORDER BY day DESC, number DESC LIMIT ? OFFSET ?"""
    return await _results_where(db, condition, (guild_id, user_id, since, most, skip))


async def latest_share(db: Session, user_id: int, source: str, since: int) -> Result | None:
    """The last with tiles that the user shared from that time on, in any server."""
    condition = """user_id = ? AND source = ? AND recorded_at >= ? AND grid != ''
        ORDER BY recorded_at DESC, number DESC LIMIT 1"""
    return next(iter(await _results_where(db, condition, (user_id, source, since))), None)


async def last_result(db: Session, user_id: int, source: Source) -> Result | None:
    """In any server."""
    condition = "user_id = ? AND source = ? AND boards = ? ORDER BY day DESC, guild_id DESC LIMIT 1"
    found = await _results_where(db, condition, (user_id, source.stored_as, source.boards))
    return next(iter(found), None)


async def put_result(db: Session, result: Result) -> None:
    await db.put("results", **to_columns(result))


async def delete_result(db: Session, result: Result) -> None:
    key = (result.guild_id, result.user_id, result.source, result.number)
    await db.run(f"DELETE FROM results WHERE {_KEY}", key)


# What a server's players are called, and who has left.


async def set_name(db: Session, guild_id: int, player: Player, *, current: bool = True) -> None:
    """A name that may not be `current`, such as an old message's, never replaces another."""
    if player.name:
        sql = "INTO names (guild_id, user_id, name) VALUES (?, ?, ?)"
        await db.run(f"INSERT OR {'REPLACE' if current else 'IGNORE'} {sql}", (guild_id, *player))
        await add_known_names(db, guild_id, player.id, [player.name])


async def add_known_names(db: Session, guild_id: int, user_id: int, names: Iterable[str]) -> None:
    sql = "INSERT OR IGNORE INTO known_names SELECT ?, ?, value FROM json_each(?)"
    await db.run(sql, (guild_id, user_id, json.dumps(list(names))))


async def known_names(db: Session, guild_id: int) -> list[Player]:
    """Each name that a player who is still in the server has been seen under."""
    sql = """SELECT json_group_array(json_array(user_id, name)) FROM known_names
        WHERE guild_id = ?1 AND user_id NOT IN (SELECT user_id FROM departed WHERE guild_id = ?1)"""
    return list(map(Player._make, json.loads(await db.value(sql, (guild_id,)))))


async def players(db: Session, guild_id: int, user_ids: Iterable[int]) -> dict[int, str]:
    """Those who have a result in the server, with their name or else an empty one."""
    sql = """SELECT value, coalesce(name, '')
        FROM json_each(?2) LEFT JOIN names ON user_id = value AND guild_id = ?1
        WHERE EXISTS (SELECT 1 FROM results WHERE guild_id = ?1 AND user_id = value)"""
    return dict(await db.all(sql, (guild_id, json.dumps(list(user_ids)))))


async def name_links(db: Session, guild_id: int) -> dict[str, int]:
    """Whose each name is, as a member or a manager has said. 0 is nobody."""
    return dict(
        await db.all("SELECT name, user_id FROM name_links WHERE guild_id = ?", (guild_id,))
    )


async def link_name(db: Session, guild_id: int, name: str, user_id: int) -> None:
    await db.put("name_links", guild_id=guild_id, name=name, user_id=user_id)


async def departed(db: Session, guild_id: int) -> set[int]:
    sql = "SELECT json_group_array(user_id) FROM departed WHERE guild_id = ?"
    return set(json.loads(await db.value(sql, (guild_id,))))


async def set_departed(db: Session, guild_id: int, user_id: int, has_left: bool) -> None:
    if has_left:
        await db.put("departed", guild_id=guild_id, user_id=user_id)
    else:
        await db.run("DELETE FROM departed WHERE guild_id = ? AND user_id = ?", (guild_id, user_id))


async def names(db: Session, guild_id: int, user_ids: Iterable[int]) -> dict[int, str]:
    sql = """SELECT user_id, name FROM names
        WHERE guild_id = ? AND user_id IN (SELECT value FROM json_each(?))"""
    return dict(await db.all(sql, (guild_id, json.dumps(list(user_ids)))))

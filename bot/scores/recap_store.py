"""The SQL of what the Wordle app has reported: its recaps, and each score in them."""

import hashlib
import json
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from bot.core.connection import Parameters, Session
from bot.scores.recap_dates import AGREES, DIFFERS, DatedRecap, Support
from bot.scores.sources import NYT


class AppScore(NamedTuple):
    guild_id: int
    message_id: int
    posted: int  # Unix seconds.
    user_id: int  # 0 while `name` is nobody's.
    name: str  # Where the app gave a name in place of an id.
    puzzle: int
    score: int
    hard: bool
    id: int | None = None


# Recaps.


async def add_recap(db: Session, guild_id: int, channel_id: int, recap: DatedRecap) -> None:
    """One that is known keeps its puzzle."""
    await db.run(
        """INSERT INTO recaps (message_id, posted, streak, puzzle, guild_id, channel_id)
        VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (message_id) DO UPDATE SET guild_id = ?5""",
        (recap.message_id, int(recap.posted.timestamp()), *recap[2:4], guild_id, channel_id),
    )


async def puzzle_of_recap(db: Session, message_id: int) -> int:
    return int(await db.value("SELECT puzzle FROM recaps WHERE message_id = ?", (message_id,)))


async def recaps_by_channel(db: Session, guild_id: int) -> list[list[DatedRecap]]:
    """Each channel's, oldest first."""
    sql = """SELECT channel_id, message_id, posted, streak, puzzle, inherited FROM recaps
        WHERE guild_id = ? ORDER BY posted, message_id"""
    channels: dict[int, list[DatedRecap]] = {}
    for channel_id, message_id, at, *rest in await db.all(sql, (guild_id,)):
        recap = DatedRecap(message_id, datetime.fromtimestamp(at, UTC), *rest)
        channels.setdefault(channel_id, []).append(recap)
    return list(channels.values())


async def forget_inherited_dates(db: Session, guild_id: int) -> None:
    await db.run("UPDATE recaps SET inherited = 0 WHERE guild_id = ?", (guild_id,))


async def support(db: Session, message_ids: Iterable[int]) -> Support:
    """How well these recaps agree with their players' other scores, on the days around theirs."""
    sql = f"""SELECT app.message_id, number,
            sum(iif(coalesce(claimed, iif(won, spent, {NYT.loss})) = score, {AGREES}, {DIFFERS}))
        FROM json_each(?) AS recap CROSS JOIN app_scores AS app ON app.message_id = recap.value
        CROSS JOIN results NOT INDEXED ON results.guild_id = app.guild_id
            AND results.user_id = app.user_id AND source = ?
            AND number BETWEEN puzzle - 2 AND puzzle + 2
        WHERE claimed OR NOT from_recap GROUP BY 1, 2"""
    found = await db.all(sql, (json.dumps(list(message_ids)), NYT.name))
    return {(message_id, puzzle): amount for message_id, puzzle, amount in found}


async def move_recaps(db: Session, shifts: dict[int, int]) -> None:
    """By so many days each. A removal of one of their scores moves with it."""
    moves = """WITH moves (message_id, days) AS (
        SELECT CAST(key AS INTEGER), value FROM json_each(:shifts))"""
    parameters = {"shifts": json.dumps(shifts), "nyt": NYT.name}
    await db.run(
        f"""{moves} UPDATE OR IGNORE removed_scores SET puzzle = removed_scores.puzzle + days
        FROM moves JOIN app_scores AS app USING (message_id)
        WHERE from_recap AND source = :nyt
        AND (app.guild_id, app.user_id, app.puzzle, app.score) = (
            removed_scores.guild_id, removed_scores.user_id, removed_scores.puzzle,
            removed_scores.score)""",
        parameters,
    )
    for table in ("recaps", "app_scores"):
        await db.run(
            f"""{moves} UPDATE {table} SET puzzle = puzzle + days FROM moves
            WHERE {table}.message_id = moves.message_id""",
            parameters,
        )


# Single scores.


async def _scores_where(db: Session, condition: str, parameters: Parameters) -> list[AppScore]:
    sql = f"SELECT {', '.join(AppScore._fields)} FROM app_scores WHERE {condition}"
    return list(map(AppScore._make, await db.all(sql, parameters)))


async def put_score(db: Session, score: AppScore) -> None:
    if score.id:
        await db.update("app_scores", score.id, user_id=score.user_id)
    else:
        await db.insert("app_scores", **score._asdict())


async def get_score(db: Session, guild_id: int, score_id: int) -> AppScore | None:
    return next(
        iter(await _scores_where(db, "id = ? AND guild_id = ?", (score_id, guild_id))), None
    )


async def scores_in(db: Session, message_id: int) -> list[AppScore]:
    return await _scores_where(db, "message_id = ? ORDER BY id", (message_id,))


async def scores_named(db: Session, guild_id: int, name: str) -> list[AppScore]:
    return await _scores_where(db, "guild_id = ? AND name = ? AND name != ''", (guild_id, name))


async def scores_around(db: Session, guild_id: int, user_id: int, puzzle: int) -> list[AppScore]:
    condition = "guild_id = ?1 AND user_id = ?2 AND puzzle BETWEEN ?3 - 1 AND ?3 + 1"
    return await _scores_where(db, condition, (guild_id, user_id, puzzle))


async def record_of(db: Session, guild_id: int, user_id: int, puzzle: int) -> AppScore | None:
    """The app's record of a game, unless it was removed. Taking back one's share leaves it be."""
    condition = """guild_id = ?1 AND user_id = ?2 AND puzzle = ?3 AND score NOT IN (
            SELECT score FROM removed_scores
            WHERE (guild_id, user_id, puzzle, source) = (?1, ?2, ?3, ?4)
            AND covers_app)
        ORDER BY id LIMIT 1"""
    return next(
        iter(await _scores_where(db, condition, (guild_id, user_id, puzzle, NYT.name))), None
    )


async def plain_names(db: Session, guild_id: int) -> list[tuple[int, str, int, int]]:
    """For each name: its last score's id, the name, whose that score is, and how many it has."""
    sql = """SELECT max(id), name, user_id, count(*) FROM app_scores
        WHERE guild_id = ? AND name != '' GROUP BY name ORDER BY user_id != 0, max(id) DESC"""
    return await db.all(sql, (guild_id,))


def _hashed(guild_id: int, name: str) -> str:
    return hashlib.sha256(f"{guild_id} {name}".encode()).hexdigest()


async def hashed_names(db: Session, user_id: int) -> str:
    """Of each name that recaps have had for a member. They outlast a deletion, as names may not."""
    sql = """SELECT guild_id, name FROM app_scores WHERE user_id = ?1 AND name != ''
        UNION SELECT guild_id, name FROM name_links WHERE user_id = ?1"""
    kept = await db.value("SELECT names FROM forgotten WHERE user_id = ?", (user_id,))
    hashes = {_hashed(*row) for row in await db.all(sql, (user_id,))}
    return " ".join(sorted(hashes.union((kept or "").split())))


async def deleted_member_named(db: Session, guild_id: int, name: str) -> int:
    """The id of a member who had that name in recaps and has deleted their data, or else 0."""
    sql = "SELECT user_id FROM forgotten WHERE instr(names, ?)"
    return await db.value(sql, (_hashed(guild_id, name),)) or 0


async def first_notice(db: Session, score: AppScore) -> bool:
    """Whether the channel has yet to be told of this score's name. From now on it has been."""
    sql = "SELECT max(noticed) FROM app_scores WHERE guild_id = ? AND name = ? AND name != ''"
    if await db.value(sql, (score.guild_id, score.name)):
        return False
    await db.run("UPDATE app_scores SET noticed = 1 WHERE id = ?", (score.id,))
    return True

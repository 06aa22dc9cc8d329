"""The SQL of removed scores: what keeps them from coming back, and what Undo needs."""

import json
from datetime import datetime
from typing import NamedTuple

from bot.core.connection import Parameters, Session
from bot.scores.results import Result
from bot.scores.store import from_columns, to_columns

_REMOVED_KEY = "guild_id = ? AND user_id = ? AND source = ? AND puzzle = ?"


class Removal(NamedTuple):
    result: Result
    by_player: bool  # Otherwise by a manager.


def _removed_key(result: Result) -> tuple[int, int, str, int]:
    return result.guild_id, result.user_id, result.source, result.number


async def add_removal(db: Session, removal: Removal, now: datetime) -> int:
    result, by_player = removal
    whose = {"guild_id": result.guild_id, "user_id": result.user_id, "by_player": by_player}
    what = {"source": result.source, "puzzle": result.number, "assisted": result.assisted}
    what["covers_app"] = result.from_recap or not by_player
    await db.put(
        "removed_scores", **whose, **what, score=result.score, from_recap=result.from_recap
    )
    if result.claimed:  # Or the share that the app's record overruled would come back.
        await db.put("removed_scores", **whose, **what, score=result.claimed, from_recap=False)
    stored = json.dumps(to_columns(result))
    return await db.insert("removals", **whose, at=int(now.timestamp()), result=stored)


async def get_removal(db: Session, guild_id: int, removal_id: int) -> Removal | None:
    return (await _removals_where(db, "guild_id = ? AND id = ?", (guild_id, removal_id))).get(
        removal_id
    )


async def latest_removals(db: Session, guild_id: int, skip: int, most: int) -> dict[int, Removal]:
    """By id, the latest first."""
    condition = "guild_id = ? ORDER BY id DESC LIMIT ? OFFSET ?"
    return await _removals_where(db, condition, (guild_id, most, skip))


async def _removals_where(
    db: Session, condition: str, parameters: Parameters
) -> dict[int, Removal]:
    found = await db.all(
        f"SELECT id, result, by_player FROM removals WHERE {condition}", parameters
    )
    return {key: Removal(from_columns(json.loads(stored)), bool(own)) for key, stored, own in found}


async def delete_removal(db: Session, removal_id: int) -> None:
    await db.run("DELETE FROM removals WHERE id = ?", (removal_id,))


async def was_removed_by_player(db: Session, result: Result) -> bool | None:
    """Who removed this very score: its player, or a manager. None if nobody did."""
    sql = f"SELECT by_player FROM removed_scores WHERE {_REMOVED_KEY} AND score = ?"
    found = await db.value(sql, (*_removed_key(result), result.score))
    return None if found is None else bool(found)


async def any_removed_was_helped(db: Session, result: Result) -> bool:
    """Whether a score for this puzzle was removed after it had been marked as helped."""
    sql = f"SELECT max(assisted) FROM removed_scores WHERE {_REMOVED_KEY}"
    return bool(await db.value(sql, _removed_key(result)))


async def lift_removal(db: Session, result: Result) -> None:
    sql = f"DELETE FROM removed_scores WHERE {_REMOVED_KEY} AND score IN (?, ?)"
    await db.run(sql, (*_removed_key(result), result.score, result.claimed))

"""What is kept about a user besides their games, and how it is all deleted."""

import json
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from bot.rounds.round import NOBODY, Player
from bot.storage.database import Session


class Preferences(NamedTuple):
    high_contrast: bool = False
    word_list: str = "nyt"
    hard: bool = False


async def preferences(db: Session, user_id: int) -> Preferences:
    sql = "SELECT high_contrast, word_list, hard FROM preferences WHERE user_id = ?"
    for high_contrast, word_list, hard in await db.all(sql, (user_id,)):
        return Preferences(bool(high_contrast), word_list, bool(hard))
    return Preferences()


async def set_preferences(db: Session, user_id: int, chosen: Preferences) -> None:
    sql = "REPLACE INTO preferences (user_id, high_contrast, word_list, hard) VALUES (?, ?, ?, ?)"
    await db.run(sql, (user_id, *chosen))


async def any_high_contrast(db: Session, user_ids: Iterable[int]) -> bool:
    sql = """SELECT max(high_contrast) FROM preferences
        WHERE user_id IN (SELECT value FROM json_each(?))"""
    return bool(await db.value(sql, (json.dumps(list(user_ids)),)))


async def set_name(db: Session, guild_id: int, player: Player) -> None:
    if player.name:
        await db.run(
            "REPLACE INTO names (guild_id, user_id, name) VALUES (?, ?, ?)", (guild_id, *player)
        )


async def names(db: Session, guild_id: int, user_ids: Iterable[int]) -> dict[int, str]:
    sql = """SELECT user_id, name FROM names
        WHERE guild_id = ? AND user_id IN (SELECT value FROM json_each(?))"""
    return dict(await db.all(sql, (guild_id, json.dumps(list(user_ids)))))


async def forget(db: Session, user_id: int, now: datetime) -> None:
    """Delete everything of the user's. Their rows in shared rounds stay, under no name."""
    await db.run("DELETE FROM rounds WHERE starter_id = ? AND mode != 'together'", (user_id,))
    await db.run("UPDATE rounds SET starter_id = ? WHERE starter_id = ?", (NOBODY, user_id))
    await db.run("UPDATE turns SET user_id = ?, name = '' WHERE user_id = ?", (NOBODY, user_id))
    for table in ("results", "removed_scores", "boards", "reviews", "preferences", "names"):
        await db.run(f"DELETE FROM {table} WHERE user_id = ?", (user_id,))
    await db.run(
        "REPLACE INTO forgotten (user_id, at) VALUES (?, ?)", (user_id, int(now.timestamp()))
    )


async def forgotten_at(db: Session, user_id: int) -> datetime | None:
    at = await db.value("SELECT at FROM forgotten WHERE user_id = ?", (user_id,))
    return None if at is None else datetime.fromtimestamp(at, UTC)

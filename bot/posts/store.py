"""Servers' daily posts, and members' reminders."""

from datetime import UTC, date, datetime
from typing import Any

from bot.core import timers
from bot.core.connection import Session
from bot.posts.schedule import Schedule

_DAYS = ("done", "sent", "before")


async def get_schedule(db: Session, kind: str, key: int) -> Schedule | None:
    sql = "SELECT * FROM schedules WHERE kind = ? AND key = ?"
    for record in await db.records(sql, (kind, key)):
        tried = record["tried"] and datetime.fromtimestamp(record["tried"], UTC)
        days = {column: date.fromordinal(record[column]) for column in _DAYS}
        columns: dict[str, Any] = dict(record) | days | {"tried": tried}
        return Schedule(**columns)._replace(active=bool(record["active"]))
    return None


async def put_schedule(db: Session, schedule: Schedule) -> None:
    tried = schedule.tried and int(schedule.tried.timestamp())
    days = {column: getattr(schedule, column).toordinal() for column in _DAYS}
    columns = schedule._asdict() | days | {"tried": tried}
    await db.put("schedules", **columns)


async def delete_schedule(db: Session, kind: str, key: int) -> None:
    await db.run("DELETE FROM schedules WHERE kind = ? AND key = ?", (kind, key))
    await timers.cancel(db, kind, key)


async def manager_of(db: Session, guild_id: int) -> int:
    """Who switched the server's daily post on, or 0 if that is not known."""
    return await db.value("SELECT user_id FROM post_managers WHERE guild_id = ?", (guild_id,)) or 0


async def set_manager(db: Session, guild_id: int, user_id: int) -> None:
    await db.put("post_managers", guild_id=guild_id, user_id=user_id)

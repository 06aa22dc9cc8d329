"""Hosted rounds, their turns, and the daily secrets."""

import json
from dataclasses import replace
from datetime import UTC, date, datetime
from typing import Any

from bot.rounds.round import Mode, Player, Round, State, Turn
from bot.storage.database import Parameters, Session

_COLUMNS = """guild_id, channel_id, starter_id, mode, rules, hard, secret, bot_guesses, day,
    touched, shown_words, state, assisted, message_id"""
_TURNS = """SELECT json_group_array(json_array(number, user_id, name, word))
    FROM turns WHERE round_id = rounds.id"""


def _round(record: Any) -> Round:
    guild_id, channel_id, starter_id, mode, rules, hard, secret, bot_guesses, *rest = record
    day, touched, shown_words, state, assisted, message_id, round_id, turns = rest
    return Round(
        guild_id,
        channel_id,
        starter_id,
        Mode(mode),
        rules,
        bool(hard),
        secret,
        bot_guesses,
        date.fromordinal(day),
        datetime.fromtimestamp(touched, UTC),
        tuple(shown_words.split()),
        tuple(Turn(Player(user, name), word) for _, user, name, word in sorted(json.loads(turns))),
        State(state),
        bool(assisted),
        message_id,
        round_id,
    )


async def _where(db: Session, condition: str, parameters: Parameters) -> list[Round]:
    sql = f"SELECT {_COLUMNS}, id, ({_TURNS}) FROM rounds WHERE {condition}"
    return [_round(record) for record in await db.all(sql, parameters)]


async def get(db: Session, round_id: int) -> Round | None:
    return next(iter(await _where(db, "id = ?", (round_id,))), None)


async def existing(
    db: Session, mode: Mode, guild_id: int, channel_id: int, user_id: int, day: date
) -> Round | None:
    """The round that stands in the way of a new one."""
    if mode is Mode.TOGETHER:
        found = await _where(
            db, "mode = 'together' AND state = 'open' AND channel_id = ?", (channel_id,)
        )
    elif mode is Mode.SOLO:
        condition = "mode = 'solo' AND state = 'open' AND guild_id = ? AND starter_id = ?"
        found = await _where(db, condition, (guild_id, user_id))
    else:
        condition = "mode = 'daily' AND guild_id = ? AND starter_id = ? AND day = ?"
        found = await _where(db, condition, (guild_id, user_id, day.toordinal()))
    return next(iter(found), None)


async def open_to(db: Session, user_id: int, channel_id: int) -> list[Round]:
    """Open rounds that the user started or guessed in, and the channel's; latest first."""
    condition = """+state = 'open' AND id IN (
        SELECT id FROM rounds WHERE starter_id = :user AND state = 'open'
        UNION SELECT round_id FROM turns WHERE user_id = :user
        UNION SELECT id FROM rounds
            WHERE mode = 'together' AND state = 'open' AND channel_id = :here
    ) ORDER BY touched DESC, id DESC"""
    return await _where(db, condition, {"user": user_id, "here": channel_id})


async def ended_private(db: Session, user_id: int, since: datetime) -> list[Round]:
    condition = "starter_id = ? AND mode != 'together' AND state != 'open' AND touched >= ?"
    return await _where(db, condition, (user_id, since.timestamp()))


async def idle_since(db: Session, moment: datetime, most: int) -> list[Round]:
    return await _where(db, "state = 'open' AND touched <= ? LIMIT ?", (moment.timestamp(), most))


async def insert(db: Session, new: Round) -> Round:
    round_id = await db.insert(
        f"INSERT INTO rounds ({_COLUMNS}) VALUES ({', '.join('?' * 14)})",
        (
            *(new.guild_id, new.channel_id, new.starter_id, new.mode, new.rules_name, new.hard),
            *(new.secret, new.bot_guesses, new.day.toordinal(), int(new.touched.timestamp())),
            *(" ".join(new.shown_words), new.state, new.assisted, new.message_id),
        ),
    )
    return replace(new, id=round_id)


async def update(db: Session, old: Round, new: Round) -> None:
    for number, (player, word) in list(enumerate(new.turns, 1))[len(old.turns) :]:
        sql = "INSERT INTO turns (round_id, number, user_id, name, word) VALUES (?, ?, ?, ?, ?)"
        await db.run(sql, (new.id, number, *player, word))
    await db.run(
        "UPDATE rounds SET state = ?, assisted = ?, touched = ? WHERE id = ?",
        (new.state, new.assisted, int(new.touched.timestamp()), new.id),
    )


async def set_message(db: Session, round_id: int, message_id: int) -> None:
    await db.run("UPDATE rounds SET message_id = ? WHERE id = ?", (message_id, round_id))


async def daily_secrets(db: Session, guild_id: int) -> dict[date, str]:
    """In the order in which they were drawn."""
    sql = "SELECT day, secret FROM daily_secrets WHERE guild_id = ? ORDER BY id"
    return {date.fromordinal(day): secret for day, secret in await db.all(sql, (guild_id,))}


async def add_daily_secret(db: Session, guild_id: int, day: date, secret: str) -> None:
    sql = "INSERT INTO daily_secrets (guild_id, day, secret) VALUES (?, ?, ?)"
    await db.run(sql, (guild_id, day.toordinal(), secret))


async def prune(db: Session, before: datetime, most: int) -> int:
    """Delete up to `most` rounds that ended long ago. Their results stay."""
    ended = [state for state in State if state is not State.OPEN]
    await db.run(
        f"""DELETE FROM rounds WHERE id IN (SELECT id FROM rounds
            WHERE state IN ({", ".join("?" * len(ended))}) AND touched < ? LIMIT ?)""",
        (*ended, before.timestamp(), most),
    )
    return int(await db.value("SELECT changes()"))

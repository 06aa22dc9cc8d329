"""The SQL of rounds, contests and daily secrets."""

import json
from dataclasses import replace
from datetime import UTC, date, datetime

from bot.core import store as core_store
from bot.core.connection import Parameters, Record, Session
from bot.core.player import Player
from bot.rounds.contest import Contest
from bot.rounds.modes import MODES, Mode
from bot.rounds.round import NOBODY, WINNOW, PlayedTurn, Round, State

_TURNS = """(SELECT json_group_array(json_array(number, user_id, name, word, json(replies)))
    FROM turns WHERE round_id = rounds.id) AS turns"""
_ADVISED = """(SELECT json_group_array(json_array(user_id, name))
    FROM round_help WHERE round_id = rounds.id) AS advised"""
_SETTER = "(SELECT starter_name FROM contests WHERE id = rounds.contest_id) AS setter_name"


# Hosted rounds, with their turns and hints.


def _moment(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def _round(record: Record) -> Round:
    turns = (
        PlayedTurn(Player(user_id, name), word, tuple(replies))
        for _, user_id, name, word, replies in sorted(json.loads(record["turns"]))
    )
    return Round(
        id=record["id"],
        guild_id=record["guild_id"],
        channel_id=record["channel_id"],
        starter=Player(record["starter_id"], record["starter_name"]),
        mode=MODES[record["mode"]],
        game=core_store.game_from_record(record),
        secrets=tuple(record["secrets"].split()),
        bot_guesses=record["bot_guesses"],
        day=date.fromordinal(record["day"]),
        usual_words=bool(record["usual_words"]),
        takes_turns=bool(record["takes_turns"]),
        contest_id=record["contest_id"] or 0,
        setter_name=record["setter_name"] or "",
        began=_moment(record["began"]),
        deadline=record["deadline"] and _moment(record["deadline"]),
        touched=_moment(record["touched"]),
        advised=tuple(sorted(map(Player._make, json.loads(record["advised"])))),
        turns=tuple(turns),
        state=State(record["state"]),
        assisted=bool(record["assisted"]),
        message_id=record["message_id"],
    )


def _changing_columns(round_: Round) -> dict[str, object]:
    return {
        "slot": round_.slot,
        "channel_id": round_.channel_id,
        "state": round_.state,
        "assisted": round_.assisted,
        "touched": int(round_.touched.timestamp()),
    }


async def _rounds_where(db: Session, condition: str, parameters: Parameters) -> list[Round]:
    columns = f"*, {_TURNS}, {_ADVISED}, {_SETTER}, {core_store.OWN_WORDS}"
    sql = f"SELECT {columns} FROM rounds WHERE {condition}"
    return [_round(record) for record in await db.records(sql, parameters)]


async def get_round(db: Session, round_id: int) -> Round | None:
    return next(iter(await _rounds_where(db, "id = ?", (round_id,))), None)


async def round_in_slot(db: Session, slot: str) -> Round | None:
    return next(iter(await _rounds_where(db, "slot = ?", (slot,))), None)


async def rounds_open_to(db: Session, user_id: int, channel_id: int) -> list[Round]:
    """Open rounds that the user started or guessed in, or may join here; latest first."""
    joinable = [mode.name for mode in MODES.values() if mode.anyone_guesses]
    # The + keeps SQLite from walking the index of every open round.
    condition = """+state = 'open' AND id IN (
        SELECT id FROM rounds WHERE starter_id = :user AND state = 'open'
        UNION SELECT round_id FROM turns WHERE user_id = :user
        UNION SELECT id FROM rounds INDEXED BY open_rounds_of_channel
            WHERE channel_id = :here AND state = 'open'
            AND mode IN (SELECT value FROM json_each(:joinable))
    ) ORDER BY touched DESC, id DESC"""
    parameters = {"user": user_id, "here": channel_id, "joinable": json.dumps(joinable)}
    return await _rounds_where(db, condition, parameters)


async def shared_round_in(db: Session, channel_id: int) -> Round | None:
    condition = """id IN (SELECT id FROM rounds INDEXED BY open_rounds_of_channel
        WHERE channel_id = ? AND state = 'open' AND message_id IS NOT NULL)"""
    return next(iter(await _rounds_where(db, condition, (channel_id,))), None)


async def shared_channels(db: Session) -> list[tuple[int, int]]:
    """The server and the channel of each open shared round."""
    sql = "SELECT guild_id, channel_id FROM rounds WHERE state = 'open' AND message_id IS NOT NULL"
    return await db.all(sql)


async def rounds_of_contest(db: Session, contest_id: int) -> list[Round]:
    return await _rounds_where(db, "contest_id = ? ORDER BY id", (contest_id,))


async def any_round_of_day(db: Session, guild_id: int, day: date, mode: Mode) -> Round | None:
    condition = "guild_id = ? AND day = ? AND mode = ? LIMIT 1"
    return next(
        iter(await _rounds_where(db, condition, (guild_id, day.toordinal(), mode.name))), None
    )


async def open_rounds_of(db: Session, guild_id: int, user_id: int, mode: Mode) -> list[Round]:
    """The user's open rounds of that mode in a server, latest first."""
    condition = """starter_id = ? AND state = 'open' AND +guild_id = ? AND +mode = ?
        ORDER BY +id DESC"""
    return await _rounds_where(db, condition, (user_id, guild_id, mode.name))


async def rounds_idle_since(db: Session, since: datetime, most: int) -> list[Round]:
    return await _rounds_where(
        db, "state = 'open' AND touched <= ? LIMIT ?", (since.timestamp(), most)
    )


async def insert_round(db: Session, new: Round) -> Round:
    round_id = await db.insert(
        "rounds",
        guild_id=new.guild_id,
        starter_id=new.starter.id,
        starter_name=new.starter.name,
        usual_words=new.usual_words,
        takes_turns=new.takes_turns,
        contest_id=new.contest_id or None,
        began=int(new.began.timestamp()),
        deadline=new.deadline and int(new.deadline.timestamp()),
        mode=new.mode.name,
        secrets=" ".join(new.secrets),
        bot_guesses=new.bot_guesses,
        day=new.day.toordinal(),
        message_id=new.message_id,
        **await core_store.game_columns(db, new.game),
        **_changing_columns(new),
    )
    return replace(new, id=round_id)


async def update_round(db: Session, old: Round, new: Round) -> None:
    for number, turn in list(enumerate(new.turns, 1))[len(old.turns) :]:
        await db.insert(
            "turns",
            round_id=new.id,
            number=number,
            user_id=turn.player.id,
            name=turn.player.name,
            word=turn.word,
            replies=json.dumps(turn.replies),
        )
    for player in set(new.advised).difference(old.advised):
        await db.put("round_help", round_id=new.id, user_id=player.id, name=player.name)
    await db.update("rounds", new.id, **_changing_columns(new))


async def keep_later_message(db: Session, table: str, row_id: int, message_id: int) -> int | None:
    """Store the later of a round's or a contest's two messages, and return the earlier one's id."""
    kept: int | None = await db.value(f"SELECT message_id FROM {table} WHERE id = ?", (row_id,))
    if kept and kept > message_id:
        return message_id
    await db.update(table, row_id, message_id=message_id)
    return kept


async def note_move(db: Session, user_id: int, round_id: int, at: datetime) -> None:
    await db.put("last_moves", user_id=user_id, round_id=round_id, at=int(at.timestamp()))


async def note_public_end(db: Session, channel_id: int, round_id: int | None, at: datetime) -> None:
    """Of a shared round, or with None of a race."""
    await db.put("last_moves", channel_id=channel_id, round_id=round_id, at=int(at.timestamp()))


async def last_move(
    db: Session, user_id: int, channel_id: int, *, moved_since: datetime, ended_since: datetime
) -> tuple[bool, Round | None]:
    """Whether there is one, and its round. An end in the channel counts, if it came later."""
    sql = """SELECT round_id FROM last_moves
        WHERE (user_id = ? AND at > ?) OR (channel_id = ? AND at > ?) ORDER BY +sequence DESC"""
    parameters = user_id, moved_since.timestamp(), channel_id, ended_since.timestamp()
    for (round_id,) in await db.all(sql, parameters):
        return True, await get_round(db, round_id) if round_id else None
    forgotten = await core_store.forgotten_at(db, user_id)  # That took their last move too.
    return forgotten is not None and forgotten > moved_since, None


async def prune_moves(db: Session, before: datetime) -> None:
    await db.run("DELETE FROM last_moves WHERE at < ?", (before.timestamp(),))


async def add_reply_guesser(db: Session, round_id: int, user_id: int) -> None:
    await db.put("reply_guessers", round_id=round_id, user_id=user_id)


async def is_reply_guesser(db: Session, round_id: int, user_id: int) -> bool:
    sql = "SELECT 1 FROM reply_guessers WHERE round_id = ? AND user_id = ?"
    return bool(await db.value(sql, (round_id, user_id)))


async def forget_player(db: Session, user_id: int) -> None:
    """Delete the rounds that were the user's alone. Their part in others stays, under no name."""
    for mode in MODES.values():
        if not mode.anyone_guesses:
            sql = "DELETE FROM rounds WHERE starter_id = ? AND mode = ?"
            await db.run(sql, (user_id, mode.name))
    for table in ("rounds", "contests"):
        sql = f"UPDATE {table} SET starter_id = ?, starter_name = '' WHERE starter_id = ?"
        await db.run(sql, (NOBODY, user_id))
    await db.run("UPDATE turns SET user_id = ?, name = '' WHERE user_id = ?", (NOBODY, user_id))


async def prune_rounds(db: Session, before: datetime, most: int) -> int:
    """Delete up to `most` rounds that ended long ago. Their results stay."""
    ended = [state for state in State if state is not State.OPEN]
    await db.run(
        f"""DELETE FROM rounds WHERE id IN (SELECT id FROM rounds
            WHERE state IN ({", ".join("?" * len(ended))}) AND touched < ? LIMIT ?)""",
        (*ended, before.timestamp(), most),
    )
    return int(await db.value("SELECT changes()"))


async def rounds_played_so(
    db: Session, guild_id: int, user_id: int, secret: str, words: str
) -> list[tuple[int, str]]:
    """The id and mode of each round with these very guesses, here or with the user in it."""
    found = await db.all(
        """SELECT coalesce(contest_id, id), mode, (SELECT group_concat(word, ' ')
            FROM (SELECT word FROM turns WHERE round_id = rounds.id ORDER BY number))
        FROM rounds WHERE secrets = ? AND ((guild_id AND guild_id = ?) OR starter_id = ?)
        ORDER BY id DESC""",
        (secret, guild_id, user_id),
    )
    return [(round_id, mode) for round_id, mode, played in found if played == words]


# Races and challenges. Each player's attempt is a round.


async def get_contest(db: Session, contest_id: int) -> Contest | None:
    sql = f"SELECT *, {core_store.OWN_WORDS} FROM contests WHERE id = ?"
    for record in await db.records(sql, (contest_id,)):
        bot_turns = json.loads(record["bot_turns"])
        return Contest(
            id=contest_id,
            guild_id=record["guild_id"],
            channel_id=record["channel_id"],
            starter=Player(record["starter_id"], record["starter_name"]),
            mode=MODES[record["mode"]],
            game=core_store.game_from_record(record),
            usual_words=bool(record["usual_words"]),
            secrets=tuple(record["secrets"].split()),
            bot_turns=tuple(
                PlayedTurn(WINNOW, word, tuple(replies)) for word, replies in bot_turns
            ),
            began=_moment(record["began"]),
            ends=_moment(record["ends"]),
            is_open=bool(record["is_open"]),
            entries=tuple(await rounds_of_contest(db, contest_id)),
            message_id=record["message_id"],
        )
    return None


async def contest_running_in(
    db: Session, guild_id: int, channel_id: int, mode: Mode, now: datetime
) -> int | None:
    sql = """SELECT id FROM contests
        WHERE guild_id = ? AND is_open = 1 AND channel_id = ? AND mode = ? AND +ends > ?"""
    found: int | None = await db.value(sql, (guild_id, channel_id, mode.name, now.timestamp()))
    return found


async def contests_not_joined(
    db: Session, guild_id: int, channel_id: int, user_id: int
) -> list[int]:
    """Those open in the channel, which the user has neither started nor joined; latest first."""
    sql = """SELECT id FROM contests
        WHERE guild_id = ?1 AND is_open = 1 AND channel_id = ?2 AND +starter_id != ?3
        AND NOT EXISTS (SELECT 1 FROM rounds WHERE contest_id = contests.id AND +starter_id = ?3)
        ORDER BY +id DESC"""
    return [contest_id for (contest_id,) in await db.all(sql, (guild_id, channel_id, user_id))]


async def contests_open_in(db: Session, guild_id: int, channel_id: int) -> list[int]:
    sql = "SELECT id FROM contests WHERE guild_id = ? AND is_open = 1 AND channel_id = ?"
    return [contest_id for (contest_id,) in await db.all(sql, (guild_id, channel_id))]


async def contest_channels(db: Session) -> list[tuple[int, int]]:
    """The server and the channel of each one that is open."""
    return await db.all("SELECT guild_id, channel_id FROM contests WHERE is_open")


async def contests_open_by(db: Session, guild_id: int, starter_id: int, mode: Mode) -> list[int]:
    sql = """SELECT id FROM contests
        WHERE starter_id = ? AND +guild_id = ? AND is_open AND mode = ? ORDER BY id"""
    return [contest_id for (contest_id,) in await db.all(sql, (starter_id, guild_id, mode.name))]


async def insert_contest(db: Session, new: Contest) -> Contest:
    contest_id = await db.insert(
        "contests",
        guild_id=new.guild_id,
        channel_id=new.channel_id,
        starter_id=new.starter.id,
        starter_name=new.starter.name,
        mode=new.mode.name,
        usual_words=new.usual_words,
        secrets=" ".join(new.secrets),
        bot_turns=json.dumps([(turn.word, turn.replies) for turn in new.bot_turns]),
        began=int(new.began.timestamp()),
        ends=int(new.ends.timestamp()),
        is_open=True,
        **await core_store.game_columns(db, new.game),
    )
    return replace(new, id=contest_id)


async def set_contest_end(db: Session, contest_id: int, ends: datetime, *, is_open: bool) -> None:
    await db.update("contests", contest_id, ends=int(ends.timestamp()), is_open=is_open)


async def prune_contests(db: Session, before: datetime, most: int) -> int:
    """Delete up to `most` contests that ended long ago. Their results stay."""
    await db.run(
        """DELETE FROM contests WHERE id IN (
            SELECT id FROM contests WHERE ends < ? AND NOT is_open LIMIT ?)""",
        (before.timestamp(), most),
    )
    return int(await db.value("SELECT changes()"))


# The secrets of each server's daily rounds.


async def daily_secrets(db: Session, guild_id: int) -> dict[date, str]:
    """In the order in which they were drawn."""
    sql = "SELECT day, secret FROM daily_secrets WHERE guild_id = ? ORDER BY id"
    return {date.fromordinal(day): secret for day, secret in await db.all(sql, (guild_id,))}


async def current_daily_day(db: Session, guild_id: int, today: date) -> date:
    """Today, unless a later day's round began before the time zone was moved west."""
    # No two zones' dates differ by more than two days. Anything later came from a wrong clock.
    sql = "SELECT max(day) FROM daily_secrets WHERE guild_id = ?1 AND day BETWEEN ?2 AND ?2 + 2"
    latest = await db.value(sql, (guild_id, today.toordinal()))
    return date.fromordinal(latest) if latest else today


async def put_daily_secret(db: Session, guild_id: int, day: date, secret: str) -> None:
    await db.put("daily_secrets", guild_id=guild_id, day=day.toordinal(), secret=secret)


# What a player typed, while a question or a refusal is about it.


async def insert_typed(db: Session, guild_id: int, user_id: int, text: str, at: datetime) -> int:
    return await db.insert(
        "typed_texts", guild_id=guild_id, user_id=user_id, text=text, at=int(at.timestamp())
    )


async def get_typed(db: Session, typed_id: int) -> tuple[int, str] | None:
    """The id of whoever typed it, and the text."""
    found = await db.all("SELECT user_id, text FROM typed_texts WHERE id = ?", (typed_id,))
    return next(iter(found), None)


async def prune_typed(db: Session, before: datetime) -> None:
    await db.run("DELETE FROM typed_texts WHERE at < ?", (before.timestamp(),))

"""The SQL of results in bulk: the queries behind /stats and the daily post."""

import json
from datetime import date, timedelta

import numpy as np

from bot.core import store as core_store
from bot.core.connection import Session
from bot.scores.card import CardResult, Marks
from bot.scores.periods import Period
from bot.scores.ranking import Scores
from bot.scores.sources import GAMES_OFF, NYT, SOURCES, Rivals, Source, source_of

_SCORE = "iif(won, spent, :loss)"
_OF_SOURCE = "source = :source AND boards = :boards"
_BY_DAY = "results INDEXED BY results_by_day"
# The index leads to one row at a time. For a longer stretch, reading all the server's is quicker.
_INDEXED_UP_TO = timedelta(days=100)
_EVER = (date.min, date.max)


def _of_player(guild_id: int) -> str:
    """In direct messages, the player's results everywhere."""
    return (
        "results NOT INDEXED WHERE guild_id = :guild AND user_id = :user"
        if guild_id
        else "results WHERE user_id = :user"
    )


def _parameters(guild_id: int, user_id: int, source: Source) -> dict[str, object]:
    whose = {"guild": guild_id, "user": user_id}
    return {**whose, "source": source.stored_as, "boards": source.boards, "loss": source.loss}


async def sources_in_server(db: Session, guild_id: int) -> list[Source]:
    """Those that it has played, and has not switched off. Each is one look in the index."""
    sql = f"""SELECT json_extract(value, '$[0]') AS name, json_extract(value, '$[1]') AS size
        FROM json_each(?2) WHERE EXISTS (
            SELECT 1 FROM {_BY_DAY} WHERE guild_id = ?1 AND source = name AND boards = size)"""
    sources = json.dumps([(source.stored_as, source.boards) for source in SOURCES.values()])
    played = [source_of(*columns) for columns in await db.all(sql, (guild_id, sources))]
    off = await core_store.server_setting(db, guild_id, GAMES_OFF)
    return [source for source in played if source.name not in off]


async def sources_of_player(db: Session, guild_id: int, user_id: int) -> list[Source]:
    """Wordle, then the other real puzzles, then rounds. Of each kind, the most played first."""
    sql = f"SELECT source, boards FROM {_of_player(guild_id)} GROUP BY 1, 2 ORDER BY count(*) DESC"
    played = [source_of(*row) for row in await db.all(sql, {"guild": guild_id, "user": user_id})]
    off = await core_store.server_setting(db, guild_id, GAMES_OFF)
    played.sort(key=lambda source: (source is not NYT, not source.site))
    return [source for source in played if source.name not in off]


async def usual_source(db: Session, guild_id: int) -> Source:
    """Wordle if it is played; or else the real puzzle played most; or else the kind of round."""
    played = await sources_in_server(db, guild_id)
    if NYT in played or not played:
        return NYT
    sql = f"SELECT count(*) FROM {_BY_DAY} WHERE guild_id = :guild AND {_OF_SOURCE}"
    games = {source: await db.value(sql, _parameters(guild_id, 0, source)) for source in played}
    return max(played, key=lambda source: (bool(source.site), games[source]))


async def own_day(db: Session, guild_id: int, user_id: int, source: Source, today: date) -> date:
    """The server's date, unless the player has played a later day's puzzle: then it is theirs."""
    if not source.site:
        return today
    sql = f"SELECT max(day) FROM {_of_player(guild_id)} AND {_OF_SOURCE}"
    latest = await db.value(sql, _parameters(guild_id, user_id, source))
    return max(today, date.fromordinal(latest or 1))


async def games_in_server(
    db: Session,
    guild_id: int,
    source: Source,
    days: tuple[date, date] = _EVER,
    *,
    reviewed: bool = False,
) -> Scores:
    """Those that are ranked. With `reviewed`, the unhelped ones that have a review, by skill."""
    first, last = days
    value, tables = _SCORE, _BY_DAY if last - first <= _INDEXED_UP_TO else "results NOT INDEXED"
    if reviewed:  # Copied advice is no skill.
        value = "skill"
        tables += """ CROSS JOIN skills ON NOT assisted AND skills.user_id = results.user_id
            AND (skills.source, skills.number) = (results.source, results.number)"""
    races = "group_concat(results.number)" if source.rivals is Rivals.SAME_ROUND else "NULL"
    # Each game is packed into one number, and all are fetched as one row: sqlite3 waits for the
    # GIL at every row, which adds up when the bot is busy.
    (lists,) = await db.all(
        f"""SELECT group_concat(user), group_concat(played), group_concat(packed),
            group_concat(race)
        FROM (
            SELECT results.user_id AS user, count(*) AS played, {races} AS race,
                group_concat(({value} * 2 + assisted) << 22 | results.day) AS packed
            FROM {tables} WHERE results.guild_id = :guild AND results.{_OF_SOURCE}
                AND results.day BETWEEN :first AND :last AND rules = 'wordle' AND NOT late
            GROUP BY results.user_id)""",
        _parameters(guild_id, 0, source) | {"first": first.toordinal(), "last": last.toordinal()},
    )
    user_ids, played, packed, race = (np.fromstring(it or "", np.int64, sep=",") for it in lists)
    player = np.repeat(np.arange(len(user_ids)), played)
    rest, day = np.divmod(packed, 1 << 22)  # The last date's ordinal has 22 bits.
    return Scores(
        source, user_ids, player, day, race if race.size else day, rest >> 1, rest & 1 == 1
    )


async def games_of_player(
    db: Session, guild_id: int, user_id: int, source: Source
) -> list[CardResult]:
    """A real puzzle that was recorded in several servers counts once."""
    puzzle = "number" if source.rivals is Rivals.SAME_ROUND else "day"
    records = await db.all(
        f"""SELECT {puzzle}, day, {_SCORE}, min({_SCORE} + assisted, :loss), min(late), hard,
            bot_guesses
        FROM {_of_player(guild_id)} AND {_OF_SOURCE} AND rules = 'wordle' GROUP BY number""",
        _parameters(guild_id, user_id, source),
    )
    return list(map(CardResult._make, records))


async def hard_mode_players(db: Session, guild_id: int, day: date) -> set[int]:
    """Of that day's Wordle."""
    sql = f"""SELECT user_id FROM {_BY_DAY}
        WHERE guild_id = :guild AND {_OF_SOURCE} AND day = :day AND hard"""
    parameters = _parameters(guild_id, 0, NYT) | {"day": day.toordinal()}
    return {user_id for (user_id,) in await db.all(sql, parameters)}


async def review_marks(db: Session, guild_id: int, user_id: int, period: Period) -> list[Marks]:
    """Of unhelped games reviewed or recorded in a server; in direct messages, of all of them."""
    sql = """SELECT day, skill, luck FROM skills
        WHERE user_id = ?2 AND NOT helped AND day BETWEEN ?3 AND ?4
        AND (?1 IN (0, guild_id) OR EXISTS (
            SELECT 1 FROM results
            WHERE (guild_id, user_id, source, number) = (?1, ?2, skills.source, skills.number)))
        ORDER BY day, id"""
    days = period.first.toordinal(), period.last.toordinal()
    return list(map(Marks._make, await db.all(sql, (guild_id, user_id, *days))))

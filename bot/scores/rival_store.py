"""The SQL of Winnow's own games, and of the answers that members' reviews have given."""

from datetime import date

from bot.core.connection import Session


async def add_member_answer(db: Session, guild_id: int, day: date, user_id: int, word: str) -> None:
    await db.put(
        "member_answers", guild_id=guild_id, day=day.toordinal(), user_id=user_id, word=word
    )


async def drop_member_answer(db: Session, guild_id: int, day: date, user_id: int) -> None:
    sql = "DELETE FROM member_answers WHERE guild_id = ? AND day = ? AND user_id = ?"
    await db.run(sql, (guild_id, day.toordinal(), user_id))


async def member_answers(db: Session, guild_id: int, first: date, last: date) -> dict[date, str]:
    """For the days on which all of the server's reviews agree."""
    sql = """SELECT day, min(word) FROM member_answers WHERE guild_id = ? AND day BETWEEN ? AND ?
        GROUP BY day HAVING min(word) = max(word)"""
    found = await db.all(sql, (guild_id, first.toordinal(), last.toordinal()))
    return {date.fromordinal(day): word for day, word in found}


async def clear_member_answers(db: Session, guild_id: int, day: date) -> None:
    sql = "DELETE FROM member_answers WHERE guild_id = ? AND day = ?"
    await db.run(sql, (guild_id, day.toordinal()))


async def games(db: Session, first: date, last: date) -> dict[tuple[date, str], tuple[int, int]]:
    """By day and answer: its scores without and with hard mode."""
    sql = "SELECT day, word, score, hard_score FROM winnow_games WHERE day BETWEEN ? AND ?"
    found = await db.all(sql, (first.toordinal(), last.toordinal()))
    return {(date.fromordinal(day), word): (score, hard) for day, word, score, hard in found}


async def put_game(db: Session, day: date, word: str, score: int, hard_score: int) -> None:
    await db.put("winnow_games", day=day.toordinal(), word=word, score=score, hard_score=hard_score)

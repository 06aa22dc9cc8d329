"""The SQL of reviewed games."""

from datetime import date

from bot.coach.reviewed import Highlight, ReviewedGame
from bot.core.connection import Parameters, Session
from bot.scores.results import Result
from bot.scores.sources import NYT


async def _games_where(db: Session, condition: str, parameters: Parameters) -> list[ReviewedGame]:
    sql = f"SELECT {', '.join(ReviewedGame._fields)} FROM skills WHERE {condition}"
    return [
        ReviewedGame(user_id, guild_id, date.fromordinal(day), *rest)
        for user_id, guild_id, day, *rest in await db.all(sql, parameters)
    ]


async def reviewed_since(db: Session, user_id: int, day: date) -> list[ReviewedGame]:
    """Oldest first."""
    return await _games_where(
        db, "user_id = ? AND day >= ? ORDER BY id", (user_id, day.toordinal())
    )


async def latest(db: Session, user_id: int, most: int) -> list[ReviewedGame]:
    """Of the games without help, the latest first."""
    condition = "user_id = ? AND NOT helped ORDER BY day DESC, id DESC LIMIT ?"
    return await _games_where(db, condition, (user_id, most))


async def review_of(db: Session, result: Result) -> ReviewedGame | None:
    key = result.user_id, result.source, result.number
    return next(
        iter(await _games_where(db, "user_id = ? AND source = ? AND number = ?", key)), None
    )


async def next_to_judge(db: Session) -> ReviewedGame | None:
    return next(iter(await _games_where(db, "slips IS NULL ORDER BY id DESC LIMIT 1", ())), None)


async def put_reviewed(db: Session, game: ReviewedGame) -> None:
    await db.put("skills", **game._asdict() | {"day": game.day.toordinal()})


async def delete_reviewed(db: Session, game: ReviewedGame) -> None:
    await db.run("DELETE FROM skills WHERE id = ?", (game.id,))


async def set_slips(db: Session, game: ReviewedGame, slips: str) -> None:
    await db.run("UPDATE skills SET slips = ? WHERE id = ? AND slips IS NULL", (slips, game.id))


async def highlights(db: Session, guild_id: int, day: date) -> list[Highlight]:
    """That day's unhelped Wordles whose reviews were shared in the server."""
    sql = """SELECT user_id, skill, luck FROM results INDEXED BY results_by_day
        CROSS JOIN skills USING (user_id, source, number)
        WHERE results.guild_id = ?1 AND source = ?2 AND boards = 1 AND results.day = ?3
            AND shared_in = ?1 AND NOT assisted AND NOT late ORDER BY user_id"""
    return list(map(Highlight._make, await db.all(sql, (guild_id, NYT.name, day.toordinal()))))

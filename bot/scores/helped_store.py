"""The SQL of the boards on which advice was shown."""

from datetime import UTC, datetime

from bot.core.connection import Session
from bot.scores.helped import Note


async def notes_of(db: Session, user_id: int, board_id: int | None = None) -> list[Note]:
    sql = """SELECT grid, at, disclaimed FROM help_notes
        WHERE user_id = ?1 AND (?2 IS NULL OR board_id = ?2)"""
    records = await db.all(sql, (user_id, board_id))
    return [Note(grid, datetime.fromtimestamp(at, UTC), bool(no)) for grid, at, no in records]


async def put_note(db: Session, user_id: int, board_id: int, note: Note) -> None:
    """In place of those of the board's notes that it begins with."""
    sql = "DELETE FROM help_notes WHERE user_id = ? AND board_id = ? AND instr(?, grid) = 1"
    await db.run(sql, (user_id, board_id, note.grid))
    columns = note._asdict() | {"at": int(note.at.timestamp())}
    await db.put("help_notes", user_id=user_id, board_id=board_id, **columns)


async def set_disclaimed(db: Session, user_id: int, board_id: int, disclaimed: bool) -> None:
    sql = "UPDATE help_notes SET disclaimed = ? WHERE user_id = ? AND board_id = ?"
    await db.run(sql, (disclaimed, user_id, board_id))


async def prune_notes(db: Session, before: datetime) -> None:
    await db.run("DELETE FROM help_notes WHERE at < ?", (before.timestamp(),))

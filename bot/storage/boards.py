"""Assist boards, their drafts, and reviews waiting to be shared."""

import json
from dataclasses import replace
from datetime import datetime
from typing import Any

from bot.boards.board import Board, BoardRow, Options
from bot.storage.database import Session

_KEPT_PER_USER = 10  # A board may hold a large word list.
_SELECT = """SELECT id, user_id, version, rows, next_word, next_tiles,
    word_list, rules, hard, strategy, own_words FROM boards"""


def _board(record: Any) -> Board:
    board_id, user_id, version, rows, word, tiles, word_list, rules, hard, strategy, own = record
    options = Options(word_list, rules, bool(hard), strategy, own)
    board_rows = tuple(BoardRow(*row) for row in json.loads(rows))
    return Board(user_id, options, board_rows, word, tiles, board_id, version)


async def get(db: Session, user_id: int, board_id: int) -> Board | None:
    records = await db.all(f"{_SELECT} WHERE id = ? AND user_id = ?", (board_id, user_id))
    return _board(records[0]) if records else None


async def get_open(db: Session, user_id: int, since: datetime) -> Board | None:
    where = "WHERE user_id = ? AND state = 'open' AND touched > ?"
    records = await db.all(f"{_SELECT} {where}", (user_id, since.timestamp()))
    return _board(records[0]) if records else None


async def typed_text(db: Session, board_id: int) -> str:
    return str(await db.value("SELECT typed FROM boards WHERE id = ?", (board_id,)) or "")


async def close_others(db: Session, user_id: int, board_id: int) -> None:
    sql = "UPDATE boards SET state = 'closed' WHERE user_id = ? AND state = 'open' AND id != ?"
    await db.run(sql, (user_id, board_id))


async def save(db: Session, board: Board, now: datetime) -> Board:
    """Make `board` the user's open one, or if it is solved leave them with none."""
    await close_others(db, board.user_id, board.id)
    return await _put(db, board, "closed" if board.solved else "open", "", now)


async def save_draft(db: Session, board: Board, typed: str, now: datetime) -> Board:
    return await _put(db, replace(board, id=0), "draft", typed, now)


async def _put(db: Session, board: Board, state: str, typed: str, now: datetime) -> Board:
    options = board.options
    board_id = await db.insert(
        """REPLACE INTO boards (id, user_id, state, version, touched, rows, next_word, next_tiles,
            typed, word_list, rules, hard, strategy, own_words)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        (
            *(board.id or None, board.user_id, state, board.version, int(now.timestamp())),
            *(json.dumps(board.rows), board.next_word, board.next_tiles, typed),
            *(options.word_list, options.rules, options.hard, options.strategy, options.own_words),
        ),
    )
    if not board.id:
        await db.run(
            """DELETE FROM boards WHERE id IN (SELECT id FROM boards
                WHERE user_id = ? AND state != 'open' ORDER BY id DESC LIMIT -1 OFFSET ?)""",
            (board.user_id, _KEPT_PER_USER),
        )
    return replace(board, id=board_id)


async def save_review(db: Session, user_id: int, share_text: str, now: datetime) -> int:
    sql = "INSERT INTO reviews (user_id, touched, share_text) VALUES (?, ?, ?)"
    return await db.insert(sql, (user_id, int(now.timestamp()), share_text))


async def review_text(db: Session, user_id: int, review_id: int) -> str | None:
    sql = "SELECT share_text FROM reviews WHERE id = ? AND user_id = ?"
    text: str | None = await db.value(sql, (review_id, user_id))
    return text


async def prune(db: Session, before: datetime) -> None:
    for table in ("boards", "reviews"):
        await db.run(f"DELETE FROM {table} WHERE touched < ?", (before.timestamp(),))

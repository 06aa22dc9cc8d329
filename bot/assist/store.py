"""The SQL of puzzles and reviews."""

import json
from dataclasses import replace
from datetime import datetime
from enum import StrEnum

from bot.assist.puzzle import Puzzle, PuzzleRow, Saved, Unread
from bot.assist.review import Played
from bot.core import store as core_store
from bot.core.connection import Parameters, Session
from bot.core.game import Game

_KEPT_PER_USER = 50
_PLAYED_FIELDS = ("text", "guesses", "secret", "hard", "reviewed_as")  # As stored, in a JSON list.


# Puzzles. Each change of the rows is a new record that names the one before it, for Undo.


class PuzzleState(StrEnum):
    OPEN = "open"  # The puzzle as it stands. A user has at most one.
    CLOSED = "closed"  # As it stood earlier.
    ASKED = "asked"  # The draft whose question the user has yet to answer. At most one, too.
    DRAFT = "draft"  # Any other draft.


async def _puzzle_where(db: Session, condition: str, parameters: Parameters) -> Saved | None:
    sql = f"SELECT *, {core_store.OWN_WORDS} FROM puzzles WHERE {condition}"
    for record in await db.records(sql, parameters):
        unread = Unread(record["unread_text"], record["unread_guesses"])
        puzzle = Puzzle(
            game=core_store.game_from_record(record),
            strategy=record["strategy"],
            rows=tuple(
                PuzzleRow(word, tuple(replies), *marks)
                for word, replies, *marks in json.loads(record["rows"])
            ),
            hints_only=bool(record["hints_only"]),
            knows_taps=bool(record["knows_taps"]),
            next_word=record["next_word"],
            next_tiles=tuple(record["next_tiles"].split(" ")) if record["next_tiles"] else (),
            taps=tuple(map(tuple, json.loads(record["taps"]))),
            next_board=record["next_board"],
            rating=record["rating"],
            hints=tuple(json.loads(record["hints"])),
            revealed=bool(record["revealed"]),
            draft=record["state"] in (PuzzleState.ASKED, PuzzleState.DRAFT),
            unread=unread if any(unread) else None,
        )
        first_id = record["first_id"] or record["id"]
        return Saved(puzzle, record["id"], record["previous_id"], first_id, record["touched"])
    return None


async def get_puzzle(db: Session, user_id: int, puzzle_id: int) -> Saved | None:
    return await _puzzle_where(db, "id = ? AND user_id = ?", (puzzle_id, user_id))


async def puzzle_in_state(
    db: Session, user_id: int, state: PuzzleState, since: datetime
) -> Saved | None:
    """The user's open puzzle or asked draft, unless it has been idle since before `since`."""
    condition = "user_id = ? AND state = ? AND touched > ?"
    return await _puzzle_where(db, condition, (user_id, state, since.timestamp()))


async def retire_puzzle(db: Session, user_id: int, state: PuzzleState) -> None:
    """Leave the user with no open puzzle, or with no asked draft. Its record stays."""
    becomes = {PuzzleState.OPEN: PuzzleState.CLOSED, PuzzleState.ASKED: PuzzleState.DRAFT}[state]
    sql = "UPDATE puzzles SET state = ? WHERE user_id = ? AND state = ?"
    await db.run(sql, (becomes, user_id, state))


async def put_puzzle(
    db: Session, user_id: int, saved: Saved, state: PuzzleState, now: datetime
) -> Saved:
    if state in (PuzzleState.OPEN, PuzzleState.ASKED):
        await retire_puzzle(db, user_id, state)
    puzzle, unread = saved.puzzle, saved.puzzle.unread or Unread()
    columns = {
        "state": state,
        "previous_id": saved.previous_id,
        "first_id": saved.first_id,
        "touched": int(now.timestamp()),
        "strategy": puzzle.strategy,
        "rows": json.dumps(puzzle.rows),
        "hints_only": puzzle.hints_only,
        "knows_taps": puzzle.knows_taps,
        "next_word": puzzle.next_word,
        "next_tiles": " ".join(puzzle.next_tiles),
        "taps": json.dumps(puzzle.taps),
        "next_board": puzzle.next_board,
        "rating": puzzle.rating,
        "hints": json.dumps(puzzle.hints),
        "revealed": puzzle.revealed,
        "unread_text": unread.text,
        "unread_guesses": unread.guesses,
        **await core_store.game_columns(db, puzzle.game),
    }
    if saved.id:
        await db.update("puzzles", saved.id, **columns)
        return saved
    puzzle_id = await db.insert("puzzles", user_id=user_id, **columns)
    await db.run(
        """DELETE FROM puzzles WHERE id IN (SELECT id FROM puzzles
            WHERE user_id = ? AND state != 'open' ORDER BY id DESC LIMIT -1 OFFSET ?)""",
        (user_id, _KEPT_PER_USER),
    )
    return replace(saved, id=puzzle_id, first_id=saved.first_id or puzzle_id)


async def prune_puzzles(db: Session, before: datetime) -> None:
    await db.run("DELETE FROM puzzles WHERE touched < ?", (before.timestamp(),))


# Reviews: what Share would post, or the input that Edit would bring back.


async def insert_review(
    db: Session, user_id: int, game: Game, played: Played, share_text: str, now: datetime
) -> int:
    return await db.insert(
        "reviews",
        user_id=user_id,
        touched=int(now.timestamp()),
        share_text=share_text,
        played=json.dumps([getattr(played, name) for name in _PLAYED_FIELDS]),
        **await core_store.game_columns(db, game),
    )


async def review_input(db: Session, user_id: int, review_id: int) -> tuple[Game, Played] | None:
    sql = f"SELECT game, played, {core_store.OWN_WORDS} FROM reviews WHERE id = ? AND user_id = ?"
    for record in await db.records(sql, (review_id, user_id)):
        stored = zip(_PLAYED_FIELDS, json.loads(record["played"]), strict=False)
        return core_store.game_from_record(record), Played(**dict(stored))
    return None


async def review_to_share(
    db: Session, user_id: int, review_id: int, place_id: int
) -> tuple[str, bool] | None:
    """The text to share, and whether that game has been shared there, from any review of it."""
    sql = """SELECT share_text, shared OR EXISTS (SELECT 1 FROM reviews AS other
            WHERE other.user_id = reviews.user_id AND other.shared = ?
                AND json_extract(other.played, '$[0]', '$[1]')
                    = json_extract(reviews.played, '$[0]', '$[1]'))
        FROM reviews WHERE id = ? AND user_id = ?"""
    for text, shared in await db.all(sql, (place_id, review_id, user_id)):
        return text, bool(shared)
    return None


async def set_shared(db: Session, review_id: int, place_id: int) -> None:
    """In that server or DM, or with 0 nowhere."""
    await db.update("reviews", review_id, shared=place_id)


async def prune_reviews(db: Session, before: datetime) -> None:
    await db.run("DELETE FROM reviews WHERE touched < ?", (before.timestamp(),))

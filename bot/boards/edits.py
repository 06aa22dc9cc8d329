"""What a player's text does to a board."""

from collections.abc import Sequence
from dataclasses import replace

from bot.boards.board import Board, BoardRow, Merge, from_paste, merge
from bot.pastes.rows import PastedRow, give_words, read_rows, read_words
from bot.solver import Solver


def apply_text(solver: Solver, board: Board, text: str, guesses: str) -> tuple[Board, Merge | None]:
    if not (text + guesses).strip():
        return board, None
    if board.rows and not text.strip():
        return board.with_rows(_reworded(board.rows, read_words(guesses))), None
    pasted = _read(solver, board, text, guesses)
    how, rows = merge(board.rows, pasted)
    if how is Merge.REPEATED:
        return replace(board, rows=tuple(rows)), how
    next_row = len(board.rows)
    if board.next_word and how is not Merge.REPLACED and not rows[next_row].word:
        rows[next_row] = BoardRow(board.next_word, rows[next_row].reply)
    return (replace(board, id=0) if how is Merge.REPLACED else board).with_rows(rows), how


def _read(solver: Solver, board: Board, text: str, guesses: str) -> list[BoardRow]:
    pasted = from_paste(read_rows(text, guesses, solver.words, solver.rules))
    # With the whole grid and only the new words, those words are for the new rows.
    known, given = board.rows, read_words(guesses)
    same_start = [row.reply for row in pasted[: len(known)]] == [row.reply for row in known]
    if given and known and same_start and not any(row.assumed for row in known):
        only_new = len(pasted) == len(known) + len(given) and given[0] != known[0].word
        if only_new and not pasted[-1].word:
            every_word = " ".join([*(row.word for row in known), *given])
            return from_paste(read_rows(text, every_word, solver.words, solver.rules))
    return pasted


def _reworded(rows: Sequence[BoardRow], words: list[str]) -> list[BoardRow]:
    """Words alone go to the assumed rows or, if there are more of them, to all from the top."""
    to_assumed = len(words) <= sum(row.assumed for row in rows)
    kept = [
        PastedRow(row.word if to_assumed and not row.assumed else None, row.reply) for row in rows
    ]
    named = from_paste(give_words(kept, words))
    return [new if new.word else old for old, new in zip(rows, named, strict=True)]

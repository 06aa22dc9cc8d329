"""The picture of a round: its boards, and a keyboard. A phone shows it at under half its size."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from bot.core.canvas import (
    Group,
    Ink,
    beside,
    box,
    card,
    has_glyph,
    ink_of,
    patched_box,
    png,
    stacked,
)
from bot.core.game import Game
from bot.rounds.alphabet import key_rows, keyboard, letters
from bot.rounds.modes import is_solved
from bot.rounds.round import Round
from bot.solver import Row, WordList
from bot.solver.rules import Board

_WIDTH, _MARGIN, _GAP = 660, 20, 6
_NARROWEST_TILE, _MOST_KEY_ROWS = 22, 5
_KEY_WIDTH, _KEY_HEIGHT = 56, 62
_FEWEST_ROWS = 6  # Of an adversary's board, which then grows as it is played.


class _Layout(NamedTuple):
    columns: int  # Boards side by side.
    width: int  # Of a tile.
    height: int
    gap: int  # Between tiles.
    apart: int  # Between boards.


def can_draw(game: Game) -> bool:
    """Whether the font has the list's letters, and all of the round can be read on a phone."""
    words = game.words
    return (
        len(key_rows(words)) <= _MOST_KEY_ROWS
        and _layout(game, game.limit).width >= _NARROWEST_TILE
        and all(letter.isalnum() and has_glyph(_face(words, letter)) for letter in letters(words))
    )


def board_png(round_: Round, high_contrast: bool) -> bytes:
    """Only for a game that `can_draw`."""
    game, boards = round_.game, round_.boards
    rows = _rows_shown(round_)
    layout = _layout(game, rows)
    drawn = [_board(game, board, rows, layout, high_contrast) for board in boards]
    bands = [
        beside(drawn[start : start + layout.columns], layout.apart)
        for start in range(0, len(drawn), layout.columns)
    ]
    keys = _keys(game, boards, layout.columns, high_contrast)
    whole = stacked([stacked(bands, layout.apart), keys], _MARGIN)
    picture = card(_WIDTH, whole.height + 2 * _MARGIN)
    whole.paste_on(picture, (_WIDTH - whole.width) // 2, _MARGIN)
    return png(picture)


def _rows_shown(round_: Round) -> int:
    """Empty rows are left out where there would be many: a taller picture is shown smaller."""
    game, needed = round_.game, len(round_.turns) + round_.is_open
    if game.adversary:
        return max(needed, _FEWEST_ROWS)
    return game.limit if game.boards <= 2 else max(needed, 3)


def _layout(game: Game, rows: int) -> _Layout:
    columns = 4 if game.boards > 4 else min(game.boards, 2)
    gap, apart = {1: (_GAP, 0), 2: (3, 28), 4: (2, 18)}[columns]
    # Counts follow the word, after a narrow space.
    cells = game.words.length + (0 if game.rules.has_tiles else len(game.rules.counted) + 0.5)
    room = (_WIDTH - _MARGIN - (columns - 1) * apart) / columns
    width = min(int((room + gap) / cells) - gap, 80 if game.rules.has_tiles else 54)
    all_rows = rows * -(-game.boards // columns)
    return _Layout(columns, width, min(width, max(640 // all_rows - gap, 30)), gap, apart)


def _face(words: WordList, letter: str) -> str:
    return words.capitals(letter).replace("ß", "ẞ")


def _board(game: Game, board: Board, rows: int, layout: _Layout, contrast: bool) -> Group:
    """A solved board among several has no empty rows, so that those left stand out."""
    is_done = game.boards > 1 and is_solved(game, board)
    empty = _row(game, None, layout, contrast)
    lines = [_row(game, row, layout, contrast) for row in board]
    lines += [Group(empty.width, empty.height) if is_done else empty] * (rows - len(board))
    return stacked(lines, layout.gap)


def _row(game: Game, row: Row | None, layout: _Layout, contrast: bool) -> Group:
    """Coloured letters; or plain ones, then a box for each number of the reply."""
    rules, words, (_, width, height, gap, _) = game.rules, game.words, layout

    def tile(mark: str, text: str) -> Image.Image:
        size = min(height * 2 // 3 if height > 45 else height * 4 // 5, width * 5 // 6)
        return box(width, height, ink_of(mark, contrast), text, size)

    if row is None:
        tiles = [box(width, height, Ink.EMPTY)] * words.length
        numbers = [] if rules.has_tiles else tiles[: len(rules.counted)]
    else:
        marks = row.reply if rules.has_tiles else ("G" if rules.wins(row) else "U") * words.length
        tiles = [tile(mark, _face(words, c)) for c, mark in zip(row.guess, marks, strict=True)]
        counts = {} if rules.has_tiles else rules.counts(row.reply)
        numbers = [tile(mark, str(number)) for mark, number in counts.items()]
    return beside([*tiles, Group(width // 3, height), *numbers] if numbers else tiles, gap)


def _keys(game: Game, boards: Sequence[Board], columns: int, contrast: bool) -> Group:
    words, rules = game.words, game.rules
    rows, known = key_rows(words), [keyboard(rules, board) for board in boards]
    width = min(_KEY_WIDTH, (_WIDTH - _MARGIN) // max(map(len, rows)) - _GAP)
    solved = [len(boards) > 1 and is_solved(game, board) for board in boards]

    def key(letter: str) -> Image.Image:
        if not any(letter in marks for marks in known):
            return box(width, _KEY_HEIGHT, Ink.KEY, _face(words, letter), 36)
        inks = tuple(
            Ink.EMPTY if is_done else ink_of(marks[letter], contrast)
            for marks, is_done in zip(known, solved, strict=True)
        )
        return _played_key(width, _face(words, letter), inks, columns)

    return stacked([beside(list(map(key, row)), _GAP) for row in rows], _GAP)


@lru_cache(maxsize=500)
def _played_key(width: int, face: str, inks: tuple[Ink, ...], columns: int) -> Image.Image:
    """With several boards it has a patch for each, laid out as the boards are."""
    if len(inks) == 1:
        return box(width, _KEY_HEIGHT, inks[0], face, 36)
    lines = [inks[start : start + columns] for start in range(0, len(inks), columns)]
    return patched_box(width, _KEY_HEIGHT, lines, face, 32)

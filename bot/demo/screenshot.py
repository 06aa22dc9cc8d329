"""A made-up screenshot, for a visitor who has no game at hand."""

from collections.abc import Sequence

from PIL import Image

from bot.core.canvas import Group, Ink, beside, box, card, ink_of, png, stacked
from bot.solver import Row

_PHONE = (780, 1400)
_TILE, _GAP, _ROWS = 116, 10, 6


def phone_screenshot(rows: Sequence[Row]) -> bytes:
    """A game in progress: a title, the rows so far, the empty ones, and a keyboard."""
    played = [
        [_tile(letter, mark) for letter, mark in zip(row.guess, row.reply, strict=True)]
        for row in rows
    ]
    empty = [[box(_TILE, _TILE, Ink.EMPTY)] * 5] * (_ROWS - len(rows))
    keys = [
        [box(62, 96, Ink.PLAIN, letter, 34) for letter in line]
        for line in ("QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM")
    ]
    title = box(_PHONE[0], 110, Ink.CARD, "A sample game", 48)
    page = stacked([title, _grid(played + empty), _grid(keys)], 70)
    picture = card(*_PHONE)
    page.paste_on(picture, 0, 20)
    return png(picture)


def _tile(letter: str, mark: str) -> Image.Image:
    return box(_TILE, _TILE, ink_of(mark, high_contrast=False), letter.upper(), 68)


def _grid(lines: Sequence[Sequence[Image.Image]]) -> Group:
    return stacked([beside(line, _GAP) for line in lines], _GAP)

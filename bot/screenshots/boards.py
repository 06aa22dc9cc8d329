"""A grid with all that can be seen in it: the shade and the likely letter of every tile."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bot.screenshots.glyphs import FloatArray, Pixels
from bot.screenshots.grids import Grid, crop
from bot.screenshots.hues import GREY, Shade, find_white, shade
from bot.screenshots.letters import ALPHABET, OTHER, letter_chances
from bot.screenshots.outskirts import with_outskirts
from bot.screenshots.seen import HIDDEN
from bot.screenshots.stacks import Stack, is_hemmed_in
from bot.screenshots.tiles import Tile, look_at, page_colours
from bot.solver import WordList

_KEYS = "qwertyuiop qwertzuiop azertyuiop asdfghjkl qsdfghjklm zxcvbnm yxcvbnm wxcvbn " + ALPHABET
_PLAIN = 24  # Of 255. The pixels of a bare page differ by less.


@dataclass(frozen=True)
class Line:
    """One row of a grid, whether entered, typed or empty."""

    tiles: list[Tile]
    chances: (
        FloatArray  # For each tile, as letter_chances gives them. All 1 where there is no letter.
    )
    white: FloatArray
    is_taller: bool = False  # Than the board's other rows, as the one being typed is in Quordle.

    @cached_property
    def shades(self) -> list[Shade | None]:
        return [None if it.colour is None else shade(it.colour, self.white) for it in self.tiles]

    @cached_property
    def other_shades(self) -> list[Shade | None]:
        colours = [tile.other_colour for tile in self.tiles]
        return [None if colour is None else shade(colour, self.white) for colour in colours]

    @cached_property
    def text(self) -> str:
        """Each tile's likeliest letter."""
        return "".join(
            (ALPHABET + HIDDEN)[chances.argmax() if tile.lettered else OTHER]
            for tile, chances in zip(self.tiles, self.chances, strict=True)
        )

    @property
    def coloured(self) -> list[Tile]:
        pairs = zip(self.tiles, self.shades, strict=True)
        return [tile for tile, shade in pairs if shade and shade.name != GREY]

    def is_keyboard(self, words: WordList) -> bool:
        text = self.text
        runs = (text[start : start + 4] for start in range(max(1, len(text) - 3)))
        needed = max(1, (len(text) - 2) // 2)
        # Dordle splits a key between two colours, which can hide its letter.
        top_keys = [seen == key for seen, key in zip(text, _KEYS, strict=False) if seen != HIDDEN]
        is_top_row = len(top_keys) >= 2 and all(top_keys) and text[0] != HIDDEN
        return text not in words and (is_top_row or sum(run in _KEYS for run in runs) >= needed)


@dataclass(frozen=True)
class Board:
    grid: Grid
    lines: list[Line]
    page_colours: list[FloatArray]
    is_cut: bool  # It runs to the top or the foot of the picture, so there may be more of it.
    height: int  # Its lines, and the blank ones below them that are not part of the grid.

    @property
    def page(self) -> list[Shade]:
        return [shade(colour, self.lines[0].white) for colour in self.page_colours]

    @property
    def letters(self) -> int:
        return sum(len(line.text.replace(HIDDEN, "")) for line in self.lines)


def make_board(picture: Pixels, stack: Stack, grids: list[Grid]) -> Board:
    """The board of `stack.grid`, which is one of `grids`."""
    grid = with_outskirts(picture, stack.grid, grids, look_down=not stack.bands)
    rows = look_at(picture, grid)
    height = len(rows) + len(stack.bands)
    if taller := stack.taller_row:
        rows += look_at(picture, replace(taller, columns=grid.columns))
    tiles = [tile for row in rows for tile in row]
    chances = np.ones((len(tiles), OTHER + 1), np.float32)
    glyphs = [tile.glyph for tile in tiles if tile.glyph and tile.lettered]
    chances[[tile.lettered for tile in tiles]] = letter_chances(glyphs)

    first = grid.corner
    last = grid.centre((grid.columns[-1], grid.rows[-1]))
    page = page_colours(picture, grid)
    colours = [tile.colour for tile in tiles if tile.colour is not None and tile.whole]
    white = find_white(crop(picture, (first + last) / 2, last - first + grid.size), colours + page)
    by_row = zip(rows, np.split(chances, len(rows)), strict=True)
    lines = [Line(row, its, white) for row, its in by_row]
    if taller or stack.starts_taller:
        lines[-1] = replace(lines[-1], is_taller=True)
    is_cut = _is_cut(picture, grid, first, last) or is_hemmed_in(picture, stack)
    return Board(grid, lines, page, is_cut, height)


def _is_cut(picture: Pixels, grid: Grid, first: FloatArray, last: FloatArray) -> bool:
    """Whether the picture's top or foot touches the tiles, or may cross a sliver of more of them.

    `first` and `last` are the centres of the corner tiles.
    """
    across, height = slice(max(0, int(first[0])), int(last[0])), grid.size[1]
    for edge, distance in ((0, first[1]), (-1, len(picture) - 1 - last[1])):
        margin, pixels = distance - height / 2, picture[edge, across]
        is_plain = not pixels.size or np.ptp(pixels, axis=0).max() < _PLAIN
        if margin <= 1 or (margin < height / 2 and not is_plain):
            return True
    return False


def in_one_light(boards: list[Board]) -> list[Board]:
    """Judge all their colours by one white, as some boards may have nothing white on them."""
    white = max((board.lines[0].white for board in boards), key=np.sum)
    return [
        replace(board, lines=[replace(line, white=white) for line in board.lines])
        for board in boards
    ]

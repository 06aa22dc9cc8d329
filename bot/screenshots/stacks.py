"""Follow a board down the picture, past the end of its grid of like tiles.

In Quordle only the entered rows make a regular grid. The row for the next guess is taller, and the
unused rows below it are faint, and may be strips that are not divided into tiles.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from bot.screenshots.glyphs import FloatArray, Pixels
from bot.screenshots.grids import Grid, crop
from bot.screenshots.tiles import look_at, page_colours

_MOST_LINES = 13  # Octordle's.
_FAINTEST_FILL = 4  # In grey levels from the page.
_INK = 70  # In grey levels from the fill. A letter differs by more, and a cursor by less.
_TO_GREY = np.array([0.299, 0.587, 0.114], np.float32)


class Band(NamedTuple):
    """One line of a board, as the rows of pixels that it fills."""

    top: int
    bottom: int
    blank: bool

    @property
    def height(self) -> int:
        return self.bottom - self.top


@dataclass(frozen=True)
class Stack:
    """A grid and the lines under it. Those are blank, but for a taller first one."""

    grid: Grid
    bands: list[Band]

    @property
    def taller_row(self) -> Grid | None:
        """The line right under the grid, as a grid of its own, if it is taller than the grid's."""
        if not self.bands or not _is_taller_row(self.bands[0], self.grid):
            return None
        top, bottom, _ = self.bands[0]
        return replace(
            self.grid,
            origin=np.array([self.grid.origin[0], (top + bottom) / 2]),
            size=np.array([self.grid.size[0], bottom - top - 1]),
            rows=range(1),
            boxes={},
        )

    @property
    def starts_taller(self) -> bool:
        """Whether the grid is itself the taller row, as it is before the first guess."""
        heights = [band.height for band in self.bands]
        is_lone = len(self.grid.rows) == 1
        return is_lone and len(heights) > 1 and _is_taller(self.grid.size[1], max(heights))

    def holds(self, other: Grid) -> bool:
        """Whether the other grid starts among these lines, and so is no board of its own."""
        if not self.bands or abs(other.spacing[0] / self.grid.spacing[0] - 1) > 0.04:
            return False
        top, bottom = other.corner[1], other.centre((0, other.rows[-1]))[1]
        first = self.bands[0]
        if not first.blank and top < first.bottom < bottom:
            return False  # That is the board, and this grid only a row that is half hidden.
        is_within = bool(first.top <= top < self.bands[-1].bottom)
        return is_within and any(it in self.grid.columns for it in self._columns_of(other))

    def widened(self, grids: list[Grid]) -> "Stack":
        """With the columns of the grids that it holds, as noise can hide a lone row's ends."""
        held = [self._columns_of(other) for other in grids if self.holds(other)]
        widest = max([self.grid.columns, *held], key=len)
        return replace(self, grid=replace(self.grid, columns=widest))

    def _columns_of(self, other: Grid) -> range:
        """The other grid's columns, as this one would number them."""
        first = round((other.corner[0] - self.grid.origin[0]) / self.grid.spacing[0])
        return range(first, first + len(other.columns))


def stack_under(picture: Pixels, grid: Grid) -> Stack:
    stack = _follow(picture, grid)
    if len(grid.rows) == len(stack.bands) == 1:
        return Stack(grid, [])  # As likely a row cut in half, and a whole one.
    return stack


def with_row_above(picture: Pixels, stack: Stack) -> Stack:
    """Take in a row of wide tiles above the grid, if it has letters and noise hid its outlines."""
    grid = stack.grid
    if stack.starts_taller:
        height = stack.bands[0].height
        # The row above the taller one is as far from it as the row below.
        y = 2 * grid.corner[1] - (stack.bands[0].top + height / 2)
        size = np.array([grid.size[0], height - 1])
        spacing = size + grid.spacing[0] - grid.size[0]
        grid = Grid(np.array([grid.origin[0], y]), spacing, size, grid.columns, range(1), boxes={})
    elif _has_wide_tiles(grid):
        grid = replace(grid, rows=range(grid.rows.start - 1, grid.rows.stop))
    else:
        return stack
    [tiles] = look_at(picture, replace(grid, rows=grid.rows[:1]))
    has_letters = sum(tile.lettered for tile in tiles) > len(tiles) / 2
    return stack_under(picture, grid) if has_letters else stack


def is_hemmed_in(picture: Pixels, stack: Stack) -> bool:
    """Whether something lies where another line would start, at the top or the foot.

    Boards of this kind scroll under a heading and a keyboard. Others may just be close to them.
    """
    grid, pages = stack.grid, page_colours(picture, stack.grid)
    if not (stack.bands or _has_wide_tiles(grid)) or not pages:
        return False
    first, last = grid.corner, grid.centre((grid.columns[-1], grid.rows[-1]))
    top = first[1] - grid.size[1] / 2 - 1
    foot = stack.bands[-1].bottom if stack.bands else last[1] + grid.size[1] / 2 + 1
    gap, size = grid.spacing[0] - grid.size[0], np.array([last[0] - first[0], 1])
    for y in (round(top - gap) - 0.5, round(foot + gap) + 0.5):
        pixels = crop(picture, np.array([(first[0] + last[0]) / 2, y]), size)
        # Keys may be of the page's colour, so that only the strips between them show.
        contrast = abs((pixels - pages[-1]) @ _TO_GREY)
        if pixels.size and (contrast > 2 * _FAINTEST_FILL).mean() > 0.06:
            return True
    return bool(foot >= len(picture) - 1)


def _follow(picture: Pixels, grid: Grid) -> Stack:
    last = grid.centre((grid.columns[-1], grid.rows[-1]))
    width, gap = grid.size[0], grid.spacing[0] - grid.size[0]
    start = round(last[1] + grid.size[1] / 2)
    left, right = max(0, round(grid.corner[0] - width / 2)), round(last[0] + width / 2)
    stop = start + round(_MOST_LINES * grid.spacing[0])
    pixels = picture[start:stop, left : right : max(1, (right - left) // 100)]
    pages = page_colours(picture, grid)
    if not pixels.size or not pages:
        return Stack(grid, [])
    contrast = (pixels - pages[-1]) @ _TO_GREY
    # Letters and the gaps between tiles take up less than half of any row of pixels.
    fills = np.sort(contrast, axis=1)[:, contrast.shape[1] // 2]

    bands: list[Band] = []
    end = 0
    while (inside := round(end + gap + 0.2 * width)) < len(fills):
        if abs(fills[inside]) < _FAINTEST_FILL:
            break
        top, bottom = _extent(fills, end, inside)
        if top - end > gap + 1 + 0.04 * width:
            break  # This is the space between two boards.
        margin = (bottom - top) // 5
        ink = abs(contrast[top + margin : bottom - margin] - fills[inside]) > _INK
        band = Band(start + top, start + bottom, blank=ink.mean() < 0.01)
        may_be_typed_in = not bands and _is_taller_row(band, grid)
        is_line = 0.35 * width < band.height < max(grid.spacing) + gap
        if not is_line or not (band.blank or may_be_typed_in):
            break
        bands.append(band)
        end = bottom
    return Stack(grid, bands)


def _extent(fills: FloatArray, start: int, inside: int) -> tuple[int, int]:
    """The rows round `inside`, from `start` on, that are nearer to its fill than to the page."""
    bare = np.flatnonzero(fills / fills[inside] < 0.5)
    top = bare[bare < inside].max(initial=start - 1) + 1
    return max(start, int(top)), int(bare[bare > inside].min(initial=len(fills)))


def _is_taller_row(band: Band, grid: Grid) -> bool:
    """Its tiles are about square and the grid's wide. Under square tiles, it would be keys."""
    is_square = bool(band.height > 0.8 * grid.size[0])
    return is_square and _has_wide_tiles(grid) and _is_taller(band.height, grid.size[1])


def _has_wide_tiles(grid: Grid) -> bool:
    return bool(grid.size[1] < 0.92 * grid.size[0])


def _is_taller(height: float, usual: float) -> bool:
    return bool(height > 1.06 * usual + 3)

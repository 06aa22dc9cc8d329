"""Add to a grid the outer rows and columns of which only a strip shows.

A toast or the picture's edge can leave a row without one whole tile. It must still be asked for.
"""

from dataclasses import replace

import numpy as np

from bot.screenshots.glyphs import Pixels
from bot.screenshots.grids import Cell, Grid, crop
from bot.screenshots.tiles import page_colours

_USUAL_ROWS = 6


def with_outskirts(picture: Pixels, grid: Grid, others: list[Grid], *, look_down: bool) -> Grid:
    # Room that another board or the keyboard takes up cannot be this board's.
    others = [it for it in others if it.boxes is not grid.boxes and _is_separate(it, grid)]

    def shows(cells: list[Cell], axis: int, side: int) -> bool:
        free = [cell for cell in cells if not any(it.holds(grid.centre(cell)) for it in others)]
        seen = sum(_strip_shows(picture, grid, cell, axis, side) for cell in free)
        # A toast may leave only a row's two ends. Columns are only ever cut, all the way down.
        return seen >= (max(2, 0.4 * len(cells)) if axis else 0.6 * len(cells))

    top, bottom = grid.rows.start, grid.rows.stop
    top -= shows([(column, top - 1) for column in grid.columns], 1, -1)
    if look_down:
        bottom += shows([(column, bottom) for column in grid.columns], 1, 1)
        if bottom - top == _USUAL_ROWS - 1:
            top -= _first_row_is_covered(picture, replace(grid, rows=range(top, bottom)))
    left, right = grid.columns.start, grid.columns.stop
    left -= shows([(left - 1, row) for row in grid.rows], 0, -1)
    right += shows([(right, row) for row in grid.rows], 0, 1)
    return replace(grid, columns=range(left, right), rows=range(top, bottom))


def _first_row_is_covered(picture: Pixels, grid: Grid) -> bool:
    """Whether a board that is a row short ends in plain view, and has something lying above it."""
    middle = (grid.columns[0] + grid.columns[-1]) / 2
    size = grid.size * (len(grid.columns), 0.8)
    above = crop(picture, grid.centre((middle, grid.rows[0] - 1)), size)
    below = crop(picture, grid.centre((middle, grid.rows[-1] + 1)), size)
    if min(len(above), len(below)) < size[1] - 1 or not above.size:
        return False
    unlike = [abs(above - page).max(axis=2) > 25 for page in page_colours(picture, grid)]
    return bool(unlike) and min(pixels.mean() for pixels in unlike) > 0.7


def _is_separate(other: Grid, grid: Grid) -> bool:
    """A lone row with the grid's spacing is not: that is how a row of cut tiles looks."""
    in_step = abs(other.spacing[0] / grid.spacing[0] - 1) < 0.02
    is_beside = abs(other.corner[0] - grid.corner[0]) > (len(grid.columns) - 1) * grid.spacing[0]
    is_cut_row = len(other.rows) == 1 and in_step and not is_beside
    return other.size[0] > 0.5 * grid.size[0] and not is_cut_row


def _strip_shows(picture: Pixels, grid: Grid, cell: Cell, axis: int, side: int) -> bool:
    """Whether the cell's side nearest the grid is of one colour, which ends where a tile would."""
    centre, size = grid.centre(cell), grid.spacing * 2 - grid.size + 2  # With the gap on each side.
    centre[axis] -= side * 0.39 * grid.size[axis]
    size[axis] = max(2, 0.08 * grid.size[axis])
    strip = crop(picture, centre, size)
    if min(strip.shape[:2]) < 1 or strip.shape[axis] < 0.9 * grid.size[1 - axis]:
        return False
    line = strip.mean(axis=1 - axis)
    away = abs(line - np.sort(line, axis=0)[len(line) // 2]).max(axis=1)
    end = round(len(line) / 2 - 0.36 * grid.size[1 - axis])
    ends = [away[:end].max(), away[-end:].max()]
    # A board cropped flush has no gap beyond its outer tiles, so one end must do for those.
    outer = strip.shape[axis] < size[1 - axis] - 1
    edge = max(ends) if outer else min(ends)
    return bool(edge > 6 + 3 * away[end:-end].max())

"""Look at each cell of a grid: its colour, its letter's shape, and whether either is covered."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from bot.screenshots.glyphs import FloatArray, Glyph, Pixels, cut_glyph, rim
from bot.screenshots.grids import Cell, Grid, crop

_SAME_COLOUR = 22  # How far red, green or blue strays within one tile of a poor JPEG.
# How much of a tile's width is looked at: nearly all, or as much as fits inside a round one.
_FACE, _ROUND_FACE = 0.92, 0.72
_AMPLE_SIDE = 44  # In pixels. A much larger tile is shrunk, to save time.


@dataclass(frozen=True)
class Tile:
    colour: FloatArray | None  # Red, green and blue. None if too little of the tile shows.
    glyph: Glyph | None
    whole: bool  # Its outline was found, all the way round.
    covered: bool  # Its letter, if it has one, cannot be trusted.
    other_colour: FloatArray | None = None  # Of its top, if `colour` is only that of its foot.

    @property
    def blank(self) -> bool:
        return self.glyph is None and not self.covered

    @property
    def lettered(self) -> bool:
        return self.glyph is not None and not self.covered


def look_at(picture: Pixels, grid: Grid) -> list[list[Tile]]:
    """The grid's tiles, row by row."""
    rows = _tiles(picture, grid, _FACE)
    if _count_covered(rows) > 0.15 * len(grid.rows) * len(grid.columns):
        rows = min(rows, _tiles(picture, grid, _ROUND_FACE), key=_count_covered)
    glyphs = [tile.glyph for row in rows for tile in row if tile.glyph and tile.lettered]
    if not glyphs:
        return rows
    usual = np.median([(glyph.top, glyph.bottom, glyph.middle) for glyph in glyphs], axis=0)
    return [[_check_place(tile, *usual) for tile in row] for row in rows]


def page_colours(picture: Pixels, grid: Grid) -> list[FloatArray]:
    """The colour between the tiles and that round the board. Blur can spoil either."""
    gap = np.maximum((grid.spacing - grid.size) / 3, 1)
    between = [
        crop(picture, grid.centre((column + 0.5, row)), gap)
        for column in grid.columns[:-1]
        for row in grid.rows
    ]
    beside = [
        crop(picture, grid.centre((column, row)), gap)
        for column in (grid.columns[0] - 0.65, grid.columns[-1] + 0.65)
        for row in grid.rows
    ]
    samples = (np.concatenate([part.reshape(-1, 3) for part in it]) for it in (between, beside))
    return [_median(pixels) for pixels in samples if pixels.size]


def _tiles(picture: Pixels, grid: Grid, face: float) -> list[list[Tile]]:
    return [[_tile(picture, grid, (x, y), face) for x in grid.columns] for y in grid.rows]


def _count_covered(rows: list[list[Tile]]) -> int:
    return sum(tile.covered for row in rows for tile in row)


def _tile(picture: Pixels, grid: Grid, cell: Cell, face: float) -> Tile:
    whole = cell in grid.boxes
    centre = grid.boxes[cell][:2] if whole else grid.centre(cell)
    size = (np.minimum(grid.boxes[cell][2:], grid.size) if whole else grid.size - 1) * face
    pixels = crop(picture, centre, size)
    if not pixels.size:
        return Tile(None, None, whole, covered=True)
    cut = (pixels.shape[1::-1] < 0.85 * size - 1).any()  # By the picture's edge.
    if (shrink := min(pixels.shape[:2]) // _AMPLE_SIDE) > 1:
        smaller = cv2.resize(
            pixels, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA
        )
        pixels = np.asarray(smaller, np.uint8)
    colour, evenness = _main_colour(rim(pixels))
    if cut:
        return Tile(colour if evenness > 0.5 else None, None, whole=False, covered=True)

    if evenness < (0.5 if whole else 0.75):
        # Toasts come down from the top, so the foot of the tile may still show its colour.
        strip = max(1, len(pixels) // 8)
        foot, top = _plain_colour(pixels[-strip:]), _plain_colour(pixels[:strip])
        return Tile(foot, None, whole=False, covered=True, other_colour=top)
    glyph = cut_glyph(np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), np.uint8))
    if glyph and glyph.crowded and whole and face == _FACE:
        return _tile(picture, grid, cell, 1)  # The letter may only be large, or off centre.
    return Tile(colour, glyph, whole, covered=glyph is not None and glyph.crowded)


def _check_place(tile: Tile, top: float, bottom: float, middle: float) -> Tile:
    """A letter that stops short of the others is partly covered: an E could pass for an F."""
    if tile.whole or not tile.glyph:
        return tile
    slack = 0.1 * (bottom - top) + 0.02
    short = abs(tile.glyph.top - top) > slack or tile.glyph.bottom < bottom - slack
    return replace(tile, covered=True) if short or abs(tile.glyph.middle - middle) > 0.06 else tile


def _plain_colour(strip: Pixels) -> FloatArray | None:
    colour, evenness = _main_colour(strip.reshape(-1, 3))
    return colour if evenness > 0.7 else None


def _main_colour(pixels: Pixels) -> tuple[FloatArray, float]:
    """The middle colour of some pixels, and the share of them that have it."""
    pixels = pixels[:: len(pixels) // 200 + 1]
    colour = _median(pixels)
    return colour, float((abs(pixels - colour).max(axis=1) <= _SAME_COLOUR).mean())


def _median(pixels: Pixels) -> FloatArray:
    colour: FloatArray = np.sort(pixels, axis=0)[len(pixels) // 2].astype(np.float32)
    return colour

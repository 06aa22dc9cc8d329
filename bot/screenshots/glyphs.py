"""Cut the letter out of one tile, as the small square picture that the classifier takes.

The training script uses this too, so the classifier learns from exactly what it will be shown.
"""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
FloatArray = NDArray[np.floating]

SIDE = 24  # Of the square, in pixels. The letter's longer side fills all but a margin.
_MARGIN = 2
_FAINTEST_INK = 16  # In grey levels from the tile's own. Anything fainter is noise.


class Glyph(NamedTuple):
    shape: FloatArray  # SIDE by SIDE, from 0 (no ink) to 1.
    # Where the ink lies, as shares of the tile's height and width.
    top: float
    bottom: float
    middle: float
    height: int  # In pixels.
    crowded: bool  # Something reaches in from the tile's edge to where the letter is.
    contrast: float = 255  # In grey levels from the tile's own.


def cut_glyph(tile: Pixels) -> Glyph | None:
    """The letter on a tile, given in grey and without its border. None if the tile is blank."""
    height, width = tile.shape
    ink = _ink(tile)
    strongest = float(
        ink[height // 5 : height - height // 5, width // 5 : width - width // 5].max()
    )
    if strongest < _FAINTEST_INK:
        return None
    ink = np.minimum(ink / strongest, 1)
    count, labels, stats, _ = cv2.connectedComponentsWithStats((ink > 0.4).astype(np.uint8))

    # Borders, rounded corners and toasts all touch the tile's edge. A letter does not.
    outer = np.zeros(count, bool)
    outer[np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])] = True
    outer[0] = False
    inner = ~outer
    inner[0] = False
    areas = stats[:, cv2.CC_STAT_AREA]
    if not inner.any():
        return Glyph(np.zeros((SIDE, SIDE), np.float32), 0, 1, 0.5, height, crowded=True)
    inner &= areas >= 0.04 * areas[inner].max()  # Not specks, but accents and the dot of an i.

    left, top = stats[inner, :2].min(axis=0)
    right, bottom = (stats[inner, :2] + stats[inner, 2:4]).max(axis=0)
    around = np.s_[max(top - 1, 0) : bottom + 1, max(left - 1, 0) : right + 1]
    centre = np.s_[height // 3 : height - height // 3, width // 3 : width - width // 3]
    crowded = bool(outer[labels[around]].any() or outer[labels[centre]].any())
    return Glyph(
        _fit(ink[top:bottom, left:right]),
        top / height,
        bottom / height,
        (left + right) / 2 / width,
        int(bottom - top),
        crowded,
        strongest,
    )


def rim(tile: Pixels) -> Pixels:
    """The pixels of a band round the tile, where a letter seldom reaches."""
    band = max(1, min(tile.shape[:2]) // 6)
    sides = (tile[:band], tile[-band:], tile[band:-band, :band], tile[band:-band, -band:])
    return np.concatenate([side.reshape(-1, *tile.shape[2:]) for side in sides])


def _ink(tile: Pixels) -> FloatArray:
    """How far each pixel is from the tile's own grey, whether the letter is lighter or darker."""
    ink: FloatArray = np.abs(tile.astype(np.float32) - np.float32(np.median(rim(tile))))
    return ink


def _fit(ink: FloatArray) -> FloatArray:
    scale = (SIDE - 2 * _MARGIN) / max(ink.shape)
    height, width = (max(1, round(side * scale)) for side in ink.shape)
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    top, left = (SIDE - height) // 2, (SIDE - width) // 2
    square = np.zeros((SIDE, SIDE), np.float32)
    square[top : top + height, left : left + width] = cv2.resize(
        ink, (width, height), interpolation=method
    )
    return square

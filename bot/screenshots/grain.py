"""Smooth a dithered picture, such as a frame of a GIF, in which no tile is of one colour."""

import cv2
import numpy as np

from bot.screenshots.glyphs import Pixels

_SPECK = 16  # A speck is this much lighter, or darker, than each of the four pixels beside it.
_MOST_SPECKS = 0.02  # As a share of the pixels. Small text makes a tenth as many.
_STRIDE = 7  # Between the rows that are sampled. It is odd, as dithers repeat every 2, 4 or 8.


def without_grain(picture: Pixels) -> Pixels:
    if min(picture.shape[:2]) < 3 or _share_of_specks(picture) <= _MOST_SPECKS:
        return picture
    # The blur evens out most of the pattern, and the filter the rest without softening the edges.
    blurred = cv2.GaussianBlur(picture, (3, 3), 0)
    return np.asarray(cv2.bilateralFilter(blurred, 5, sigmaColor=40, sigmaSpace=3), np.uint8)


def _share_of_specks(picture: Pixels) -> float:
    above, rows, below = (picture[start : len(picture) - 2 + start : _STRIDE] for start in range(3))
    beside = np.stack([above[:, 1:-1], below[:, 1:-1], rows[:, :-2], rows[:, 2:]])
    middle = rows[:, 1:-1].astype(np.int16)
    specks = (middle - beside.max(axis=0) > _SPECK) | (beside.min(axis=0) - middle > _SPECK)
    return float(specks.mean())

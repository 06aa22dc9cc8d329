"""Find everything that might be a tile: patches of one colour, closed in by edges.

No colour is assumed, so a filled tile and the inside of an outlined one are found alike.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.screenshots.glyphs import FloatArray, Pixels

# The steps in colour that count as an edge. A dimmed board needs a low one and a noisy JPEG a high
# one, so each is tried.
_EDGE_STEPS = (44, 22, 11, 5, 2)
_SMALLEST_SIDE = 9
_MOST_BOXES = 900  # For each step. Octordle has 520 tiles.
_BATCH = 100


def find_boxes(picture: Pixels) -> FloatArray:
    """One line for each box, largest first: its centre's x and y, its width and its height."""
    steps = _colour_steps(picture)
    found = np.concatenate([_flat_patches(steps, most) for most in _EDGE_STEPS])
    found = np.asfortranarray(found)  # It is compared column by column.
    # Most tiles are found several times, and noise spoils some of the finds. Of those that overlap,
    # keep the one that most others agree with.
    areas = found[:, 2] * found[:, 3]
    votes = np.zeros(len(found))
    for start in range(0, len(found), _BATCH):
        batch = slice(start, start + _BATCH)
        votes[batch] = _overlapping(found[batch], found, 0.02).sum(axis=1)
    keep = np.zeros(len(found), bool)
    spoken_for = keep.copy()
    for number in np.lexsort((-areas, -votes)):
        if not spoken_for[number]:
            keep[number] = True
            spoken_for |= _overlapping(found[number : number + 1], found, 0.15)[0]
    return found[keep][np.argsort(-areas[keep], kind="stable")]


def _overlapping(some: FloatArray, boxes: FloatArray, slack: float) -> NDArray[np.bool_]:
    """For each of `some`, the boxes of about its size whose centre is within `slack` of that."""
    near = np.ones((len(some), len(boxes)), bool)
    for part, share in enumerate((slack, slack, 0.2, 0.2)):
        limits = share * some[:, 2 + part % 2, None] + 1
        near &= abs(boxes[:, part] - some[:, part, None]) <= limits
    return near


def _colour_steps(picture: Pixels) -> Pixels:
    """For each pixel, the most that red, green or blue changes between it and its neighbours."""
    steps = np.zeros(picture.shape[:2], np.uint8)
    for channel in range(3):
        plane = cv2.extractChannel(picture, channel)
        change = cv2.morphologyEx(plane, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
        np.maximum(steps, change, out=steps)
    return steps


def _flat_patches(steps: Pixels, most: int) -> FloatArray:
    flat = (steps <= most).view(np.uint8)
    stats = cv2.connectedComponentsWithStats(flat, connectivity=4)[2][1:]
    stats = stats[stats[:, 2:4].min(axis=1) >= _SMALLEST_SIDE]
    left, top, width, height, area = stats.T.astype(np.float32)
    # A letter takes a bite out of the patch, but never most of it.
    tile_like = (area > 0.42 * width * height) & (width < 2.6 * height) & (height < 1.8 * width)
    boxes = np.stack([left + width / 2 - 0.5, top + height / 2 - 0.5, width, height], axis=1)
    largest = np.argsort(-area[tile_like], kind="stable")[:_MOST_BOXES]
    chosen: FloatArray = boxes[tile_like][largest]
    return chosen

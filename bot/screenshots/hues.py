"""Name a tile's colour as a person would, whatever dims or tints the picture."""

import colorsys
from typing import NamedTuple

import cv2
import numpy as np

from bot.screenshots.glyphs import FloatArray, Pixels

GREY = "grey"
# Each name holds up to this angle on the colour wheel. Amber could be meant as orange or as yellow.
_HUES = {9: "red", 26: "orange", 33: "amber", 70: "yellow", 180: "green", 250: "blue", 335: "pink"}
# A colour weaker than this is a grey. Many games' greys are bluish, so blue must be stronger.
_WEAKEST, _WEAKEST_BLUE = 14, 22


class Shade(NamedTuple):
    name: str
    lab: FloatArray  # In the CIELAB space, where distance is how different two colours look.

    @property
    def is_clue(self) -> bool:
        """Whether games use such a colour for a letter that is in the word."""
        return self.name in ("green", "yellow", "amber", "orange", "blue")

    @property
    def strength(self) -> float:
        """How far it is from a grey of its own lightness: its chroma."""
        return float(np.hypot(*self.lab[1:]))

    def distance(self, other: "Shade") -> float:
        return float(np.linalg.norm(self.lab - other.lab))


def shade(colour: FloatArray, white: FloatArray) -> Shade:
    corrected = np.minimum(colour / white, 1).astype(np.float32)
    lab = _lab(corrected)
    angle = 360 * colorsys.rgb_to_hsv(*map(float, corrected))[0]
    name = next((name for limit, name in _HUES.items() if angle < limit), "red")
    weakest = _WEAKEST_BLUE if name in ("blue", "pink") else _WEAKEST
    return Shade(name if np.hypot(*lab[1:]) >= weakest else GREY, lab)


def find_white(board: Pixels, colours: list[FloatArray]) -> FloatArray:
    """What white has become in this picture, judged by the board's letters or its page."""
    step = max(1, min(board.shape[:2]) // 120)
    brightest = np.percentile(board[::step, ::step].reshape(-1, 3), 99.7, axis=0)
    tinted: FloatArray = np.maximum(brightest, 60).astype(np.float32)
    plain = np.full(3, max(tinted.max(), 85), np.float32)
    # A night filter weakens blue most. Believe in one only if undoing it leaves a truer grey.
    red, green, blue = tinted
    if colours and red + 3 >= green >= blue >= 0.45 * red:
        before, after = (
            min(shade(colour, white).strength for colour in colours) for white in (plain, tinted)
        )
        if after < before:
            return tinted
    return plain


def _lab(colour: FloatArray) -> FloatArray:
    """Lightness from 0 to 100, and then the two axes of colour."""
    return np.asarray(cv2.cvtColor(colour.reshape(1, 1, 3), cv2.COLOR_RGB2Lab)[0, 0], np.float32)

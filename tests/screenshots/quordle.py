"""Draw Quordle's screen: wide tiles, a taller row for the next guess, and faint rows below it."""

from dataclasses import dataclass, replace

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from bot.solver.rules import colours
from tests.screenshots.drawing import load_font


@dataclass(frozen=True)
class Look:
    page: str
    text: str
    absent: str
    current: str
    unused: str
    bar: str
    keyboard: str
    key: str
    correct: str = "#00cc88"
    present: str = "#ffcc00"


_LIGHT = Look("white", "black", "#e4e4e7", "#d1d5db", "#f3f4f6", "#cbd5e1", "#bfdbfe", "white")
_DARK = Look("#1f2937", "white", "#374151", "#4b5563", "#111827", "#111827", "#164e63", "#6b7280")
_COLOUR_BLIND = {"correct": "#fb923c", "present": "#60a5fa"}
LOOKS = {
    "light": _LIGHT,
    "dark": _DARK,
    "light-colour-blind": replace(_LIGHT, **_COLOUR_BLIND),
    "dark-colour-blind": replace(_DARK, **_COLOUR_BLIND),
}
# The page's width and the window's, in CSS pixels, and how many real pixels each of those is.
SCREENS = {"desktop": (550, 1100, 1), "phone": (390, 390, 2)}
_GAP, _BOARD_GAP, _BAR = 4, 8, 40


def boards_of(secrets, guesses):
    """Each board's rows. A board takes no more guesses once it is solved."""
    ends = [guesses.index(it) + 1 if it in guesses else len(guesses) for it in secrets]
    return [
        [(guess, colours(guess, secret)) for guess in guesses[:end]]
        for secret, end in zip(secrets, ends, strict=True)
    ]


def quordle(
    boards,
    look="light",
    screen="desktop",
    *,
    shape=0.64,
    typed="",
    bars=True,
    fading=None,
    scroll=0,
    window=None,
):
    """A whole screen, with the boards in pairs.

    `shape` is a line's height over a column's width: the game offers 0.5 to 1. With `bars`, an
    unused row is one strip instead of five tiles. `fading` is how far, from 0 to 1, the last guess
    has turned to its colours. `window` is how many CSS pixels of the boards show above the
    keyboard, and `scroll` how many are hidden above.
    """
    look, (page, width, scale) = LOOKS[look], SCREENS[screen]
    column = (page - 2 * _BOARD_GAP) / 10
    lines, current = len(boards) + 5, max(map(len, boards)) - (fading is not None)
    heights = [column * (1 if line == current else shape) for line in range(lines)]
    block = sum(heights) + _BOARD_GAP
    window = window or block * len(boards) / 2 + _BOARD_GAP
    picture = Image.new("RGB", (width * scale, round((_BAR + window + 180) * scale)), look.page)
    pen = ImageDraw.Draw(picture)

    def box(x, y, wide, high, fill, letter="", ink=look.text):
        corners = (x + _GAP / 2, y + _GAP / 2, x + wide - _GAP / 2, y + high - _GAP / 2)
        left, top, right, bottom = (round(it * scale) for it in corners)
        pen.rounded_rectangle((left, top, right - 1, bottom - 1), 4 * scale, fill)
        font = load_font("roboto-regular", round(min(0.6 * wide, 0.68 * high) * scale))
        pen.text(((left + right) / 2, (top + bottom) / 2), letter.upper(), ink, font, "mm")

    for number, rows in enumerate(boards):
        left = (width - page + _BOARD_GAP) / 2 + number % 2 * (5 * column + _BOARD_GAP)
        top = _BAR + _BOARD_GAP + number // 2 * block - scroll
        for line, high in enumerate(heights):
            y = top + sum(heights[:line])
            tiles = _tiles(rows, line, current, typed, fading, look)
            for place, tile in enumerate(tiles or [(look.unused,)] * 5):
                box(left + place * column, y, column, high, *tile)
            if bars and not tiles:
                box(left, y, 5 * column, high, look.unused)

    pen.rectangle((0, 0, picture.width, _BAR * scale), look.bar)
    box((width - page) / 2 + 8, 4, 90, 32, "#6366f1", "Daily", "white")
    left, top = (width - page) / 2, _BAR + window
    pen.rectangle((0, top * scale, *picture.size), look.page)
    box(left - 2, top - 2, page + 4, 190, look.keyboard)
    key = (page - 8) / 10
    for line, keys in enumerate(("qwertyuiop", "asdfghjkl", "zxcvbnm")):
        for place, letter in enumerate(keys):
            x = width / 2 + (place - len(keys) / 2) * key
            box(x, top + 6 + 56 * line, key, 56, look.key, letter)
    return picture


def _tiles(rows, line, current, typed, fading, look):
    """The fill, letter and ink of each tile in a line. None if it is unused."""
    if line < len(rows):
        fills = {"G": look.correct, "Y": look.present, "B": look.absent}
        share = fading if line == current else 1
        return [
            (_mix(look.current, fills[mark], share), letter, look.text if mark == "B" else "black")
            for letter, mark in zip(*rows[line], strict=True)
        ]
    if line == current and not (rows and rows[-1][1] == "GGGGG"):
        return [(look.current, letter) for letter in typed.ljust(5)]
    return None


def _mix(start, end, share):
    pairs = zip(ImageColor.getrgb(start), ImageColor.getrgb(end), strict=True)
    return tuple(round(old + share * (new - old)) for old, new in pairs)


def dithered(picture):
    """As a frame of a GIF: 8 reds, 8 greens and 4 blues, mixed in Bayer's ordered pattern."""
    pattern = np.zeros((1, 1))
    for _ in range(3):
        pattern = np.block([[4 * pattern, 4 * pattern + 2], [4 * pattern + 3, 4 * pattern + 1]])
    y, x = np.indices((picture.height, picture.width))
    steps = np.array([36, 36, 85])
    levels = np.floor(np.array(picture) / steps + pattern[y % 8, x % 8, None] / 64)
    return Image.fromarray((np.minimum(levels, 255 // steps) * steps).astype(np.uint8))

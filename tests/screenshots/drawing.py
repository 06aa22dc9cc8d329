"""Draw screenshots of Wordle and its clones, for tests and benchmarks.

`screenshot(play("moist", "crane", "sloth"), theme="light")` gives the bytes of a PNG.
"""

import io
from dataclasses import dataclass, replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from bot.solver.rules import colours

# The classifier was trained on the first three families, and has never seen the others.
FONTS = {
    "franklin": ("fontpkg_libre_franklin", "LibreFranklin[wght].ttf"),
    "arimo": ("fontpkg_arimo", "Arimo[wght].ttf"),
    "roboto": ("font_roboto", "Roboto-Bold.ttf"),
    "hanken": ("font_hanken_grotesk", "HankenGrotesk-Bold.otf"),
    "hanken-light": ("font_hanken_grotesk", "HankenGrotesk-Regular.otf"),
    "serif": ("font_source_serif_pro", "SourceSerifPro-Semibold.otf"),
}
_ALL_FONTS = FONTS | {"roboto-regular": ("font_roboto", "Roboto-Regular.ttf")}  # Quordle's.


@dataclass(frozen=True)
class Theme:
    page: str
    text: str
    outline: str
    key: str
    correct: str
    present: str
    absent: str | None  # None: an absent tile stays as it was when typed.
    ink: str = "white"
    coloured_ink: str | None = None
    empty: str | None = None  # The fill of a tile that is not entered.
    rounding: float = 0
    gap: float = 0.08
    shape: float = 1  # A tile's height over its width.
    capitals: bool = True


_LIGHT = Theme("white", "black", "#d3d6da", "#d3d6da", "#6aaa64", "#c9b458", "#787c7e")
_DARK = Theme("#121213", "#f8f8f8", "#3a3a3c", "#818384", "#538d4e", "#b59f3b", "#3a3a3c")
_CONTRAST = {"correct": "#f5793a", "present": "#85c0f9"}
NYT_THEMES = {
    "light": _LIGHT,
    "dark": _DARK,
    "light-contrast": replace(_LIGHT, **_CONTRAST),
    "dark-contrast": replace(_DARK, **_CONTRAST, coloured_ink="black"),
}
CLONE_THEMES = {
    "slate": replace(_LIGHT, correct="#22c55e", present="#eab308", absent="#94a3b8", rounding=0.1),
    "navy": replace(
        _DARK, page="#0f172a", correct="#10b981", present="orange", absent="#334155", rounding=0.2
    ),
    "unfilled": replace(_LIGHT, absent=None, outline="black", ink="black", correct="#00cc88"),
    "pastel": replace(
        _LIGHT, page="#fbf6ea", correct="#a8dba0", present="#f7e38d", absent="#ccc", ink="#222"
    ),
    "traffic": replace(_DARK, correct="green", present="goldenrod", absent="firebrick", gap=0.2),
    "small-letters": replace(_LIGHT, capitals=False, rounding=0.15, gap=0.14),
    "wide": replace(
        _DARK, correct="#00cc88", present="#fc0", coloured_ink="black", empty="#222", shape=0.72
    ),
}
THEMES = NYT_THEMES | CLONE_THEMES


def play(secret, *guesses):
    return [(guess, colours(guess, secret)) for guess in guesses]


def screenshot(rows, theme="dark", *, format="PNG", **options):  # noqa: A002
    """The file's bytes. `rows` are (word, reply) pairs, and the options are those of `draw`."""
    return save(draw([rows], theme, **options), format)


def several_boards(turns, theme=None, **options):
    """Dordle, Quordle or Octordle, from rows that have a reply or None for each board."""
    count = len(turns[0][1])
    boards = [[(word, it[at]) for word, it in turns if it[at]] for at in range(count)]
    usual = {"tile": 44, "lines": count + 5}
    return draw(boards, theme or ("unfilled" if count == 2 else "wide"), **usual | options)


def save(picture, kind="PNG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **({"compress_level": 1} if kind == "PNG" else {}) | options)
    return file.getvalue()


def draw(
    boards,
    theme="dark",
    *,
    font="franklin",
    tile=62,
    layout="phone",
    typed="",
    toast="",
    lines=6,
    letters=True,
    across=2,
):
    """A picture of one or more boards, `across` to a line. `tile` is a tile's width in pixels.

    The layout is "phone" or "desktop", with a heading and a keyboard, or "crop", with neither.
    """
    theme = THEMES.get(theme, theme)
    length = next((len(rows[0][0]) for rows in boards if rows), 5)
    step = (tile * (1 + theme.gap), tile * (theme.shape + theme.gap))
    block = (step[0] * (length + 0.4), step[1] * (lines + 0.4))
    across = min(across, len(boards))
    wide = block[0] * (across - 1) + step[0] * length - tile * theme.gap
    high = block[1] * (-(-len(boards) // across) - 1) + step[1] * lines - tile * theme.gap
    side, top, foot = {"phone": (0.5, 2, 5), "desktop": (8, 1.5, 4), "crop": (0.1,) * 3}[layout]
    size = (round(wide + 2 * side * tile), round(high + (top + foot) * tile))
    picture = Image.new("RGB", size, theme.page)
    pen = ImageDraw.Draw(picture)
    face = load_font(font, round(tile * 0.52 * theme.shape**0.5))

    for number, rows in enumerate(boards):
        waiting = [] if rows and set(rows[-1][1]) == {"G"} else [(typed, "")]
        for line, (word, reply) in enumerate([*rows, *waiting, *[("", "")] * lines][:lines]):
            for place in range(length):
                x = side * tile + number % across * block[0] + place * step[0]
                y = top * tile + number // across * block[1] + line * step[1]
                box = [round(it) for it in (x, y, x + tile - 1, y + tile * theme.shape - 1)]
                letter = word[place : place + 1] if letters else ""
                _tile(pen, box, letter, reply[place : place + 1], theme, face)
    if layout != "crop":
        pen.text(
            (size[0] / 2, tile * 0.5), "Wordle", theme.text, load_font("serif", tile // 2), "mm"
        )
        pen.line((0, tile, size[0], tile), theme.outline)
        _keyboard(pen, size[0] / 2, high + (top + 0.4) * tile, tile, boards[0], theme, font)
    if toast:
        small, centre = load_font(font, tile // 4), (size[0] / 2, (top + 0.4) * tile)
        half = pen.textlength(toast, small) / 2 + tile / 4
        box = (centre[0] - half, centre[1] - tile / 3, centre[0] + half, centre[1] + tile / 3)
        pen.rounded_rectangle(box, tile / 15, theme.text)
        pen.text(centre, toast, theme.page, small, "mm")
    return picture


@cache
def load_font(name, size):
    package, file = _ALL_FONTS[name]
    folder = Path(find_spec(package).submodule_search_locations[0])
    font = ImageFont.truetype(folder / "files" / file, size)
    if "[wght]" in file:
        font.set_variation_by_axes([700])
    return font


def _fill(theme, mark):
    return {"G": theme.correct, "Y": theme.present, "B": theme.absent}.get(mark)


def _tile(pen, box, letter, mark, theme, face):
    width = box[2] - box[0]
    if fill := _fill(theme, mark):
        pen.rounded_rectangle(box, width * theme.rounding, fill)
        ink = theme.ink if mark == "B" else theme.coloured_ink or theme.ink
    else:
        outline = "#878a8c" if letter and theme.absent else theme.outline
        border = max(1, round(width / 31))
        pen.rounded_rectangle(box, width * theme.rounding, theme.empty, outline, border)
        ink = theme.text
    centre = ((box[0] + box[2]) / 2, (box[1] + box[3]) / 2)
    pen.text(centre, letter.upper() if theme.capitals else letter, ink, face, "mm")


def _keyboard(pen, middle, top, tile, rows, theme, font):
    told = [pair for word, reply in rows for pair in zip(word, reply, strict=True)]
    marks = dict(sorted(told, key=lambda pair: "BYG".index(pair[1])))
    step = tile * 0.62
    for line, keys in enumerate(("qwertyuiop", "asdfghjkl", "zxcvbnm")):
        for place, key in enumerate(keys):
            x, y = middle + (place - len(keys) / 2) * step, top + line * tile
            fill = _fill(theme, marks.get(key))
            box = (x + step * 0.07, y, x + step * 0.93, y + tile * 0.88)
            pen.rounded_rectangle(box, tile / 15, fill or theme.key)
            ink, face = theme.ink if fill else theme.text, load_font(font, tile // 3)
            pen.text((x + step / 2, y + tile * 0.44), key.upper(), ink, face, "mm")

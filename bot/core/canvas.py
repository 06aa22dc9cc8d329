"""Drawing shared by the pictures.

They are painted on their own dark card, so they look the same in Discord's dark and light
themes. Pixels index one fixed palette, which encodes several times faster than full colour.
"""

import io
import unicodedata
from collections.abc import Sequence
from enum import IntEnum
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from PIL import Image, ImageColor, ImageDraw, ImageFont

_SHADES = 8  # Steps of anti-aliasing between two colours.
_OVERSAMPLE = 3
# Fira Sans, © the Mozilla Foundation and Telefonica, under the SIL Open Font License.
_FONT = files("fontpkg_fira_sans") / "files" / "FiraSans-SemiBold.ttf"


class Ink(IntEnum):
    CARD = 0
    EMPTY = 1
    GREY = 2
    PLAIN = 3
    KEY = 4
    GREEN = 5
    YELLOW = 6
    ORANGE = 7
    BLUE = 8


_WHITE, _BLACK = "#ffffff", "#14151a"
_COLOURS = {  # Each fill, and the colour of text on it.
    Ink.CARD: ("#1b1c22", _WHITE),
    Ink.EMPTY: ("#282a32", _WHITE),
    Ink.GREY: ("#454852", _WHITE),
    Ink.PLAIN: ("#5f6b8c", _WHITE),
    Ink.KEY: ("#d3d6de", _BLACK),
    Ink.GREEN: ("#34873f", _WHITE),
    Ink.YELLOW: ("#e5bb2e", _BLACK),
    Ink.ORANGE: ("#f5793a", _BLACK),
    Ink.BLUE: ("#85c0f9", _BLACK),
}


def ink_of(mark: str, high_contrast: bool) -> Ink:
    found = (Ink.ORANGE, Ink.BLUE) if high_contrast else (Ink.GREEN, Ink.YELLOW)
    return {"G": found[0], "Y": found[1], "B": Ink.GREY, "U": Ink.PLAIN}[mark]


@cache
def _palette() -> bytes:
    """For each ink, a ramp from the card to its fill, then one from its fill to its text."""
    palette = bytearray()
    for fill, text in _COLOURS.values():
        for ends in ((_COLOURS[Ink.CARD][0], fill), (fill, text)):
            start, end = map(ImageColor.getrgb, ends)
            for shade in range(_SHADES):
                share = shade / (_SHADES - 1)
                palette += bytes(
                    round(a + (b - a) * share) for a, b in zip(start, end, strict=True)
                )
    return bytes(palette)


def _shaded(mask: Image.Image, ramp: int) -> Image.Image:
    return mask.point([ramp * _SHADES + round(level * (_SHADES - 1) / 255) for level in range(256)])


@lru_cache(maxsize=16)
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(_FONT), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1000)
def has_glyph(character: str) -> bool:
    """For a character that it lacks, a font draws the same box as for one that does not exist."""
    drawn, missing = (bytes(_font(24).getmask(text)) for text in (character, "\uffff"))
    return drawn != missing


def drawable(name: str) -> str:
    """A name without its emoji. Empty if the font lacks its letters, as it does Chinese ones."""
    name = unicodedata.normalize("NFKC", name)  # 𝓐𝓷𝓷 becomes Ann.
    if any(character.isalpha() and not has_glyph(character) for character in name):
        return ""
    return " ".join("".join(it for it in name if it == " " or has_glyph(it)).split())


@lru_cache(maxsize=1500)
def box(width: int, height: int, ink: Ink, text: str = "", size: int = 0) -> Image.Image:
    """A rounded box with centred text, as palette indices."""
    large = (width * _OVERSAMPLE, height * _OVERSAMPLE)
    shape, letters = Image.new("L", large), Image.new("L", large)
    radius = min(width, height) * _OVERSAMPLE // 8
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, large[0] - 1, large[1] - 1), radius, fill=255)
    picture = _shaded(shape.reduce(_OVERSAMPLE), 2 * ink)
    if text:
        font = _font(size * _OVERSAMPLE)
        baseline = (large[0] / 2, large[1] / 2 + 0.35 * size * _OVERSAMPLE)
        ImageDraw.Draw(letters).text(baseline, text, 255, font, anchor="ms")
        letters = letters.reduce(_OVERSAMPLE)
        picture.paste(_shaded(letters, 2 * ink + 1), mask=letters.point([0] + [255] * 255))
    return picture


def patched_box(
    width: int, height: int, lines: Sequence[Sequence[Ink]], text: str, size: int
) -> Image.Image:
    """A box of several colours in equal patches. Its text is outlined, to show on any of them."""
    patches = Image.new("L", (len(lines[0]), len(lines)))
    patches.putdata([fill_index(ink) for line in lines for ink in line])
    picture, shape = card(width, height), Image.new("L", (width, height))
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, width - 1, height - 1), width // 8, fill=255)
    picture.paste(patches.resize(picture.size, Image.Resampling.NEAREST), mask=shape)
    letters, outline = Image.new("L", picture.size), Image.new("1", picture.size)
    baseline = (width / 2, height / 2 + 0.35 * size)
    ImageDraw.Draw(letters).text(baseline, text, 255, _font(size), anchor="ms")
    ImageDraw.Draw(outline).text(baseline, text, 1, _font(size), anchor="ms", stroke_width=3)
    picture.paste(_shaded(letters, 2 * Ink.CARD + 1), mask=outline)
    return picture


def caption_box(width: int, height: int, text: str, size: int) -> Image.Image:
    """Text on the card, from the left, cut short to fit."""
    font, letters = _font(size), Image.new("L", (width, height))
    while font.getlength(text) > width:
        text = f"{text.removesuffix('…')[:-1].rstrip()}…"
    ImageDraw.Draw(letters).text((0, height / 2 + 0.35 * size), text, 255, font, anchor="ls")
    return _shaded(letters, 2 * Ink.CARD + 1)


def fill_index(ink: Ink) -> int:
    """The ink's own colour in the palette, for drawing lines."""
    return (2 * ink + 1) * _SHADES


def card(width: int, height: int) -> Image.Image:
    return Image.new("L", (width, height))


def png(picture: Image.Image) -> bytes:
    picture.putpalette(_palette())
    output = io.BytesIO()
    picture.save(output, "PNG", compress_level=3)
    return output.getvalue()


# Arrange small pictures in rows and columns. Nothing is copied until the whole is pasted.


class Group(NamedTuple):
    """Parts, each with its distance from the group's left and top. With none, it is a space."""

    width: int
    height: int
    parts: Sequence[tuple["Part", int, int]] = ()

    def paste_on(self, picture: Image.Image, left: int, top: int) -> None:
        for part, across, down in self.parts:
            if isinstance(part, Group):
                part.paste_on(picture, left + across, top + down)
            else:
                picture.paste(part, (left + across, top + down))


Part = Image.Image | Group


def beside(parts: Sequence[Part], gap: int) -> Group:
    placed, left = [], 0
    for part in parts:
        placed.append((part, left, 0))
        left += part.width + gap
    return Group(left - gap, parts[0].height, placed)


def stacked(parts: Sequence[Part], gap: int) -> Group:
    """One below another, centred."""
    placed, width, top = [], max(part.width for part in parts), 0
    for part in parts:
        placed.append((part, (width - part.width) // 2, top))
        top += part.height + gap
    return Group(width, top - gap, placed)

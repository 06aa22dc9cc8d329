"""Undo what keyboards, chat apps and editors do to text."""

import re

from bot.errors import PasteError
from bot.solver.text import compose

MAX_CHARACTERS = 4000

_STANDARD = {**dict.fromkeys("🟩🟢💚", "G"), **dict.fromkeys("🟨🟡💛", "Y")}
_HIGH_CONTRAST = {**dict.fromkeys("🟧🟠🧡", "G"), **dict.fromkeys("🟦🔵💙", "Y")}
TILES = {**_STANDARD, **_HIGH_CONTRAST, **dict.fromkeys("⬛⬜◼◻◾◽▪▫■□⚫⚪🖤🤍🩶🔲🔳", "B")}
ROUND_TILES = "🟢💚🟡💛🟠🧡🔵💙⚫⚪🖤🤍🩶"
SQUARE_TILES = "".join(tile for tile in TILES if tile not in ROUND_TILES)
FOREIGN_TILES = "🟪🟥🟫🟣🔴🟤"

COLOUR_NAMES = {
    "green": "🟩",
    "yellow": "🟨",
    "orange": "🟧",
    "blue": "🟦",
    "black": "⬛",
    "white": "⬛",
    "grey": "⬛",
    "gray": "⬛",
    "purple": "🟪",
    "red": "🟥",
    "brown": "🟫",
}
_COLOUR = "|".join(COLOUR_NAMES)
# ":green_square:" or ":black_large_square:"
_SHORT_CODE = re.compile(
    rf":(?:large_)?({_COLOUR})(?:_large|_medium|_small){{0,2}}_(?:square|circle|heart):", re.I
)
# "https://example.com", "<@123>" or "<:party:123>"
_LINK_OR_MENTION = re.compile(r"(?:https?://|www\.)\S+|<(?:[@#][!&]?|a?:\w{1,32}:)\d{1,20}>", re.I)
# Variation selectors, zero-width and direction marks, soft hyphens and the byte-order mark.
_INVISIBLE = re.compile("[\ufe0e\ufe0f\u200b-\u200f\u202a-\u202e\u2060-\u2069\u00ad\ufeff]")


def plain(text: str) -> str:
    """One form for each character, nothing invisible, and one kind of line end."""
    return "\n".join(compose(_INVISIBLE.sub("", text)).splitlines())


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise PasteError(f"That is {len(text):,} characters; the limit is {MAX_CHARACTERS:,}.")


def clean(text: str, keep_link: re.Pattern[str] | None = None) -> str:
    """A chat message made plain, with emoji for short codes and without links or mentions."""
    check_length(text)
    text = _SHORT_CODE.sub(lambda code: COLOUR_NAMES.get(code[1].lower(), " "), plain(text))
    return _LINK_OR_MENTION.sub(
        lambda it: it[0] if keep_link and keep_link.search(it[0]) else " ", text
    )


def check_tiles(text: str) -> None:
    """Refuse tiles whose meaning would have to be guessed."""
    used = set(text)
    if foreign := sorted(used.intersection(FOREIGN_TILES)):
        raise PasteError(f"This is not a Wordle grid: Wordle has no {foreign[0]} tile.")
    standard, contrast = sorted(used & _STANDARD.keys()), sorted(used & _HIGH_CONTRAST.keys())
    if standard and contrast:
        raise PasteError(
            f"This is not a Wordle grid: it mixes {standard[0]} with {contrast[0]}. "
            "Use 🟩🟨⬛, or 🟧🟦⬛ for high contrast."
        )

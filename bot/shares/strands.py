"""Strands, scored by hints. It cannot be lost."""

import re
from datetime import date

from bot.shares.scoring import Scoring
from bot.shares.site import NUMBER, Found, Share, Site, no_grid

_HEADING = re.compile(rf"\bstrands[ *_]{{0,3}}# ?{NUMBER}", re.IGNORECASE)  # "Strands #940"
# "“Garden shed”". It may hold a 💡 of its own.
_THEME = re.compile(r"\A[\s*_]*[“\"][^\n🔵🟡]*[”\"]")
# "💡🔵🔵\n🟡🔵". On holidays the circles are other emoji, so any will do.
_GRID = re.compile(r"(?:(?:[\u2300-\u2bff\U0001f000-\U0001faff]|:bulb:) ?\n?){4,}")


def _read(found: Found) -> Share:
    puzzle = found.puzzle(STRANDS)
    rest, has_theme = _THEME.subn("", found.rest)
    runs = _GRID.findall(rest)
    # Without the theme above them, emoji other than circles are only chat.
    if not (grids := [run for run in runs if "🔵" in run] or (runs if has_theme else [])):
        raise no_grid(STRANDS, puzzle)
    grid = grids[0].rstrip("💡 \n")  # A game ends on a word, so a last 💡 begins a remark.
    hints = grid.count("💡") + grid.count(":bulb:")
    return Share(STRANDS, puzzle, STRANDS.scoring.read(str(hints)))


STRANDS = Site(
    name="strands",
    title="Strands",
    first_day=date(2024, 3, 3),
    scoring=Scoring("hint", best=0, worst=40),
    headings=_HEADING.finditer,
    read=_read,
    example="Strands #940",
    mentions="strands",
)

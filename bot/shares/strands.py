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
    grids = _GRID.findall(_THEME.sub("", found.rest))
    if not grids:
        raise no_grid(STRANDS, puzzle)
    grid = next((grid for grid in grids if "🔵" in grid), grids[0])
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

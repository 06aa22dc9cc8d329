"""Strands, scored by hints. It cannot be lost."""

import re
from datetime import date

from bot.shares.scoring import Scoring
from bot.shares.site import NUMBER, Found, Share, Site, no_grid

_HEADING = re.compile(rf"\bstrands[ *_]{{0,3}}# ?{NUMBER}", re.IGNORECASE)  # "Strands #940"
# "“Garden shed”". It may hold a 💡 of its own.
_THEME = re.compile(r"\A[\s*_]*[“\"][^\n🔵🟡]*[”\"]")
# "💡🔵🔵\n🟡🔵", or "||💡🔵🔵||\n||🟡🔵||".
# On holidays the circles are other emoji, so any will do.
_GRID = re.compile(r"(?:(?:[\u2300-\u2bff\U0001f000-\U0001faff]|:bulb:)[\s|]{0,8}){4,}")


def _is_grid(run: str, has_theme: bool) -> bool:
    """A grid has one emoji for its words and another for its spangram. Others are only chat."""
    kinds = {character for character in run if not character.isascii()} - {"💡"}
    return len(kinds) > 1 and ("🔵" in kinds or has_theme)


def _read(found: Found) -> Share:
    puzzle = found.puzzle(STRANDS)
    rest, themes = _THEME.subn("", found.rest)
    if not (grids := [run for run in _GRID.findall(rest) if _is_grid(run, bool(themes))]):
        raise no_grid(STRANDS, puzzle)
    grid = max(grids, key=lambda run: "🔵" in run)
    # A game ends on a word, so any 💡 after the last circle is part of a remark.
    grid = grid[: max(map(grid.rfind, "🔵🟡"))]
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

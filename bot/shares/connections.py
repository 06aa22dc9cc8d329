"""Connections, scored by mistakes. The fourth loses."""

import re
from datetime import date

from bot.errors import PasteError
from bot.shares.scoring import Scoring
from bot.shares.site import NUMBER, Found, Share, Site, no_grid

# "Connections\nPuzzle #1201", but not "Connections: Sports Edition\nPuzzle #402".
_HEADING = re.compile(
    rf"\bconnections[\s*_:-]{{0,8}}(?:puzzle[ #]{{1,3}}|#){NUMBER}", re.IGNORECASE
)
_GROUPS = 4


def _read(found: Found) -> Share:
    puzzle, groups, mistakes = found.puzzle(CONNECTIONS), set(), 0
    if not (rows := found.rows("🟨🟩🟦🟪", _GROUPS)):
        raise no_grid(CONNECTIONS, puzzle)
    for row in rows:
        if len(set(row)) == 1:
            groups.add(row)
        else:
            mistakes += 1
        if len(groups) == _GROUPS or mistakes == CONNECTIONS.scoring.loss:
            return Share(CONNECTIONS, puzzle, mistakes)
    raise PasteError(
        f"{CONNECTIONS.label(puzzle)} ends before its fourth group or its fourth mistake. "
        "Paste all of it."
    )


CONNECTIONS = Site(
    name="connections",
    title="Connections",
    first_day=date(2023, 6, 11),
    scoring=Scoring("mistake", best=0, worst=3, can_be_lost=True),
    headings=_HEADING.finditer,
    read=_read,
    example="Connections Puzzle #1201",
    mentions="connections",
)

"""Worldle, the country by its outline, scored by guesses."""

import re
from datetime import date

from bot.errors import PasteError
from bot.pastes.text import SQUARE_TILES
from bot.shares.scoring import OutOf
from bot.shares.site import NUMBER, Found, Share, Site, no_grid
from bot.solver.text import count

# "#Worldle #1718 (05.10.2026) 2/6". A loss has an X, or an emoji, for its number.
_HEADING = re.compile(
    rf"#?\bworldle[ *_#]{{1,5}}{NUMBER}(?: \([\d./ -]{{6,12}}\))?[ *_]{{1,4}}(?P<guesses>\S)/6",
    re.IGNORECASE,
)


def _read(found: Found) -> Share:
    puzzle, guesses = found.puzzle(WORLDLE), found.heading["guesses"]
    score = WORLDLE.scoring.read(guesses if guesses.isdigit() else "X")
    if not (rows := found.rows(SQUARE_TILES, 5)):
        raise no_grid(WORLDLE, puzzle)
    if score < WORLDLE.scoring.loss and len(rows) < score:
        raise PasteError(
            f"{WORLDLE.label(puzzle)} says {score}/6, but its grid has {count(len(rows), 'row')}."
        )
    if score < WORLDLE.scoring.loss and set(rows[score - 1]).intersection("🟨⬛⬜"):
        raise PasteError(f"{WORLDLE.label(puzzle)} says {score}/6, but row {score} is no win.")
    return Share(WORLDLE, puzzle, score)


WORLDLE = Site(
    name="worldle",
    title="Worldle",
    first_day=date(2022, 1, 21),
    scoring=OutOf(6),
    headings=_HEADING.finditer,
    read=_read,
    example="#Worldle #1718 2/6",
    mentions="worldle",
)

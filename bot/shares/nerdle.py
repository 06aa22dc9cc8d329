"""Classic Nerdle, the sum of eight characters, scored by guesses."""

import re
from datetime import date

from bot.errors import PasteError
from bot.pastes.text import FOREIGN_TILES, SQUARE_TILES
from bot.shares.scoring import OutOf
from bot.shares.site import NUMBER, Found, NotAShareError, Share, Site, no_grid

# "nerdlegame 1720 3/6"
_HEADING = re.compile(
    rf"\bnerdle(?:game)?[ *_#]{{1,5}}{NUMBER}[ *_]{{1,4}}(?P<guesses>[1-6x])/6", re.IGNORECASE
)
_VARIANTS = ("mini", "micro", "midi", "maxi", "bi", "quad", "speed", "instant", "pro", "decoy")


def _read(found: Found) -> Share:
    if (variant := found.word_before.lower()) in _VARIANTS:
        raise NotAShareError(f"That is {variant.title()} Nerdle. I track only the classic one.")
    puzzle, score = found.puzzle(NERDLE), NERDLE.scoring.read(found.heading["guesses"])
    if not (rows := found.rows(SQUARE_TILES + FOREIGN_TILES, 8)):
        raise no_grid(NERDLE, puzzle)
    wins = (number for number, row in enumerate(rows, 1) if set(row) in ({"🟩"}, {"🟧"}))
    if next(wins, len(rows) + 1 if len(rows) >= 6 else 0) != score:
        raise PasteError(
            f"{NERDLE.label(puzzle)} says {NERDLE.scoring.text(score)}, but its grid does not."
        )
    return Share(NERDLE, puzzle, score)


NERDLE = Site(
    name="nerdle",
    title="Nerdle",
    first_day=date(2022, 1, 19),
    scoring=OutOf(6),
    headings=_HEADING.finditer,
    read=_read,
    example="nerdlegame 1720 3/6",
    mentions="nerdle",
)

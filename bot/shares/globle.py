"""Globle, the country by its distance, scored by guesses. It cannot be lost."""

import re
from datetime import date, timedelta

from bot.errors import PasteError
from bot.pastes import dates
from bot.shares.scoring import Scoring
from bot.shares.site import Found, NotAShareError, Share, Site

# "🌎 Oct 5, 2026 🌍", or with the short codes that are copied from Discord on a desktop.
_HEADING = re.compile(
    r"(?:🌎|:earth_americas:) ?(?P<day>[^\n🌎🌍]{0,24}\d[^\n🌎🌍]{0,8}?) ?(?:🌍|:earth_africa:)"
)
# "🟥🟩 = 10", or "Today's guesses: 10" as it was at first.
_GUESSES = re.compile(r"(?:🟩\s*=|Today['’]s guesses:)\s*(\d{1,4})")
_CAPITALS = re.compile(r"#capitals|globle-capitals", re.IGNORECASE)  # Its sister game's share.


def _read(found: Found) -> Share:
    if _CAPITALS.search(found.rest):
        raise NotAShareError("That is Globle Capitals, which I do not track.")
    if not (guesses := _GUESSES.search(found.rest)):
        raise NotAShareError("That Globle has no number of guesses, like 🟩 = 5. Paste all of it.")
    return Share(GLOBLE, GLOBLE.puzzle_of(_day(found)), GLOBLE.scoring.read(guesses[1]))


def _day(found: Found) -> date:
    """It is written in the player's language. If that is not English, its numbers must do."""
    written = found.heading["day"]
    if len(days := set(dates.readings(written).values())) == 1:
        return days.pop()
    numbers = set(map(int, re.findall(r"\d+", written)))
    for day in (found.day + timedelta(days=shift) for shift in (0, -1, 1)):
        if day in days or (not days and {day.day, day.year} <= numbers):
            return day
    raise PasteError(f"That Globle is dated {written}. Write its date like Oct 5, 2026.")


GLOBLE = Site(
    name="globle",
    title="Globle",
    first_day=date(2022, 1, 1),
    scoring=Scoring("guess", best=1, worst=300),
    headings=_HEADING.finditer,
    read=_read,
    example="🌎 Oct 5, 2026 🌍",
    mentions="globle|🌍|:earth_africa:",
    links="globle-capitals",
    numbered=False,
)

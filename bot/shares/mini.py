"""The New York Times' Mini crossword, scored by time. It is shared as a sentence or as a link."""

import re
from collections.abc import Iterator
from datetime import date

from bot.errors import PasteError
from bot.pastes import dates
from bot.shares.scoring import Time
from bot.shares.site import Found, Share, Site

# "I solved the 10/5/2026 New York Times Mini Crossword in 0:47" or "… in 47", but not "… in 1m 5s".
_SENTENCE = re.compile(
    r"solved\sthe\s(?:[a-z]{3,6}day,?\s)?(?P<day>\d[\d/.-]{5,9})\s{1,3}new\s{1,3}york\s{1,3}times"
    r"\s{1,3}mini\s{1,3}crossword\s{1,3}in\s{1,3}"
    r"(?P<time>\d{1,5}(?::\d\d){1,2}|\d{1,5}(?![.:]?\d|\s?(?:[mh]|min\w*|hours?)(?![a-z])))",
    re.IGNORECASE,
)
# "https://www.nytimes.com/badges/games/mini.html?d=2026-10-06&t=83&c=…"
_LINK = re.compile(
    r"nytimes\.com/[\w/]{0,40}/mini[\w.-]{0,12}(?=\S{0,200}?[?&;]d=(?P<day>[\d-]{10}))"
    r"(?=\S{0,200}?[?&;]t=(?P<time>\d{1,9}))\S*",
    re.IGNORECASE,
)


def _headings(text: str) -> Iterator[re.Match[str]]:
    yield from _SENTENCE.finditer(text)
    yield from _LINK.finditer(text)


def _read(found: Found) -> Share:
    written = found.heading["day"]
    days = dates.readings(written)
    day = days.get(dates.MONTH_FIRST) or next(iter(days.values()), None)
    if day is None:
        raise PasteError(f"That Mini is dated {written}, which is not a date.")
    return Share(MINI, MINI.puzzle_of(day), MINI.scoring.read(found.heading["time"]))


MINI = Site(
    name="mini",
    title="The Mini",
    first_day=date(2014, 8, 21),
    scoring=Time(),
    headings=_headings,
    read=_read,
    example="I solved the 10/5/2026 New York Times Mini Crossword in 0:47",
    mentions=r"mini\s+crossword|/mini|\bthe mini\b",
    links=r"nytimes\.com/\S*mini\S*[?&;]t=",
    numbered=False,
)

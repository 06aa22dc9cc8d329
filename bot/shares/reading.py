"""Find the results in a message. It may hold several, of several games."""

import re
from datetime import date, datetime
from typing import NamedTuple

from bot.errors import PasteError
from bot.pastes.other_games import other_games_in
from bot.pastes.text import clean
from bot.shares.registry import SITES
from bot.shares.site import Found, NotAShareError, Share, Site
from bot.shares.wordle import WORDLE

# "Wordle" or "connections", among others.
_ANY_GAME = re.compile("|".join(site.mentions for site in SITES.values()), re.IGNORECASE)
# "nytimes.com/badges/games/mini.html?d=2026-10-06&t=83", among others.
_KEPT_LINK = re.compile(
    "|".join(site.links for site in SITES.values() if site.links), re.IGNORECASE
)
_QUOTE = re.compile(r"^ {0,3}(?:>>> (?s:.*)|> .*)", re.MULTILINE)  # "> Wordle 1,412 3/6"
# The line above a replay's heading: "Archive May 1, 2025".
_ARCHIVE = re.compile(r"\barchive\W{1,3}\w{1,9}\.? \w{1,9},? \d{4}\W{0,6}\Z", re.IGNORECASE)
_TITLES = {site.title for site in SITES.values()}


class QuotedError(PasteError):
    """A result that may be someone else's."""


class Reading(NamedTuple):
    shares: list[Share]
    faults: list[PasteError]  # One for each result that cannot count. It names the puzzle.


def may_hold_share(text: str) -> bool:
    """A quick test that spares most chat any further work."""
    return bool(_ANY_GAME.search(text))


def read_shares(
    message: str, posted: datetime, day: date | None = None, *, needs_grid: bool = True
) -> Reading:
    """Every result in a message, sound or not. There is at least one share or one fault.

    `day` is the message's date in the server's time zone, if that is not its date in UTC.
    """
    text, reading = clean(message, keep_link=_KEPT_LINK), Reading([], [])
    headings = [(found, site) for site in SITES.values() for found in site.headings(text)]
    headings.sort(key=lambda heading: heading[0].start())
    starts = [found.start() for found, _ in headings]
    starts += [start for name, start in other_games_in(text) if name not in _TITLES]
    for heading, site in headings:
        end = min((start for start in starts if start >= heading.end()), default=len(text))
        found = Found(heading, text[heading.end() : end], posted, day or posted.date(), needs_grid)
        try:
            if (share := _read(site, found)) not in reading.shares:
                reading.shares.append(share)
        except PasteError as fault:
            reading.faults.append(fault)
    untracked = dict.fromkeys(name for name, _ in other_games_in(message) if name not in _TITLES)
    reading.faults.extend(
        NotAShareError(f"That is {it}, which I do not track.") for it in untracked
    )
    if reading.shares:  # Quoting a friend's result above one's own is no mistake.
        return reading._replace(faults=[f for f in reading.faults if type(f) is not QuotedError])
    return reading if reading.faults else Reading([], [_how_to_share(text)])


def _read(site: Site, found: Found) -> Share:
    text, start = found.heading.string, found.heading.start()
    share = site.read(found)
    site.check_is_out(share.puzzle, found.posted)
    if any(quote.start() <= start < quote.end() for quote in _QUOTE.finditer(text)):
        raise QuotedError(
            f"{site.label(share.puzzle)} is quoted, so it may be someone else's. "
            "If it is yours, post it without the quote."
        )
    return share._replace(replay=bool(_ARCHIVE.search(text, max(0, start - 60), start)))


def _how_to_share(text: str) -> NotAShareError:
    """For a text with no result, in the terms of the game that it names."""
    named = (site for site in SITES.values() if re.search(site.mentions, text, re.IGNORECASE))
    site = next(named, WORDLE)
    return NotAShareError(
        f"I found no {site.title.removeprefix('The ')} result in that. Tap Share in the game and "
        f"paste all of it: it starts like {site.example}."
    )

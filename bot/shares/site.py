"""What a tracked game must state: its reader, its calendar and its scoring.

Each game is one module beside this one, and is listed in `registry.py`.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta, timezone
from typing import NamedTuple

from bot.errors import PasteError
from bot.shares.scoring import Scoring

# For a heading's pattern: a puzzle's number, such as "940", "1,412" or "1 412".
NUMBER = r"(?P<puzzle>\d{1,3}(?:[ ,.'’٬]\d{3}(?![\d/])){1,2}|\d{1,9})"

_FIRST_TO_MIDNIGHT = timezone(timedelta(hours=14))
_RECENT = 7  # Days.
# The word just before a heading, on its line: "Frisian" in "**Frisian** Wordle 112".
_WORD_BEFORE = re.compile(r"(?<![\w'’/.#=-])[*_]{0,3}([^\W\d_]{1,30})[*_]{0,3} [*_]{0,3}\Z")
# Before a game's name, these name no clone: "NYT Wordle 112".
_NO_CLONE = re.compile(
    "nyt|nytimes|times|archived?|old|older|missed|the|my|this|that|an?|and|also|for|from|on|of"
    "|is|was|did|got|played|solved|finally|today|yesterday|late|oh|ugh|phew|wow|lol|nice",
    re.IGNORECASE,
)


class NotAShareError(PasteError):
    """Talk about a game, or another game. Only someone who asked needs to be told."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Site:
    """A daily game that is played elsewhere."""

    name: str  # In the database and in `/stats source:`.
    title: str
    first_day: date  # Of puzzle 0.
    scoring: Scoring
    headings: Callable[[str], Iterable[re.Match[str]]] = field(repr=False)  # Where shares begin.
    read: Callable[["Found"], "Share"] = field(repr=False)
    example: str  # How a share starts.
    mentions: str  # A regular expression. A message without it holds no share of this game.
    links: str = ""  # The same for a link that is part of a share. Other links are dropped.
    numbered: bool = True  # Otherwise its puzzles go by their dates.
    boards: int = 1
    assisted: bool = False  # Whether /assist can advise on it.

    def puzzle_of(self, day: date) -> int:
        return (day - self.first_day).days

    def day_of(self, puzzle: int) -> date:
        return self.first_day + timedelta(days=puzzle)

    def latest(self, now: datetime) -> int:
        """The last puzzle that is out anywhere on Earth."""
        return self.puzzle_of(now.astimezone(_FIRST_TO_MIDNIGHT).date())

    def is_recent(self, puzzle: int, now: datetime) -> bool:
        """A clone or a variant counts from its own first day, so its number is further back."""
        return 0 <= self.latest(now) - puzzle <= _RECENT

    def check_is_out(self, puzzle: int, now: datetime) -> None:
        if puzzle < 0:
            raise PasteError(f"{self.title} began on {self.first_day}.")
        if puzzle > (latest := self.latest(now)):
            raise PasteError(
                f"{self.label(puzzle)} is not out yet; the latest is {self._which(latest)}."
            )

    def label(self, puzzle: int) -> str:
        """Such as "Wordle 1,412" or "Globle 5 Oct 2026"."""
        return f"{self.title} {self._which(puzzle)}"

    def _which(self, puzzle: int) -> str:
        if self.numbered:
            return f"{puzzle:,}"
        day = self.day_of(puzzle)
        return f"{day.day} {day:%b %Y}"


class Share(NamedTuple):
    site: Site
    puzzle: int
    score: int  # In the game's unit: see `scoring.py`.
    hard: bool = False
    grid: tuple[str, ...] = ()  # Of a game like Wordle: see `grids.py`.
    words: tuple[str, ...] = ()  # The guesses, if the share gives them.
    replay: bool = False  # It says that it is from the game's archive.


class Found(NamedTuple):
    """What a game's reader is given."""

    heading: re.Match[str]
    rest: str  # From there to the next game's heading.
    posted: datetime
    day: date  # Of the message, in the server's time zone.
    needs_grid: bool = True  # Tiles tell a share from talk. The Wordle app's results have none.

    @property
    def word_before(self) -> str:
        text, start = self.heading.string, self.heading.start()
        found = _WORD_BEFORE.search(text, max(0, start - 40), start)
        return found[1] if found else ""

    def puzzle(self, site: Site) -> int:
        """The heading's `NUMBER`, unless a name before it and its age show it to be a clone's."""
        puzzle, before = int(re.sub(r"\D", "", self.heading["puzzle"])), self.word_before
        if before and not _NO_CLONE.fullmatch(before) and not site.is_recent(puzzle, self.posted):
            raise NotAShareError(
                f"{before} {site.label(puzzle)} looks like another game. If it is {site.title} "
                "itself, leave out the word before its name."
            )
        return puzzle

    def rows(self, tiles: str, width: int) -> list[str]:
        """The rows of so many of those tiles, which may have a space between each."""
        row = f"[{tiles}]{{{width}}}|[{tiles}](?: [{tiles}]){{{width - 1}}}"  # "🟨🟨" or "🟨 🟨"
        return [found.replace(" ", "") for found in re.findall(row, self.rest)]


def no_grid(site: Site, puzzle: int) -> NotAShareError:
    return NotAShareError(f"{site.label(puzzle)} has no grid. Paste the tiles too.")

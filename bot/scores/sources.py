"""The sources: kinds of game that each have a leaderboard. No ranking mixes two of them."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from bot.core.game import WITH_BOARDS, Game
from bot.core.server_setting import ServerSetting
from bot.rounds.modes import MODES, Mode
from bot.shares.registry import SITES
from bot.shares.scoring import OutOf, Scoring
from bot.shares.site import Site
from bot.shares.wordle import WORDLE

# The names of the tracked games that a server neither records nor shows.
GAMES_OFF = ServerSetting[frozenset[str]]("games_off", frozenset())


class Rivals(Enum):
    """Whose games show how hard a player's were."""

    SAME_DAY = auto()  # Everyone gets the same puzzle each day, on a board of their own.
    SAME_ROUND = auto()  # The same, but for the players of one round.
    NOBODY = auto()  # Each game has a secret of its own.
    SAME_GAME = auto()  # The game is the same every time, so a player's best is what counts.


@dataclass(frozen=True)
class Source:
    stored_as: str  # `Result.source`: a site's name, or a mode's.
    title: str
    rivals: Rivals
    scoring: Scoring
    boards: int = 1
    site: Site | None = None  # Where it is played. None for Winnow's own rounds.

    @property
    def name(self) -> str:
        """In menus and /stats. Such as `quordle`, `solo` or, with four boards, `solo-4`."""
        plain = self.site or self.boards == 1
        return self.stored_as if plain else f"{self.stored_as}-{self.boards}"

    @property
    def number(self) -> int:
        """In the ids of buttons. It follows from the name, so a new source shifts no other."""
        return zlib.crc32(self.name.encode())

    @property
    def loss(self) -> int:
        return self.scoring.loss

    @property
    def daily(self) -> bool:
        return self.rivals is Rivals.SAME_DAY

    @property
    def reviewed(self) -> bool:
        """Whether its games can be given skill and luck: only those played as Wordle is."""
        return self.site in (None, WORDLE) and self.scoring == WORDLE.scoring


def _of_mode(mode: Mode) -> Iterator[Source]:
    rivals, title = Rivals.NOBODY, f"{mode.title}s"
    if mode.daily:
        rivals, title = Rivals.SAME_DAY, mode.title
    elif mode.adversary:
        rivals, title = Rivals.SAME_GAME, mode.title
    elif mode.contest:
        rivals = Rivals.SAME_ROUND
    for boards in WITH_BOARDS if mode.several_boards else [1]:
        scoring = OutOf(Game(boards=boards, adversary=mode.adversary).limit, best=boards)
        suffix = f", {boards} boards" if boards > 1 else ""
        yield Source(mode.name, title + suffix, rivals, scoring, boards)


def _all_sources() -> Iterator[Source]:
    for site in SITES.values():
        yield Source(site.name, site.title, Rivals.SAME_DAY, site.scoring, site.boards, site)
    for mode in MODES.values():
        if mode.ranked:
            yield from _of_mode(mode)


SOURCES = {source.name: source for source in _all_sources()}
BY_NUMBER = {source.number: source for source in SOURCES.values()}
NYT = SOURCES[WORDLE.name]
_BY_COLUMNS = {(source.stored_as, source.boards): source for source in SOURCES.values()}


def source_of(stored_as: str, boards: int) -> Source:
    return _BY_COLUMNS[stored_as, boards]

"""Whether a real puzzle was played with Winnow's help.

Only advice on today's puzzle is help. /assist cannot see which puzzle a board is, so it takes each
for today's and says so. The player can say otherwise, and is believed unless their share opens with
two or more of the advised rows. A share that opens in another way is of another game.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from bot.core.game import Game
from bot.core.time_zones import local_day
from bot.scores.results import Result
from bot.shares.grids import WON, boards_of, without_colours
from bot.solver.words import OWN

# Advice this long before a share was given on its day, in whatever time zone the player is.
_JUST_BEFORE = timedelta(hours=3)


class Note(NamedTuple):
    """A board on which advice was shown."""

    grid: str  # Its rows as they last stood, space-separated.
    at: datetime
    disclaimed: bool


def may_be_real(game: Game) -> bool:
    """Whether today's Wordle, Dordle, Quordle or Octordle could be this game."""
    return game.rules_name == "wordle" and not game.adversary and game.word_list != OWN


def is_disclaimed(game: Game) -> bool:
    """Choosing the classic list says so too, except in the games that always use it."""
    return game.not_todays or (game.word_list == "classic" and game.boards == 1)


def leads_to(note: Note, grid: str) -> bool:
    """Whether the game with this grid is the one that was advised on."""
    asked, played = note.grid.split(), grid.split()

    def opens_alike(rows: int) -> bool:
        """The boards of one game may be in any order."""
        return sorted(boards_of(asked[:rows])) == sorted(boards_of(played[:rows]))

    return opens_alike(2) if len(asked) > 1 else not note.disclaimed and opens_alike(1)


def was_about(note: Note, result: Result, posted: datetime, zone: str) -> bool:
    """Whether the advice was for this result, which was made known at `posted`."""
    asked = note.grid.split()
    just_before = not result.from_recap and not result.late and posted - note.at < _JUST_BEFORE
    in_time = note.at <= posted and (just_before or local_day(note.at, zone) == result.day)
    if not in_time or len(boards_of(asked)) != result.boards:
        return False
    if local_day(note.at, zone) > result.day:  # That puzzle is today's only far to the west.
        note = note._replace(disclaimed=True)
    if result.has_colours:
        return leads_to(note, result.grid)
    # All that a recap or a share with no tiles can show is when each board was solved.
    if result.grid:
        played = boards_of(result.grid.split()[: len(asked)])
        fits = sorted(map(without_colours, boards_of(asked))) == sorted(played)
    else:
        fits = len(asked) == result.spent if asked[-1] == WON else len(asked) < result.score
    return fits and not note.disclaimed

"""What is kept of a reviewed game."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from bot.scores.results import Result
from bot.scores.sources import NYT


class ReviewedGame(NamedTuple):
    user_id: int
    guild_id: int  # Where it was reviewed.
    day: date
    secret: str  # Empty for a loss whose secret is not known.
    words: str  # Space-separated, as is the grid.
    grid: str
    score: int
    skill: int
    luck: int | None
    slips: str | None = "[]"  # JSON: see `Slip`. None until an older review is judged again.
    helped: bool = False
    # The result that it is a review of, once that is known. Only then is it ranked.
    source: str | None = None
    number: int | None = None
    shared_in: int = 0  # The server in which its review was shared.
    id: int | None = None

    @property
    def is_puzzle(self) -> bool:
        """As opposed to a round, whose words Winnow saw for itself."""
        return self.source in (None, NYT.name)

    def judged_as(self, other: "ReviewedGame", secret: str) -> "ReviewedGame":
        """The same game, with the rows and marks of another review of it."""
        played = self._replace(secret=secret, words=other.words, grid=other.grid, score=other.score)
        return played._replace(skill=other.skill, luck=other.luck, slips=other.slips)

    def fits(self, result: Result) -> bool:
        """Whether this could be a review of that real puzzle."""
        if result.grid:
            return result.grid == self.grid
        return result.score == self.score and result.day == self.day

    def tied_to(self, result: Result) -> "ReviewedGame":
        return self._replace(
            day=result.day, helped=result.assisted, source=result.source, number=result.number
        )


class Highlight(NamedTuple):
    """A game whose review was shared."""

    user_id: int
    skill: int
    luck: int | None


def usual_opener(latest: Sequence[ReviewedGame]) -> str:
    """The first word of most of these games, if they have one in common."""
    for word, games in Counter(game.words.partition(" ")[0] for game in latest).most_common(1):
        if games > max(1, len(latest) / 2):
            return word
    return ""

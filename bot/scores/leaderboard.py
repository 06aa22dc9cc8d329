"""One page of a ranking, as one member sees it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from bot.scores.periods import Period
from bot.scores.ranking import PAGE_SIZE, Ranking, Scores, Standing
from bot.scores.rival import Match

MOST_NAMED = 8  # In a line that lists members.


@dataclass(frozen=True)
class Leaderboard:
    ranking: Ranking
    period: Period
    wanted_page: int
    viewer_id: int
    is_over: bool = False
    yet_to_play: Sequence[int] = ()  # Today: the regulars who have no score.
    ahead: int = 0  # Today: how many players are already on a later puzzle.
    match: Match | None = None  # For one day's Wordle.
    names: Mapping[int, str] = field(default_factory=dict)

    @property
    def pages(self) -> int:
        return max(1, -(-len(self.ranking.standings) // PAGE_SIZE))

    @property
    def page(self) -> int:
        """From 0."""
        return min(max(self.wanted_page, 0), self.pages - 1)

    @property
    def standings(self) -> list[Standing]:
        return self.ranking.standings[self.page * PAGE_SIZE :][:PAGE_SIZE]

    @property
    def named(self) -> list[int]:
        """The members who may be named on it."""
        beat_winnow = self.match.beaten_by if self.match else []
        ranked = [standing.user_id for standing in self.standings]
        return [*ranked, *self.yet_to_play[:MOST_NAMED], *beat_winnow[:MOST_NAMED]]

    @property
    def onward(self) -> list[int]:
        """Those, and the members who would take their places if they turned out to have left."""
        later = self.ranking.standings[(self.page + 1) * PAGE_SIZE :]
        return [*self.named, *(standing.user_id for standing in later)]

    def with_absent(self, games: Scores, departed: Collection[int]) -> Self:
        """`games` are those of the days around the period, which is today."""
        today = self.period.first.toordinal()
        ahead = set(games.user_ids[games.player[games.day > today]].tolist())
        played = {*ahead, *departed, *(standing.user_id for standing in self.ranking.standings)}
        keenest = games.user_ids[(-games.per_player()).argsort(kind="stable")].tolist()
        return replace(
            self, yet_to_play=[it for it in keenest if it not in played], ahead=len(ahead)
        )

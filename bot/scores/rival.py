"""Winnow's own game of each real Wordle, for members to beat. It takes no place on a board."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from bot.core.game import Game
from bot.scores.ranking import Scores
from bot.scores.sources import NYT
from bot.solver.history import shipped
from bot.solver.playout import play_turns
from bot.solver.words import built_in

_TRAP_SIZE = 6  # Answers that differ in one place, as BATCH, CATCH, HATCH, LATCH, MATCH, PATCH do.


class WinnowGame(NamedTuple):
    score: int
    hard_score: int
    is_trap: bool
    is_provisional: bool  # Its answer came from a member's review, and not from the history.

    def against(self, hard: bool) -> int:
        """The score that a player is compared with."""
        return self.hard_score if hard else self.score


class Match(NamedTuple):
    """One day's Wordle: the members against Winnow."""

    game: WinnowGame
    any_hard: bool  # Whether any of them played in hard mode.
    beaten_by: list[int]


def play(answer: str, earlier_answers: Collection[str]) -> tuple[int, int]:
    """Its scores without and with hard mode. `earlier_answers` follow the shipped history."""
    history, limit = shipped().union(earlier_answers), NYT.scoring.worst
    if answer not in built_in("all"):  # It could never be guessed.
        return NYT.loss, NYT.loss

    def score(hard: bool) -> int:
        turns = play_turns(Game(hard=hard).solver(history=history), [answer], limit)
        return len(turns) if turns[-1].guess == answer else NYT.loss

    return score(False), score(True)


def match(
    game: WinnowGame, of_day: Scores, hard: Collection[int], departed: Collection[int]
) -> Match:
    """`hard` are the members who played in hard mode."""
    costs = zip(of_day.cost.tolist(), of_day.user_ids[of_day.player].tolist(), strict=True)
    better = [user for cost, user in sorted(costs) if cost < game.against(user in hard)]
    return Match(game, bool(hard), [user for user in better if user not in departed])


def is_trap(answer: str) -> bool:
    return any(
        len(_families().get(gap, set()) | {answer}) >= _TRAP_SIZE for gap in _with_gaps(answer)
    )


def _with_gaps(word: str) -> list[str]:
    """CATCH gives _ATCH, C_TCH and so on."""
    return [f"{word[:place]}_{word[place + 1 :]}" for place in range(len(word))]


@cache
def _families() -> dict[str, set[str]]:
    """The classic answers that fill each gap, where there are enough to matter."""
    families = defaultdict(set)
    for word in built_in("classic").secrets:
        for gap in _with_gaps(word):
            families[gap].add(word)
    return {gap: words for gap, words in families.items() if len(words) >= _TRAP_SIZE - 1}

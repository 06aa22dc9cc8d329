"""The search for several boards: first win in time, then win soon.

The most promising guesses are each played to the end. If the boards have few combinations of
secrets that is done for all of them. Otherwise it is done for drawn ones, in rounds, after each of
which the worse half of the guesses is dropped. Work is counted, never timed.
"""

import math
from typing import NamedTuple

import numpy as np

from bot.solver import search
from bot.solver.board_tables import lay_out
from bot.solver.kernels import Ints
from bot.solver.kernels.board_ranking import (
    BOARD,
    MOST_BOARDS,
    RANK_COSTS,
    SPENT,
    BoardsJob,
    edges_of,
    estimates,
    favourites,
)
from bot.solver.kernels.board_search import LOSS, results
from bot.solver.position import Positions
from bot.solver.rules import Word
from bot.solver.search import Plan
from bot.solver.vocabulary import Grade


class BoardsEffort(NamedTuple):
    tried: int  # Guesses played to the end, for each unsolved board.
    work: int  # For each unsolved board. A unit is about the time it takes to count one reply.
    draws: int  # At most.
    reach: int  # Probes looked at in later positions.


LIVE = BoardsEffort(8, 3_000_000, 4096, 96)
OPENING = BoardsEffort(48, 2_500_000_000, 16_384, 400)  # For the books.
_APPRAISING = LIVE._replace(work=LIVE.work // 2)
_FORCED = LIVE._replace(work=LIVE.work // 16)  # The guess is known: only its figures are needed.

_FEW = 600  # Up to this many combinations of secrets, the search follows them all.
_ROUNDS = 4
_NO_LIMIT = 8  # Spare guesses, for a game whose limit no longer matters.
_KEYS = np.random.PCG64(0).random_raw(MOST_BOARDS * BOARD).view(np.int64) >> 8


class _Result(NamedTuple):
    mean: float
    lost: float


class _BoardsSearch:
    """One run, over all the guesses or, to appraise it, from `only` one."""

    def __init__(self, unsolved: Positions, effort: BoardsEffort, only: Word | None = None) -> None:
        self.unsolved, self.effort, self.work = unsolved, effort, effort.work * len(unsolved)
        self.layout = layout = lay_out(unsolved, only)
        self.entries = layout.entries
        spare = unsolved[0].left - len(unsolved)
        self.spare = spare if spare >= 0 else _NO_LIMIT
        self.whole = math.prod(board.size for board in layout.boards) <= _FEW
        grades = unsolved[0].grades[layout.numbers]
        self.job = BoardsJob(
            table=layout.table,
            weights=layout.entry_weights,
            grades=grades,
            probes=np.flatnonzero(grades == Grade.EVERYDAY),
            rank_costs=RANK_COSTS,
            keys=_KEYS,
            memo=np.full((1 << 13, 3), -1.0),
            meter=np.array([0, 2 * self.work]),
            exact=_FEW if self.whole else 8,
            width=2 if self.whole else 1,
            reach=effort.reach * (4 if self.whole else 1),
        )
        probes = self._ranked(self.job.probes)
        self.guesses = [layout.numbers.size - 1] if only else self._contenders(probes)
        # The best probes are alike, and of little use once one is played. So mix in lesser ones.
        step = 1 + probes.size // 700
        probes = np.concatenate([probes[start::step] for start in range(step)])
        self.job = self.job._replace(probes=probes if self.whole else probes[:1000])
        self.job.meter[SPENT] = 0

    def _ranked(self, guesses: Ints) -> Ints:
        """Best first, without those that tell nothing."""
        scores = estimates(self.job, self.entries, edges_of(self.entries), guesses)
        return guesses[scores.argsort(kind="stable")[: np.isfinite(scores).sum()]]

    def _contenders(self, probes: Ints) -> list[int]:
        most = self.effort.tried * len(self.unsolved)
        most *= 4 if self.whole and self.spare <= 2 else 1  # A sure win may be hard to find.
        candidates = favourites(self.job, self.entries, edges_of(self.entries), self.entries.size)
        candidates = self._ranked(np.unique(candidates))[:most]
        if not self.spare:  # A probe would lose.
            return list(candidates.tolist())
        ranked = self._ranked(np.union1d(candidates, probes[:most]))[:most]
        return list(dict.fromkeys([*ranked.tolist(), *candidates[:3].tolist()]))

    def _total(self, guess: int, draws: Ints) -> _Result:
        return _Result(*results(self.job, self.entries, self.spare, guess, draws))

    def _over_all_secrets(self) -> tuple[int, _Result]:
        found: dict[int, _Result] = {}
        for guess in self.guesses:
            found[guess] = self._total(guess, np.zeros((1, MOST_BOARDS), np.int64))
            is_safe = any(not result.lost for result in found.values())
            if self.job.meter[SPENT] > self.work * (1 if is_safe else 2):
                break
        return min(found.items(), key=lambda pair: round(pair[1].lost * LOSS + pair[1].mean, 6))

    def _over_drawn_secrets(self) -> tuple[int, _Result]:
        # With guesses to spare, a loss in one drawn game is mostly the fault of its quick play.
        loss = 1000 if self.spare <= 2 else 10
        draws, done, guesses = self.layout.draws(self.effort.draws), 0, self.guesses
        totals = {guess: np.zeros(2) for guess in guesses}
        for number in range(1, _ROUNDS + 1):
            while self.job.meter[SPENT] < self.work * number // _ROUNDS and done < len(draws):
                batch = draws[done : done + 8 + done // 4]
                for guess in guesses:
                    totals[guess] += self._total(guess, batch)
                done += len(batch)
            guesses = sorted(guesses, key=lambda g: totals[g][0] + loss * totals[g][1])
            guesses = guesses[: (len(guesses) + 1) // 2]
        return guesses[0], _Result(*(totals[guesses[0]] / done).tolist())

    def plan(self) -> Plan:
        guess, result = self._over_all_secrets() if self.whole else self._over_drawn_secrets()
        first = self.unsolved[0]
        # A thinned board is easier than the real one: a guess divides its words by about 2 ** 6.
        sizes = zip(self.unsolved, self.layout.boards, strict=True)
        more = max(math.log2(position.candidates.size / kept.size) for position, kept in sizes) / 6
        too_late = 0 < first.left < len(self.unsolved)
        word = first.word(self.layout.numbers[guess])
        return Plan(word, result.mean + more, 0.0 if too_late else 1 - result.lost)


def best_plan(positions: Positions, effort: BoardsEffort = LIVE) -> Plan:
    unsolved = tuple(position for position in positions if not position.solved)
    if len(unsolved) == 1:
        return search.best_plan(*unsolved)
    for position in unsolved:
        if position.candidates.size == 1:  # It must be played, and helps more the sooner it is.
            return _BoardsSearch(unsolved, _FORCED, position.word(position.candidates[0])).plan()
    return _BoardsSearch(unsolved, effort).plan()


def appraise(positions: Positions, guess: Word) -> Plan:
    """What to expect from playing `guess` now and the search's choices after it."""
    unsolved = tuple(position for position in positions if not position.solved)
    if len(unsolved) == 1:
        return search.appraise(unsolved[0], guess)
    return _BoardsSearch(unsolved, _APPRAISING, guess).plan()

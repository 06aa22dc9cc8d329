"""The solvers in use. Each is kept, as it remembers its recent advice and may be slow to build."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date
from functools import cache
from itertools import takewhile
from typing import NamedTuple, TypeVar

from cachetools import LRUCache, cachedmethod
from cachetools.keys import hashkey

from bot.core import own_lists
from bot.core.game import Game
from bot.core.workers import Workers
from bot.solver import LISTS, Solver
from bot.solver.history import shipped
from bot.solver.words import OWN

_T = TypeVar("_T")

# What the solvers may take, in bytes. One takes most when it remembers all the advice that it can.
_MOST_BYTES = 48_000_000
_SOLVER_BYTES = 200_000
_BYTES_PER_WORD = 120  # Of a built-in list that has been weighed by a longer history.
LONG_LIST = 5000  # Characters.
_MANY_SECRETS = 30_000  # Characters: half as many again as nyt has.
_LONG_WORDS = tuple(f"{number:06}" for number in range(40))  # They have kernels of their own.


class Answer(NamedTuple):
    revision: int
    day: date
    word: str


def by_day(answers: Iterable[Answer]) -> dict[date, str]:
    """Given in order of revision, so that a correction wins."""
    return {answer.day: answer.word for answer in answers}


def is_heavy(game: Game, strategy: str = "best") -> bool:
    """Whether advice may well take over a quarter of a second."""
    if game.word_list == OWN and len(game.own_words) <= LONG_LIST:
        return False
    many_secrets = game.word_list == "all" or len(game.own_words.partition("\n")[0]) > _MANY_SECRETS
    return many_secrets or (game.rules_name, strategy) != ("wordle", "best")


def _size(solver: Solver) -> int:
    words = solver.words
    if words.name == OWN:
        return _SOLVER_BYTES + own_lists.size_of(words)
    return _SOLVER_BYTES + (0 if solver.history is None else _BYTES_PER_WORD * len(words.guesses))


def _as_key(game: Game) -> Game:
    """Only nyt depends on the history, so the other lists keep their solvers when it grows."""
    return game if game.word_list == "nyt" else replace(game, revision=0)


class Solvers:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._kept: LRUCache[object, Solver] = LRUCache(_MOST_BYTES, _size)
        self._lock = threading.Lock()
        self._answers: tuple[Answer, ...] = ()  # Replaced, never changed, as threads read it.

    @property
    def revision(self) -> int:
        """The latest revision of the history that has been learnt."""
        return self._answers[-1].revision if self._answers else 0

    def learn(self, answers: Iterable[Answer]) -> None:
        """Take in stored answers, in order of revision."""
        self._answers += tuple(answer for answer in answers if answer.revision > self.revision)

    def revision_before(self, day: date) -> int:
        """The latest that has no answer of that day, or of a later one."""
        known = takewhile(lambda answer: answer.day < day, self._answers)
        return max((answer.revision for answer in known), default=0)

    def answers(self, revision: int) -> dict[date, str]:
        """What had been added to the shipped history at `revision`."""
        return by_day(answer for answer in self._answers if answer.revision <= revision)

    def get(self, game: Game, strategy: str) -> Solver:
        """Call it from a worker thread."""
        # The key holds the list's own text, rather than a second copy from the database.
        return self._get(replace(_as_key(game), own_words=game.words.text), strategy)

    @cachedmethod(lambda self: self._kept, lock=lambda self: self._lock)
    def _get(self, game: Game, strategy: str) -> Solver:
        added = self.answers(game.revision).values()
        return game.solver(strategy, history=shipped().union(added) if added else None)

    async def run(
        self,
        user_id: int,
        game: Game,
        job: Callable[[Solver], _T],
        *,
        strategy: str = "best",
        heavy: bool = False,
        reads_picture: bool = False,
        repeats: bool = False,
    ) -> _T:
        """Give `job` the game's solver, in a worker thread and at the user's expense.

        A job that `repeats` asks only for advice given before, which a kept solver remembers.
        """

        def work() -> _T:
            return job(self.get(game, strategy))

        if reads_picture:
            return await self._workers.read_screenshot(user_id, work)
        if not (heavy or (repeats and self._is_kept(game, strategy))):
            heavy = is_heavy(game, strategy)
        return await self._workers.solve(user_id, work, heavy=heavy)

    def _is_kept(self, game: Game, strategy: str) -> bool:
        with self._lock:
            return hashkey(_as_key(game), strategy) in self._kept


@cache
def warm_up() -> None:
    """Load the lists, and compile or load the kernels that score and filter words."""
    for name in LISTS:
        Solver(name).advise()
    for solver, rows in (
        (Solver("classic", hard=True, strategy="entropy"), [("crane", "BBBBG")]),
        (Solver(_LONG_WORDS, "counts", strategy="entropy"), []),
    ):
        solver.choose(solver.position(solver.check(rows)))


@cache
def _warm_up_one_board() -> None:
    Solver().advise([("fuzzy", "BBBBB")])
    Solver("classic", hard=True).advise([("crane", "BBBBG")])
    Solver(_LONG_WORDS).advise()


@cache
def _warm_up_several_boards() -> None:
    Solver("classic", familiar=True, boards=2).advise([("slate", ["YYBBB", "BBGBG"])])


# The bot can serve after the first step. Only jobs for `Workers.solve` need the others.
WARM_UP_STEPS = {
    "scoring words": warm_up,
    "the search for one board": _warm_up_one_board,
    "the search for several boards": _warm_up_several_boards,
}


def warm_up_fully() -> None:
    """Compile or load every kernel, so that no player waits for it."""
    for step in WARM_UP_STEPS.values():
        step()

"""Several boards as their kernels need them: one table of replies, and secrets drawn for each."""

import math
from typing import NamedTuple

import numpy as np

from bot.solver import tables
from bot.solver.kernels import Bytes, Ints
from bot.solver.kernels.board_ranking import BOARD, MOST_BOARDS
from bot.solver.position import Position, Positions
from bot.solver.rules import Word
from bot.solver.vocabulary import Grade

_MOST_WORDS = 2400  # Different candidates in a table. Past this, the large boards are thinned.
_PROBE_CELLS = 4_000_000  # The part of a table for guesses that cannot win.
_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19)


class BoardTables(NamedTuple):
    """Words are numbered as the table has them. The candidates come first."""

    numbers: Ints  # Of each guess, in the first board's word list.
    table: Bytes
    boards: list[Ints]  # Each one's candidates, heaviest first.
    weights: list[Ints]

    @property
    def entries(self) -> Ints:
        return np.concatenate([number * BOARD + words for number, words in enumerate(self.boards)])

    @property
    def entry_weights(self) -> Ints:
        weights = np.zeros(MOST_BOARDS * BOARD, np.int64)
        weights[self.entries] = np.concatenate(self.weights)
        return weights

    def draws(self, count: int) -> Ints:
        """Up to `count` rows of a secret for each board, by their weights.

        Each board steps round its words by the root of another prime. That covers the combinations
        more evenly than chance would, however few of the rows are used.
        """
        columns = []
        for words, weights, prime in zip(self.boards, self.weights, _PRIMES, strict=False):
            points = np.arange(1, count + 1) * math.sqrt(prime) % 1 * weights.sum()
            columns.append(words[weights.cumsum().searchsorted(points.astype(np.int64), "right")])
        rows: Ints = np.column_stack(columns)
        distinct: Ints = rows[np.diff(np.sort(rows)).all(axis=1)]
        return distinct if len(distinct) > count // 16 else rows


def lay_out(unsolved: Positions, extra: Word | None = None) -> BoardTables:
    """`extra` is one more guess, which comes last."""
    first = unsolved[0]
    numbers = [_numbers(position, first) for position in unsolved]
    kept = _thinned(numbers)
    boards = [board[places] for board, places in zip(numbers, kept, strict=True)]
    secrets = np.unique(np.concatenate(boards))
    last = np.array([first.words.numbers[extra]] if extra else [], np.int64)
    guesses = np.concatenate([secrets, _probes(first, secrets), last])
    return BoardTables(
        numbers=guesses,
        table=np.ascontiguousarray(tables.table(first.words, first.rules, guesses, secrets).T),
        boards=[secrets.searchsorted(board) for board in boards],
        weights=[at.weights[places] for at, places in zip(unsolved, kept, strict=True)],
    )


def _numbers(position: Position, first: Position) -> Ints:
    """A board's candidates in the first board's list, which differs if either has widened."""
    if position.words is first.words:
        return position.candidates
    return np.array([first.words.numbers[word] for word in map(position.word, position.candidates)])


def _thinned(boards: list[Ints]) -> list[Ints]:
    """The places of the candidates to keep on each board: all, or an even sample."""
    most = _MOST_WORDS
    while True:
        sizes = [min(board.size, most) for board in boards]
        kept = [np.arange(n) * board.size // n for board, n in zip(boards, sizes, strict=True)]
        words = np.concatenate([board[places] for board, places in zip(boards, kept, strict=True)])
        if np.unique(words).size <= _MOST_WORDS:
            return kept
        most = most * 3 // 4


def _probes(first: Position, secrets: Ints) -> Ints:
    """The other words that may be advised; of too many, the best and a sample of the rest."""
    allowed = first.grades == Grade.EVERYDAY
    allowed[secrets] = False
    probes, most = np.flatnonzero(allowed), _PROBE_CELLS // secrets.size
    if probes.size <= most:
        return probes
    sample = tables.affordable(first.words, secrets, probes.size, _PROBE_CELLS // 2)
    spread = tables.spread(first.words, first.rules, probes, sample, np.ones_like(sample))
    best, rest = np.split(probes[spread.crowding.argsort(kind="stable")], [most // 2])
    return np.sort(np.concatenate([best, rest[:: 1 + 2 * rest.size // most]]))

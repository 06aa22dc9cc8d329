"""Review a finished game for skill and luck. docs/solver.md gives the formulas."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from bot.solver.errors import SolverError
from bot.solver.playout import play_turns
from bot.solver.position import Position, Positions
from bot.solver.rules import Board, Row, Rules, Word
from bot.solver.skill import Judgement, judge, judge_against
from bot.solver.solver import Solver
from bot.solver.text import count
from bot.solver.turns import GivenRow, Turn, Turns, board_of


@dataclass(frozen=True)
class Move:
    turn: Turn
    judgement: Judgement
    before: tuple[int, ...]  # Candidates on each board; 0 on one that was solved earlier.
    left: tuple[int, ...]  # The same after the move. A board that it solves has 1.
    luck: int | None  # 0 to 100; None when only one reply could come, as from the adversary.

    @property
    def row(self) -> Row:
        """On the first board that was still unsolved."""
        return Row(self.turn.guess, next(filter(None, self.turn.replies)))

    @property
    def after(self) -> int:
        return sum(self.left)

    @property
    def skill(self) -> int:
        return self.judgement.skill

    @property
    def forced(self) -> bool:
        """It played the only word left on a board, which takes no choice."""
        return self.turn.guess in self.judgement.known


@dataclass(frozen=True)
class Review:
    rules: Rules
    limit: int
    # One for each board. Empty if it was not solved, and neither given nor the only word left.
    secrets: tuple[Word, ...]
    won: bool  # Every secret was found, even if past the limit.
    moves: tuple[Move, ...]
    bot_turns: Turns  # Empty if a secret is, unless the host was the adversary.
    bot_won: bool  # Within the limit.
    widened: bool  # A secret is not in the list, so its board is judged on all allowed words.

    @property
    def turns(self) -> Turns:
        return tuple(move.turn for move in self.moves)

    # The next three are of the first board, which in most games is the only one.

    @property
    def secret(self) -> Word:
        return self.secrets[0]

    @property
    def rows(self) -> Board:
        return board_of(self.turns, 0)

    @property
    def bot_rows(self) -> Board:
        return board_of(self.bot_turns, 0)

    @property
    def finished(self) -> bool:
        return self.won or len(self.moves) >= self.limit

    @property
    def skill(self) -> int:
        chosen = [move for move in self.moves if not move.forced] or self.moves
        return round(fmean(move.skill for move in chosen))

    @property
    def luck(self) -> int | None:
        return _mean(move.luck for move in self.moves)


def review(
    solver: Solver, rows: Iterable[GivenRow], secret: str | Sequence[str] | None = None
) -> Review:
    """An unfinished game needs its `secret`, or the review would give it away.

    With several boards `secret` has a word for each, or "" where it is not known.
    """
    played, most = solver.turns(rows), solver.limit + 2
    if len(played) > most:
        raise SolverError(f"That is {len(played)} rows, but a game has {solver.limit}.")
    if not played:
        raise SolverError("There are no guesses to review.")
    ends = solver.positions(played)
    secrets = _secrets(solver, ends, secret)
    off_list = [
        end.words is not solver.words or solver.words.numbers.get(word, 0) >= len(end.words.secrets)
        for end, word in zip(ends, secrets, strict=True)
    ]
    moves = tuple(_move(solver, off_list, played[:at], turn) for at, turn in enumerate(played))
    hidden = () if solver.adversary else secrets
    bot_turns = play_turns(solver, hidden, most) if all(hidden) else ()
    return Review(
        rules=solver.rules,
        limit=solver.limit,
        secrets=secrets,
        won=all(end.solved for end in ends),
        moves=moves,
        bot_turns=bot_turns,
        bot_won=0 < len(bot_turns) <= solver.limit,
        widened=any(off_list),
    )


def _secrets(
    solver: Solver, ends: Positions, given: str | Sequence[str] | None
) -> tuple[Word, ...]:
    words = [given] if given and isinstance(given, str) else list(given or [""] * len(ends))
    if len(words) != len(ends):
        has = f"{count(len(words), 'answer')}, but the game has {count(len(ends), 'board')}"
        raise SolverError(f"That is {has}.")
    boards = [f" on board {n}" for n in range(1, len(ends) + 1)] if len(ends) > 1 else [""]
    return tuple(_secret(solver, *each) for each in zip(ends, words, boards, strict=True))


def _secret(solver: Solver, end: Position, given: str, on_board: str) -> Word:
    if not given:
        if not end.solved and end.left > 0 and not solver.adversary:
            raise SolverError(
                f"This game is not over, so I need its answer{on_board} to review it."
            )
        return end.word(end.candidates[0]) if end.candidates.size == 1 else ""
    secret = solver.words.lower(given)
    if fault := solver.words.fault(secret):
        raise SolverError(f"The answer{on_board}: {fault}")
    for number, row in enumerate(end.rows, 1):
        if solver.rules.score(row.guess, secret) != row.reply:
            shown = solver.words.capitals(secret)
            raise SolverError(f"Row {number} does not fit the answer {shown}{on_board}.")
    return secret


def _move(solver: Solver, off_list: Sequence[bool], earlier: Turns, turn: Turn) -> Move:
    positions = tuple(
        (solver.widened() if widen else solver).position(board_of(earlier, index))
        for index, widen in enumerate(off_list)
    )
    if any(off_list):
        judgement = judge_against(solver, positions, turn.guess, solver.plan(*positions))
    else:  # The solver may remember its advice.
        judgement = judge(solver, earlier, turn.guess)
    rows = [Row(turn.guess, reply) if reply else None for reply in turn.replies]
    boards = list(zip(positions, rows, strict=True))
    return Move(
        turn=turn,
        judgement=judgement,
        before=tuple(position.candidates.size if row else 0 for position, row in boards),
        left=tuple(position.after(row).candidates.size if row else 0 for position, row in boards),
        luck=_mean(_luck(position, row) for position, row in boards if row),
    )


def _mean(marks: Iterable[float | None]) -> int | None:
    given = [mark for mark in marks if mark is not None]
    return round(fmean(given)) if given else None


def _luck(before: Position, row: Row) -> float | None:
    """The chance of a reply that leaves more, plus half that of one that leaves as much."""
    outcomes = before.outcomes(row.guess)
    if len(outcomes) == 1 or before.adversary:
        return None
    weight = {outcome.rows[-1]: int(outcome.weights.sum()) for outcome in outcomes}
    left = {other: 0 if before.rules.wins(other) else weight[other] for other in weight}
    worse = sum(weight[other] for other in weight if left[other] > left[row])
    same = sum(weight[other] for other in weight if left[other] == left[row])
    return 100 * (worse + same / 2) / sum(weight.values())

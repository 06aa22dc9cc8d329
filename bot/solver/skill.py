"""Judge one guess against the solver's own. docs/solver.md gives the formula."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from bot.solver import adversary, search
from bot.solver.advice import chance_of
from bot.solver.kernels import Ints
from bot.solver.position import Position, Positions
from bot.solver.rules import Board, Word, hard_mode_fault
from bot.solver.solver import Solver
from bot.solver.turns import GivenRow
from bot.solver.words import OWN

_FEW = 150  # Among more candidates than this, their weights hardly change which guess is good.
_SLOWER = 0.9  # The most that a guess can score if it lets the adversary last a guess longer.


@dataclass(frozen=True)
class Prospects:
    """What a guess promised when it was played."""

    word: Word
    expected: float  # Mean guesses still needed, this one included.
    win_chance: float  # Of winning within the guesses left.
    chance: float  # That it is a secret.
    leaves: float  # Mean candidates left after it. A win leaves none.


@dataclass(frozen=True)
class Judgement:
    earlier: Board  # Empty if the game has several boards.
    candidates: int  # Before the guess, summed over the unsolved boards.
    played: Prospects
    best: Prospects
    tells_nothing: bool  # It could not win, and every candidate would give it the same reply.
    breaks_hard_mode: str | None  # How, if the game is in hard mode.
    skill: int  # 0 to 100.
    fits: bool  # The rows do not rule it out as a secret, though the list of secrets may lack it.
    known: tuple[Word, ...] = ()  # Each was the only word left on a board.


class _Even(Position):
    """A position in which every candidate is as likely as any other."""

    @cached_property
    def weights(self) -> Ints:
        return np.ones(self.candidates.size, np.int64)


def judge(solver: Solver, earlier: Iterable[GivenRow], word: Word) -> Judgement:
    """Skill is 100 less a point for each hundredth of a guess wasted, scaled by the risk taken."""
    turns = solver.turns(earlier)
    advice = solver.advise(turns)
    assert advice.guess  # No guess follows a win.
    plan = search.Plan(advice.guess, advice.expected, advice.win_chance)
    return judge_against(solver, solver.positions(turns), word, plan)


def judge_against(solver: Solver, positions: Positions, word: Word, plan: search.Plan) -> Judgement:
    """The same, given the positions and the solver's own plan for them."""
    if solver.boards > 1 and word != plan.guess:
        plan = solver.appraise(positions, plan.guess)  # So that both meet the same drawn secrets.
    judged, first = _compare(solver, positions, word, plan), positions[0]
    if solver.boards > 1 or solver.adversary:
        return judged
    # A player cannot be expected to know which words have been answers. So a guess also gets
    # the mark that it would have if all the candidates were equally likely, if that is better.
    if judged.skill < 100 and judged.candidates <= _FEW and len(set(first.weights)) > 1:
        even = _Even(**{field.name: getattr(first, field.name) for field in fields(first)})
        evenly = _compare(solver, (even,), word, search.best_plan(even))
        return max(judged, evenly, key=lambda judgement: judgement.skill)
    return judged


def _compare(solver: Solver, positions: Positions, word: Word, plan: search.Plan) -> Judgement:
    unsolved = tuple(position for position in positions if not position.solved)
    best = _prospects(unsolved, plan)
    played = best if word == best.word else _prospects(unsolved, solver.appraise(positions, word))
    tells_nothing = not played.chance and all(len(at.outcomes(word)) == 1 for at in unsolved)
    speed = 0.0 if tells_nothing else min(1.0, max(0.0, _speed(unsolved[0], played, best)))
    safety = min(1.0, played.win_chance / best.win_chance) if best.win_chance else 1.0
    earlier = unsolved[0].rows if len(positions) == 1 else ()
    return Judgement(
        earlier=earlier,
        candidates=sum(position.candidates.size for position in unsolved),
        played=played,
        best=best,
        tells_nothing=tells_nothing,
        breaks_hard_mode=hard_mode_fault(word, earlier, solver.words.capitals)
        if solver.hard
        else None,
        skill=round(100 * speed * safety),
        fits=any(_fits(position, word) for position in unsolved),
        known=tuple(at.word(at.candidates[0]) for at in unsolved if at.candidates.size == 1),
    )


def _fits(position: Position, word: Word) -> bool:
    if position.words.name == OWN:  # A player's own list has all the secrets that there can be.
        return position.chance(word) > 0
    return all(position.rules.score(row.guess, word) == row.reply for row in position.rows)


def _speed(position: Position, played: Prospects, best: Prospects) -> float:
    if position.left == 1 and best.win_chance:
        return 1.0  # Nothing can be saved or wasted: only the chance of winning counts.
    wasted = played.expected - best.expected
    if position.adversary and wasted > 0:
        # Here guesses are lost whole, so the mark is for how far the word narrowed the field.
        size = position.candidates.size
        gained, possible = (math.log(size / max(one.leaves, 1)) for one in (played, best))
        return _SLOWER * min(1.0, gained / possible) if possible else 0.0
    return 1 - wasted


def _prospects(unsolved: Positions, plan: search.Plan) -> Prospects:
    return Prospects(
        word=plan.guess,
        expected=plan.expected,
        win_chance=plan.win_chance,
        chance=chance_of(plan.guess, unsolved),
        leaves=sum(_leaves(position, plan.guess) for position in unsolved),
    )


def _leaves(position: Position, word: Word) -> float:
    outcomes = [adversary.dodge(position, word)] if position.adversary else position.outcomes(word)
    weights = [int(after.weights.sum()) for after in outcomes]
    sizes = [0 if after.solved else after.candidates.size for after in outcomes]
    return sum(weight * size for weight, size in zip(weights, sizes, strict=True)) / sum(weights)

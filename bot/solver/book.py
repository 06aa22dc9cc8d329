"""Opening books: the search's results for the first two guesses, kept in `data/books.json`."""

import hashlib
import json
import logging
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from bot.solver import boards, search
from bot.solver.position import Position
from bot.solver.rules import BOARDS, RULES, WORDLE
from bot.solver.search import Plan
from bot.solver.vocabulary import DATA
from bot.solver.words import LISTS, built_in

PATH = DATA / "books.json"
_WORTH_KEEPING = 60  # Positions with fewer candidates are searched in a few milliseconds.
_OPENERS_TRIED = {"nyt": 100, "classic": 100, "all": 5}

_log = logging.getLogger(__name__)


def starts() -> Iterator[Position]:
    """The first position of every game that has a book."""
    for name in LISTS:
        for rules in RULES.values():
            for hard in (False, True) if rules.coloured else (False,):
                for familiar in (False, True):
                    yield Position.start(built_in(name), rules, hard, familiar)


def starts_of_boards() -> Iterator[Position]:
    """The same for several boards. Their books hold only the opener: the replies are too many."""
    for number in BOARDS[1:]:
        for familiar in (False, True):
            yield replace(
                Position.start(built_in("classic"), WORDLE, False, familiar), boards=number
            )


def title(position: Position) -> str:
    switches = {
        "hard": position.hard,
        "familiar": position.familiar,
        f"{position.boards} boards": position.boards > 1,
    }
    chosen = (name for name, is_on in switches.items() if is_on)
    return " ".join([position.words.name, position.rules.name, *chosen])


def _line(position: Position) -> str:
    return " ".join(f"{guess} {reply}" for guess, reply in position.rows)


@cache
def _checksum(list_name: str) -> str:
    words = built_in(list_name)
    content = [words.guesses, words.weights.tolist(), words.grades[True].tolist()]
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()


@cache
def _plans(name: str, list_name: str) -> dict[str, Plan]:
    try:
        book = json.loads(PATH.read_bytes())[name]
        if book["checksum"] == _checksum(list_name):
            return {line: Plan(*plan) for line, plan in book["plans"].items()}
    except (OSError, ValueError, KeyError, TypeError):
        pass
    _log.warning("The opening book for %s is missing or stale, so it is not used.", name)
    return {}


def look_up(position: Position) -> Plan | None:
    name = position.words.name
    if name not in LISTS or len(position.rows) > 1 or position.adversary:
        return None
    if position.boards > 1 and (name != "classic" or position.rows):
        return None
    plan = _plans(title(position), name).get(_line(position))
    if position.words is built_in(name):
        return plan
    # The book was made for the shipped history. Any other keeps the opener, and searches the rest.
    return search.appraise(position, plan.guess) if plan and not position.rows else None


def _open_with(start: Position, opener: str) -> dict[str, Plan]:
    """Give every reply to `opener` a full search of its own, and add up the results."""
    plans, expected, lost = {}, 1.0, 0.0
    for position in start.outcomes(opener):
        if not position.solved:
            plan = search.best_plan(position)
            share = float(position.weights.sum() / start.weights.sum())
            expected += share * plan.expected
            lost += share * (1 - plan.win_chance)
            if position.candidates.size >= _WORTH_KEEPING:
                plans[_line(position)] = plan
    return {"": Plan(opener, expected, 1 - lost), **plans}


def _search(start: Position) -> dict[str, Plan]:
    """The plans that follow from the best of the most promising openers."""
    if start.boards > 1:
        return {"": boards.best_plan((start,) * start.boards, boards.OPENING)}
    tried = _OPENERS_TRIED[start.words.name] if start.rules.coloured else 3
    return min(
        (_open_with(start, opener) for opener in search.promising(start, tried)),
        key=lambda plans: (-round(plans[""].win_chance, 9), round(plans[""].expected, 9)),
    )


def rebuild(report: Callable[[str, Plan], None]) -> None:
    """Search every book afresh, and write the file."""
    books: dict[str, dict[str, Any]] = {}
    for start in (*starts(), *starts_of_boards()):
        plans = _search(start)
        books[title(start)] = {"checksum": _checksum(start.words.name), "plans": plans}
        report(title(start), plans[""])
    # One plan a line keeps the file's changes readable.
    PATH.write_text(json.dumps(books).replace("], ", "],\n").replace("}}, ", "}},\n") + "\n")
    _plans.cache_clear()

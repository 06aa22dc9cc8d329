"""What Winnow says without naming its guess: remarks on a player's word, and hints."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from bot.core.text import percent
from bot.solver import Rules, Solver
from bot.solver.position import Position
from bot.solver.rules import Board, Word
from bot.solver.skill import Judgement, judge
from bot.solver.text import Capitals, count, ordinal, upper
from bot.solver.turns import GivenRow

WEAK = 75  # A guess of less skill is explained in a review.
_GRADES = {95: "an excellent", 85: "a good", WEAK: "a fair", 40: "a weak", 0: "a poor"}

_VOWELS = "aeiou"
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_WORTH_TRYING = 0.3  # The least chance that a letter of the best guess is in the secret.
_SAMPLE = 500  # Words of the whole list, on which to tell how usual a trait is.


# What to say of a guess, in plain sentences.


def grade(skill: int) -> str:
    """As in "a good guess"."""
    return next(words for least, words in _GRADES.items() if skill >= least)


def boards_named(boards: Sequence[int]) -> str:
    """From their indexes: "board 1", "boards 2 and 4", "boards 3 to 8"."""
    if len(boards) > 2 and boards[-1] - boards[0] == len(boards) - 1:
        return f"boards {boards[0] + 1} to {boards[-1] + 1}"
    noun = "boards" if len(boards) > 1 else "board"
    return f"{noun} {_listed(str(board + 1) for board in boards)}"


def rating(rules: Rules, judged: Judgement, capitals: Capitals = upper) -> str:
    """Of a word that the player has in mind. It names no other word."""
    played = judged.played
    if judged.breaks_hard_mode:
        return f"Hard mode does not allow {capitals(played.word)}: {judged.breaks_hard_mode}."
    verdict = (
        f"{capitals(played.word)} would be {grade(judged.skill)} guess (skill {judged.skill})."
    )
    if judged.tells_nothing:
        answer = "It fits, but is an unlikely answer" if judged.fits else "It cannot be the answer"
        return f"{verdict} {answer}, and would tell you nothing new."
    sentences = [verdict]
    if judged.candidates > 2:
        leaves = _about(played.leaves)
        sentences.append(f"On average it leaves {leaves} of the {judged.candidates:,} words.")
    for number, row in enumerate(judged.earlier, 1):
        if rules.score(row.guess, played.word) != row.reply:
            return " ".join([*sentences, f"It does not fit row {number}, so it cannot win now."])
    return " ".join(sentences)


def lesson(rules: Rules, judged: Judgement, capitals: Capitals = upper) -> str:
    """What a weak guess missed, beside the solver's own."""
    played, best, other = judged.played, judged.best, capitals(judged.best.word)
    no_chance = "It was an unlikely answer" if judged.fits else "It could not be the answer"
    if judged.candidates == 1 and judged.fits and not played.chance:
        return f"{no_chance}. {other} was the only likely one left."
    if judged.candidates == 1:
        return f"Only {other} was left."
    if best.word in judged.known and not played.chance:
        solves = "It was unlikely to solve a board" if judged.fits else "It could solve no board"
        return f"{solves}, while {other} was sure to solve one."
    if judged.tells_nothing:
        return f"{no_chance}, and told you nothing new. {other} was best."
    if best.win_chance - played.win_chance >= 0.05:
        odds = f"{percent(played.win_chance)} of such games, and {other} {percent(best.win_chance)}"
        return f"It was a risk: it wins {odds}."
    if best.chance - played.chance >= 0.2:
        if not played.chance:
            return f"{no_chance}, while {other} had a {percent(best.chance)} chance."
        odds = f"{percent(best.chance)} against {percent(played.chance)}"
        return f"{other} was the likelier answer, {odds}."
    if _about(played.leaves) == _about(best.leaves) or played.leaves < best.leaves:
        return f"The words that it leaves are harder to tell apart than those after {other}."
    habit = _wasteful_habit(rules, judged, capitals) or "Its letters split the words poorly"
    leaves = f"{_about(played.leaves)} words, where {other} leaves {_about(best.leaves)}"
    return f"{habit}: on average it leaves {leaves}."


def _wasteful_habit(rules: Rules, judged: Judgement, capitals: Capitals) -> str | None:
    word, rows = judged.played.word, judged.earlier if rules.coloured else ()
    tiles = [(place, *tile) for row in rows for place, tile in enumerate(zip(*row, strict=True))]
    found = {letter for _, letter, colour in tiles if colour != "B"}
    if ruled_out := {letter for _, letter, _ in tiles if letter in word} - found:
        return f"It reused the grey {_listed(map(capitals, sorted(ruled_out, key=word.index)))}"
    for place, letter, colour in tiles:
        if colour == "Y" and word[place] == letter:
            return f"It kept the yellow {capitals(letter)} in {ordinal(place + 1)} place"
    if len(set(word)) < len(set(judged.best.word)):
        return f"It tests only {count(len(set(word)), 'different letter')}"
    return None


def _listed(letters: Iterable[str]) -> str:
    *most, last = letters
    return f"{', '.join(most)} and {last}" if most else last


def _about(number: float) -> str:
    return f"{number:.1f}" if number < 10 else f"{number:,.0f}"


# Hints: each tells a little more, and none says more than the candidates bear out.


class _Trait(NamedTuple):
    """Something that a word may have."""

    name: str  # Completes "These words have …".
    holds: Callable[[Word], bool]


def words_left(solver: Solver, rows: Sequence[GivenRow]) -> str:
    """How many, and how good the last guess was."""
    turns = solver.turns(rows)
    boards = solver.advise(turns).boards
    answer = "the answer" if len(boards) == 1 else "each answer"
    left = f"{count(boards[0].remaining, 'word')} could be {answer}."
    if not turns:
        return left
    if len(boards) > 1:
        unsolved = ((n, board) for n, board in enumerate(boards, 1) if not board.solved_in)
        left = f"Words left: {', '.join(f'{b.remaining:,} on board {n}' for n, b in unsolved)}."
    word = turns[-1].guess
    skill = judge(solver, turns[:-1], word).skill
    return f"{left} {solver.words.capitals(word)} was {grade(skill)} guess (skill {skill} of 100)."


def _nearest_board(solver: Solver, rows: Sequence[GivenRow]) -> tuple[str, Position]:
    """The unsolved board with the fewest words left, and how a hint about it begins."""
    boards = enumerate(solver.positions(solver.turns(rows)), 1)
    number, position = min(boards, key=lambda pair: (pair[1].solved, pair[1].candidates.size))
    return f"Board {number}: " if solver.boards > 1 and position.rows else "", position


def letter_fact(solver: Solver, rows: Sequence[GivenRow]) -> str:
    board, position = _nearest_board(solver, rows)
    return board + _claim(_telling_trait(position), _candidates(position))


def _telling_trait(position: Position) -> _Trait:
    """The most telling trait that most candidates share, and that the rows do not show."""
    candidates, secrets = _candidates(position), position.words.secrets
    sample = secrets[:: max(1, len(secrets) // _SAMPLE)]

    def worth(trait: _Trait) -> tuple[bool, float]:
        holds = list(map(trait.holds, candidates))
        chance = float(position.weights[holds].sum() / position.weights.sum())
        usual = (1 + sum(map(trait.holds, sample))) / (2 + len(sample))
        # Being true matters most. Among likely traits, a rare one tells more than a usual one.
        return min(chance, sum(holds) / len(holds)) > 0.5, chance**4 * -math.log(usual)

    return max(_traits(position, candidates), key=worth)


def letter_to_try(solver: Solver, rows: Sequence[GivenRow]) -> str:
    """An untried letter that many candidates have, if possible from the best guess; or a place."""
    board, position = _nearest_board(solver, rows)
    guess = solver.advise(rows).guess or ""
    candidates, greens = _candidates(position), _greens(position)

    def chance(trait: _Trait) -> float:
        holds = list(map(trait.holds, candidates))
        return float(position.weights[holds].sum() / position.weights.sum())

    untried = sorted(set("".join(candidates)) - _tried(position.rows))
    in_guess = [_holding(position, letter) for letter in untried if letter in guess]
    places = [
        _placed(position, letter, at) for at, letter in enumerate(candidates[0]) if at not in greens
    ]
    told = _telling_trait(position).name
    options = (
        [trait for trait in in_guess if chance(trait) >= _WORTH_TRYING]
        or [_holding(position, letter) for letter in untried]
        or [trait for trait in places if trait.name != told]
        or places
        or [_holding(position, guess[0])]
    )
    best = max(options, key=chance)
    return f"{board}Try {best.name}. {_claim(best._replace(name='it'), candidates)}"


# In the order of the presses. The press after the last of these shows the guess.
HINTS = (words_left, letter_fact, letter_to_try)


def _candidates(position: Position) -> list[Word]:
    return list(map(position.word, position.candidates))


def _tried(rows: Board) -> set[str]:
    return {letter for row in rows for letter in row.guess}


def _tiles(position: Position) -> list[tuple[int, str, str]]:
    """The place, letter and colour of each tile, if the rules show them."""
    rows = position.rows if position.rules.has_tiles else ()
    return [(at, row.guess[at], colour) for row in rows for at, colour in enumerate(row.reply)]


def _greens(position: Position) -> set[int]:
    return {place for place, _, colour in _tiles(position) if colour == "G"}


def _holding(position: Position, letter: str) -> _Trait:
    return _Trait(position.words.capitals(letter), lambda word: letter in word)


def _placed(position: Position, letter: str, place: int) -> _Trait:
    name = f"{position.words.capitals(letter)} in {ordinal(place + 1)} place"
    return _Trait(name, lambda word: word[place] == letter)


def _traits(position: Position, candidates: Sequence[Word]) -> Iterator[_Trait]:
    """None names a letter that the player has not found: that is for the next hint."""
    length, greens, tiles = position.words.length, _greens(position), _tiles(position)
    tried = _tried(position.rows)
    if tried and len(greens) < length - 1:
        yield from (_untried(number, tried) for number in range(length))
    yellows = {letter for _, letter, colour in tiles if colour == "Y"}
    for letter in sorted(yellows):
        taken = greens | {place for place, played, _ in tiles if played == letter}
        if length - len(taken) > 1:  # With one place left for it, the player knows.
            yield from (
                _placed(position, letter, place) for place in range(length) if place not in taken
            )
    yield _Trait("no repeated letter", lambda word: len(set(word)) == length)
    coloured = [
        [c for c, colour in zip(*row, strict=False) if colour in "GY"] for row in position.rows
    ]
    if all(len(set(letters)) == len(letters) for letters in coloured):  # No repeat is showing.
        yield _Trait("a repeated letter", lambda word: len(set(word)) < length)
    if all(word.isascii() and word.isalpha() for word in candidates):
        if not tried.issuperset(_VOWELS):
            yield from map(_vowels, range(length))
        for place, end in ((0, "start"), (length - 1, "end")):
            if place not in greens:
                yield _vowel_at(place, end)


def _in_words(number: int, noun: str) -> str:
    """Such as "one vowel" or "two vowels"."""
    return f"{_NUMBERS[number]} {noun if number == 1 else noun + 's'}"


def _untried(number: int, tried: set[str]) -> _Trait:
    name = f"{_in_words(number, 'letter')} that you have not tried"
    name = name if number else "only letters that you have tried"
    return _Trait(name, lambda word: len(set(word) - tried) == number)


def _vowels(number: int) -> _Trait:
    name = f"{_in_words(number, 'vowel')} (not counting Y)"
    return _Trait(name, lambda word: sum(letter in _VOWELS for letter in word) == number)


def _vowel_at(place: int, end: str) -> _Trait:
    return _Trait(f"a vowel at the {end}", lambda word: word[place] in _VOWELS)


def _claim(trait: _Trait, candidates: Sequence[Word]) -> str:
    having = sum(map(trait.holds, candidates))
    if len(candidates) == 1:
        return f"The one word left has {trait.name}."
    if having == len(candidates):
        return f"Every word left has {trait.name}."
    verb = "has" if having == 1 else "have"
    return f"{having:,} of the {len(candidates):,} words {verb} {trait.name}."

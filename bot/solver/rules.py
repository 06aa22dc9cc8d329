"""The rule sets. Each is one function that says what a player is told of the colours."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple, TypeAlias

from bot.solver.errors import SolverError
from bot.solver.text import Capitals, ordinal, upper

Word: TypeAlias = str  # In lower case: "crane".
Colours: TypeAlias = str  # G, Y or B for each letter of a guess: "BYBGB".
Reply: TypeAlias = str  # What the rules tell of the colours: "BYBGB", "1,1" or "1".

MAX_ROWS = 16  # Of any board.
BOARDS = (1, 2, 4, 8)  # How many a game may have: Wordle, Dordle, Quordle and Octordle.


class Row(NamedTuple):
    guess: Word
    reply: Reply


Board: TypeAlias = tuple[Row, ...]  # The rows played against one secret.


class ReplyFormat(Enum):
    """How a reply is written. Each value is the colours that it counts, in order."""

    TILES = ""  # A colour for each letter: "BYBGB".
    TWO_COUNTS = "GY"  # How many greens, then how many yellows: "1,2".
    ONE_COUNT = "G"  # "2".


def colours(guess: Word, secret: Word) -> Colours:
    """Wordle's colours: G in place, Y elsewhere, B absent.

    Each letter of the secret colours one tile at most: greens first, then from the left.
    """
    pairs = list(zip(guess, secret, strict=True))
    spare = Counter(hidden for played, hidden in pairs if played != hidden)
    tiles = []
    for played, hidden in pairs:
        if played == hidden:
            tiles.append("G")
        elif spare[played]:
            spare[played] -= 1
            tiles.append("Y")
        else:
            tiles.append("B")
    return "".join(tiles)


def every_colouring(length: int) -> Iterator[Colours]:
    """From all green to all grey."""
    return map("".join, itertools.product("GYB", repeat=length))


@dataclass(frozen=True)
class Rules:
    name: str
    tell: Callable[[Colours], Reply]  # All greens must get a reply that nothing else gets.
    limit: int  # Guesses in a game.
    summary: str  # Completes "A reply gives …".
    example: Reply
    secrets_only: bool = False  # Whether guesses come from the list of secrets alone.
    reply_format: ReplyFormat = ReplyFormat.TILES
    title: str = ""  # What players call the game, if not by `name`.

    def __str__(self) -> str:
        return self.title or self.name.title()

    def score(self, guess: Word, secret: Word) -> Reply:
        return self.tell(colours(guess, secret))

    def win(self, length: int) -> Reply:
        return self.tell("G" * length)

    def wins(self, row: Row) -> bool:
        return row.reply == self.win(len(row.guess))

    @property
    def has_tiles(self) -> bool:
        """Whether a reply is written as tiles rather than as numbers."""
        return self.reply_format is ReplyFormat.TILES

    @property
    def counted(self) -> Colours:
        """The colours that a reply's numbers stand for. There are none if it is tiles."""
        return self.reply_format.value

    def counts(self, reply: Reply) -> dict[str, int]:
        """A reply of numbers, by colour: "1,2" is {"G": 1, "Y": 2}."""
        return dict(zip(self.counted, map(int, reply.split(",")), strict=True))

    @property
    def coloured(self) -> bool:
        """Whether a reply is Wordle's own colours, with nothing hidden. Hard mode needs that."""
        return self.tell("GYB") == "GYB"


WORDLE = Rules("wordle", str, 6, "a colour for each letter", "BYBGB")
COUNTS = Rules(
    "counts",
    lambda tiles: f"{tiles.count('G')},{tiles.count('Y')}",
    limit=10,
    summary="only how many greens and yellows",
    example="1,2",
    reply_format=ReplyFormat.TWO_COUNTS,
    title="Mastermind",
)
MATCHES = Rules(
    "matches",
    lambda tiles: str(tiles.count("G")),
    limit=10,
    summary="only how many letters are in place",
    example="2",
    secrets_only=True,
    reply_format=ReplyFormat.ONE_COUNT,
    title="Guess the Word",
)
RULES = {rules.name: rules for rules in (WORDLE, COUNTS, MATCHES)}


def check_hard_mode(rules: Rules, hard: bool) -> None:
    if hard and not rules.coloured:
        raise SolverError(f"Hard mode needs coloured tiles, which {rules} hides.")


def check_boards(rules: Rules, hard: bool, boards: int, adversary: bool) -> None:
    """Several boards are played with Wordle's colours, fixed secrets and any guess."""
    if boards not in BOARDS:
        raise SolverError("A game has 1, 2, 4 or 8 boards.")
    if boards == 1:
        return
    if hard:
        raise SolverError("Hard mode is for one board: no word could use every board's hints.")
    if adversary:
        raise SolverError("Absurdle is played on one board.")
    if not rules.coloured:
        raise SolverError(f"{rules} is played on one board.")


def guess_limit(rules: Rules, boards: int, adversary: bool) -> int:
    """Guesses allowed. Each further board takes one more guess to solve."""
    return MAX_ROWS if adversary else rules.limit + boards - 1


def hard_mode_fault(guess: Word, rows: Iterable[Row], capitals: Capitals = upper) -> str | None:
    """Why hard mode forbids `guess` after `rows`, or None if it allows it."""
    revealed: Counter[str] = Counter()
    for word, reply in rows:
        for place, (letter, tile) in enumerate(zip(word, reply, strict=True)):
            if tile == "G" and guess[place] != letter:
                return f"{ordinal(place + 1)} letter must be {capitals(letter)}"
        revealed |= Counter(letter for letter, tile in zip(word, reply, strict=True) if tile != "B")
    for letter, count in revealed.items():
        if guess.count(letter) < count:
            times = {1: "", 2: " twice"}.get(count, f" {count} times")
            return f"guess must contain {capitals(letter)}{times}"
    return None

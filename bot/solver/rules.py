"""The rule sets. Each is one function that says what a player is told of the colours."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bot.solver.errors import SolverError
from bot.solver.words import upper


class Row(NamedTuple):
    guess: str
    reply: str


def colours(guess: str, secret: str) -> str:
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


@dataclass(frozen=True)
class Rules:
    name: str
    tell: Callable[[str], str]  # From the colours to the reply.
    limit: int  # Guesses in a game.
    summary: str
    example: str  # A reply.
    secrets_only: bool = False  # Whether guesses come from the list of secrets alone.

    def score(self, guess: str, secret: str) -> str:
        return self.tell(colours(guess, secret))

    def win(self, length: int) -> str:
        return self.tell("G" * length)

    def wins(self, row: Row) -> bool:
        return row.reply == self.win(len(row.guess))

    @property
    def coloured(self) -> bool:
        """Whether a reply says which tile has which colour."""
        return self.tell("GYB") == "GYB"


WORDLE = Rules("wordle", str, 6, "a colour for each letter", "BYBGB")
COUNTS = Rules(
    "counts",
    lambda tiles: f"{tiles.count('G')},{tiles.count('Y')}",
    10,
    "only how many greens and yellows",
    "1,2",
)
MATCHES = Rules(
    "matches",
    lambda tiles: str(tiles.count("G")),
    10,
    "only how many letters are in place",
    "2",
    secrets_only=True,
)
RULES = {rules.name: rules for rules in (WORDLE, COUNTS, MATCHES)}


def check_hard_mode(rules: Rules, hard: bool) -> None:
    if hard and not rules.coloured:
        raise SolverError(f"Hard mode needs coloured tiles, which the {rules.name} rules hide.")


def hard_mode_fault(guess: str, rows: Iterable[Row]) -> str | None:
    """Why hard mode forbids `guess` after `rows`, or None if it allows it."""
    revealed: Counter[str] = Counter()
    for word, reply in rows:
        for place, (letter, tile) in enumerate(zip(word, reply, strict=True)):
            if tile == "G" and guess[place] != letter:
                ordinal = {0: "1st", 1: "2nd", 2: "3rd"}.get(place, f"{place + 1}th")
                return f"{ordinal} letter must be {upper(letter)}"
        revealed |= Counter(letter for letter, tile in zip(word, reply, strict=True) if tile != "B")
    for letter, count in revealed.items():
        if guess.count(letter) < count:
            times = {1: "", 2: " twice"}.get(count, f" {count} times")
            return f"guess must contain {upper(letter)}{times}"
    return None

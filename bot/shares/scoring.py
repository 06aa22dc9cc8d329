"""How a game is scored, and how its scores are written and read.

A score is a whole number in the game's own unit: guesses, mistakes, hints or seconds. Less is
better, and 0 may be a real score. A loss scores one more than the worst win.
"""

import re
from dataclasses import dataclass

from bot.errors import PasteError
from bot.solver.text import count, quote

_LOSSES = ("x", "✗", "❌", "fail", "failed", "lost", "loss", "miss", "dnf")
# "3", "3.0", "3/6", "X/6" or "2 mistakes"
_COUNT = re.compile(r"(\d{1,5}|x)(?:[.,]0+)?(?: ?/ ?(\d+)| [a-z]+)?")
_CLOCK = re.compile(r"(?:(\d{1,2}):)?(\d{1,3}):([0-5]\d)")  # "2:05" or "1:02:05"


@dataclass(frozen=True)
class Scoring:
    """A plain count, such as "2 hints"."""

    unit: str
    best: int
    worst: int  # Of a game that is won.
    can_be_lost: bool = False

    decimals = 2  # Of an average, as it is shown and ranked.

    @property
    def loss(self) -> int:
        return self.worst + 1

    def text(self, score: int) -> str:
        return count(score, self.unit)

    def brief(self, score: int) -> str:
        """Where the unit goes without saying, as in a chart or a spreadsheet."""
        return "X" if score >= self.loss else str(score)

    def average_text(self, average: float) -> str:
        return f"{average:.2f}"

    def read(self, typed: str) -> int:
        """A score as someone has typed it into a form or a spreadsheet."""
        text = typed.strip().lower()
        score = self.loss if text in _LOSSES else self._number(text)
        if score is None or not self.best <= score <= self.worst + self.can_be_lost:
            span = f"{self.brief(self.best)} to {self.brief(self.worst)}"
            loss = ", or X for a loss" if self.can_be_lost else ""
            raise PasteError(f"{quote(typed)} is not a score in this game. Give {span}{loss}.")
        return score

    def _number(self, text: str) -> int | None:
        found = _COUNT.fullmatch(text)
        if not found or int(found[2] or self.worst) != self.worst:
            return None
        return self.loss if found[1] == "x" else int(found[1])


class OutOf(Scoring):
    """Guesses out of a limit, such as "3/6", or "X/6" for a loss."""

    def __init__(self, limit: int, best: int = 1) -> None:
        super().__init__("guess", best, limit, can_be_lost=True)

    def text(self, score: int) -> str:
        return f"{self.brief(score)}/{self.worst}"


class Time(Scoring):
    """Seconds, such as "0:47", up to a day."""

    decimals = 0

    def __init__(self) -> None:
        super().__init__("second", 1, 24 * 3600)

    def text(self, score: int) -> str:
        hours, minutes, seconds = score // 3600, score // 60 % 60, score % 60
        return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"

    def brief(self, score: int) -> str:
        return self.text(score)

    def average_text(self, average: float) -> str:
        return self.text(round(average))

    def _number(self, text: str) -> int | None:
        if found := _CLOCK.fullmatch(text):
            hours, minutes, seconds = (int(part or 0) for part in found.groups())
            return 3600 * hours + 60 * minutes + seconds
        return super()._number(text.removesuffix("s"))

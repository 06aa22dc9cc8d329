"""Read what the official Wordle app posts: its daily recap, and who is playing."""

import re
from typing import NamedTuple

from bot.errors import PasteError
from bot.pastes.text import MAX_CHARACTERS
from bot.shares.wordle import WORDLE

APP_ID = 1211781489931452447

_HEADING = re.compile(r"yesterday['’]s results", re.IGNORECASE)  # "Here are yesterday's results:"
_NOBODY = re.compile(r"nobody got yesterday['’]s wordle", re.IGNORECASE)  # As it says.
_STREAK = re.compile(r"\b(\d[\d,]{0,6})[ -]day streak", re.IGNORECASE)  # "a 23 day streak"
# "👑 2/6: <@111>"
_SCORE = re.compile(r"^(?:[^\w\n]{0,6}|:crown: ?)([1-6X])/6(\\?\*)?:(.*)", re.MULTILINE)
# "<@111>" or "@Blue Fox"
_PLAYER = re.compile(r"<@!?(\d{1,18}|[1-8]\d{18})>|(?<!\S)@((?:(?! @|<@).){1,80})")
_PLAYING = re.compile(r"(.{1,400}) (?:is|are|was|were) playing\W*")  # "Ann and Bob were playing"


class RecapLine(NamedTuple):
    player: int | str  # An id, or a plain name that may be stale or shared.
    score: int
    hard: bool


class Recap(NamedTuple):
    streak: int | None
    lines: tuple[RecapLine, ...]


def read_recap(text: str) -> Recap:
    if _NOBODY.search(text, 0, 60):
        # It also names those who left the game unfinished, so it tells of no loss.
        return Recap(streak=0, lines=())
    heading = _HEADING.search(text) if len(text) <= MAX_CHARACTERS else None
    lines = tuple(
        RecapLine(
            int(user) if user else _unescaped(name),
            WORDLE.scoring.read(guesses),
            bool(star),
        )
        for guesses, star, players in (_SCORE.findall(text) if heading else ())
        for user, name in _PLAYER.findall(players)
    )
    if not heading or not lines:
        raise PasteError("That message from the Wordle app is not its daily recap or a result.")
    streak = _STREAK.search(text, 0, heading.start())
    return Recap(int(streak[1].replace(",", "")) if streak else None, lines)


def who_is_playing(text: str) -> list[str]:
    """The names in "Ann, Bob and Cy were playing". A lone name may itself hold an "and"."""
    if not (found := _PLAYING.fullmatch(text.strip())):
        return []
    is_one = text[found.end(1) :].split()[0] in ("is", "was")
    names = [found[1]] if is_one else re.split(r",? and |, ", found[1])
    # The last may be "2 others".
    return [_unescaped(name) for name in names if not re.fullmatch(r"\d+ others?", name)]


def _unescaped(name: str) -> str:
    return re.sub(r"\\(.)", r"\1", name).strip()  # "red\_hen" is red_hen.

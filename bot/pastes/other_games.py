"""Know the shares of other daily games, to name them or to cut them out of a paste."""

import re
from typing import NamedTuple

from bot.pastes.text import FOREIGN_TILES, TILES


class _OtherGame(NamedTuple):
    name: str
    heading: str  # A regular expression.
    has_wordle_rows: bool = False  # Its rows, too, can be five green, yellow and grey squares.


_OTHER_GAMES = (
    # "Connections: Sports Edition … puzzle #701"
    _OtherGame(
        "Connections: Sports Edition", r"connections\W{1,3}sports edition(?:[^#]{1,80}#\d+)?"
    ),
    # "Connections Puzzle #935"
    _OtherGame("Connections", r"connections\b[^#]{1,80}#\d+"),
    # "Strands #940 “Garden shed”"
    _OtherGame("Strands", r"strands #\d+(?:\s{0,4}[“\"][^“”\"]{0,80}[”\"])?"),
    _OtherGame("Nerdle", r"nerdlegame \d"),  # "nerdlegame 1720 3/6"
    _OtherGame("Framed", r"framed #\d"),  # "Framed #1660"
    _OtherGame("Queens", r"queens #\d"),  # "Queens #888 | 1:14"
    _OtherGame("Pips", r"pips #\d"),  # "Pips #410 Easy 🟢"
    _OtherGame("Travle", r"travle #\d"),  # "#travle #1391 +2"
    _OtherGame("TimeGuessr", r"timeguessr #\d"),  # "TimeGuessr #1130 38,250/50,000"
    _OtherGame("Contexto", r"played contexto\.me"),  # "I played contexto.me 10/05/2026 and…"
    _OtherGame("The Midi", r"midi crossword in|midi-xwd"),  # "Midi Crossword in 2:18!"
    _OtherGame("The Crossword", r"times\s(?:daily\s)?crossword in"),  # "Times Crossword in 12:18!"
    # "I hit Genius on Spelling Bee", or its link, but not its name in a remark.
    _OtherGame("Spelling Bee", r"(?:\A|/|(?:genius|queen bee)\b.{1,30})spelling[ -]bee"),
    _OtherGame("Zip", r"\bzip #\d"),  # "Zip #410 | 0:14"
    _OtherGame("Tango", r"tango #\d"),  # "Tango #410 | 0:44"
    _OtherGame("Pinpoint", r"pinpoint #\d"),  # "Pinpoint #925"
    _OtherGame("Bandle", r"bandle #\d"),  # "Bandle #900 3/6"
    _OtherGame("Tradle", r"tradle #\d", has_wordle_rows=True),  # "#Tradle #900 2/6"
    _OtherGame("Worldle", r"worldle #?\d", has_wordle_rows=True),  # "#Worldle #1718 2/6"
    _OtherGame("Waffle", r"#waffle\d", has_wordle_rows=True),  # "#waffle1718 2/5"
    _OtherGame("Globle", r"🌎[\w ,.]{6,24}🌍", has_wordle_rows=True),  # "🌎 Oct 5, 2026 🌍"
)
# Any of those headings. The number of the group that matched tells which.
_OTHER_HEADING = re.compile("|".join(f"({game.heading})" for game in _OTHER_GAMES), re.I)
_WORDLE_HEADING = re.compile(r"\b(?:wordle|dordle|quordle|octordle|absurdle)\b")  # "wordle 1,657"
_TILE_RUN = re.compile(f"[{''.join(TILES)}{FOREIGN_TILES}]+")  # "🟨🟪🟨🟨"
_WORDLE_ROW = re.compile("[🟩🟨⬛⬜]{5}|[🟧🟦⬛⬜]{5}")  # "🟨⬛⬛🟩⬛"


def other_games_in(text: str) -> list[tuple[str, int]]:
    """The name of each game that has a share in the text, and where that share starts."""
    return [(_game_of(heading).name, heading.start()) for heading in _OTHER_HEADING.finditer(text)]


def without_other_games(text: str) -> str:
    """Each such share runs from its heading to its last tile."""
    kept = []
    while heading := _OTHER_HEADING.search(text):
        kept.append(text[: heading.start()])
        rest = text[heading.end() :]
        text = rest[_end_of_tiles(_game_of(heading), rest) :]
    return "\n".join([*kept, text])


def _game_of(heading: re.Match[str]) -> _OtherGame:
    assert heading.lastindex
    return _OTHER_GAMES[heading.lastindex - 1]


def _end_of_tiles(game: _OtherGame, text: str) -> int:
    """Where the game's own tiles end: before the next heading, or before a row of Wordle."""
    headings = (pattern.search(text) for pattern in (_OTHER_HEADING, _WORDLE_HEADING))
    next_heading = min((found.start() for found in headings if found), default=len(text))
    end = 0
    for run in _TILE_RUN.finditer(text, 0, next_heading):
        if _WORDLE_ROW.fullmatch(run[0]) and not game.has_wordle_rows:
            break
        end = run.end()
    return end

"""Wordle, as the New York Times game shares it, and as Scoredle and replay sites rewrite that."""

import re
from datetime import date

from bot.errors import PasteError
from bot.pastes.text import FOREIGN_TILES, SQUARE_TILES, TILES, clean
from bot.shares.grids import WON
from bot.shares.scoring import OutOf
from bot.shares.site import NUMBER, Found, NotAShareError, Share, Site, no_grid
from bot.solver.text import count

# "Wordle 1,412 3/6*", "Wordle 1,000 🎉 3/6", "Scoredle 3/6"
# or "Wordle: #1412 2025-05-01 Guesses: 3"
_HEADING = re.compile(
    rf"""(?P<opening> \*{{0,3}} ) (?<![^\W_]) (?<!\w-)
    (?: (?:wordle|scoredle) [\s*_#:]{{0,6}} (?:no\.?[ ]?)? {NUMBER} | scoredle )
    (?: (?P<replayed> \s{{1,3}} \d{{4}}-\d\d-\d\d \s{{1,3}} guesses: [ ]? )
        | [^\w]{{1,12}} | \W{{0,3}} :\w{{1,32}}: \W{{0,3}} )
    (?P<guesses> [1-6x] ) (?(replayed) (?:/6)? | [ ]?/[ ]?6 ) (?!\d) (?P<stars> [\\*]{{0,4}} )""",
    re.IGNORECASE | re.VERBOSE,
)
# A score after a game's name or number: "#Tradle 2/6". A fraction in a remark has neither.
_OTHER_GAME = re.compile(r"(?:#\w{1,20}|dle|\d\)?)[ *:]{1,4}[\dx]/[5-9](?!\d)", re.IGNORECASE)
_TILE_RUN = re.compile(f"[{SQUARE_TILES}{FOREIGN_TILES}]+")  # "⬛🟨⬛⬛🟩"
_SPOILER = re.compile(r"\|\|(.+?)\|\||>!(.+?)!<", re.DOTALL)  # "||crane||" or ">!crane!<"
_WORD = re.compile(r"\b[a-z]{5}\b", re.IGNORECASE)  # "crane"
_AFTER_ROW = re.compile(rf"[{SQUARE_TILES}] *([A-Z]{{5}})\b")  # "🟩 CRANE", as in a Scoredle.


def _read(found: Found) -> Share:
    heading = found.heading
    puzzle = found.puzzle(WORDLE) if heading["puzzle"] else WORDLE.puzzle_of(found.day)
    score = WORDLE.scoring.read(heading["guesses"])
    rest = _OTHER_GAME.split(found.rest)[0]
    rows = _grid(rest, puzzle)
    if found.needs_grid and not rows:
        raise no_grid(WORDLE, puzzle)
    won = rows[-1:] == [WON]
    if rows and (len(rows), won) != (min(score, 6), score <= 6):
        raise PasteError(
            f"Wordle {puzzle:,} says {WORDLE.scoring.text(score)}, but its grid has "
            f"{count(len(rows), 'row')} and ends in {'a' if won else 'no'} win."
        )
    return Share(WORDLE, puzzle, score, _is_starred(heading), tuple(rows), _words(rest, len(rows)))


def has_star(text: str) -> bool:
    """Whether it has the heading of a Wordle played in hard mode, with or without a whole grid."""
    return any(map(_is_starred, _HEADING.finditer(clean(text))))


def _is_starred(heading: re.Match[str]) -> bool:
    """Stars close bold or italic text, and hard mode adds one."""
    return max(0, heading["stars"].count("*") - len(heading["opening"])) % 2 == 1


def _words(text: str, rows: int) -> tuple[str, ...]:
    """One for each row, in spoiler tags or each after its row. Otherwise none."""
    hidden = " ".join("".join(parts) for parts in _SPOILER.findall(text))
    for words in (_WORD.findall(hidden), _AFTER_ROW.findall(text)):
        if len(words) == rows:
            return tuple(word.lower() for word in words)
    return ()


def _grid(text: str, puzzle: int) -> list[str]:
    """The rows up to a win or the sixth."""
    rows: list[str] = []
    tiles = ""
    for run in _TILE_RUN.findall(text):
        if tiles and len(tiles + run) > 5:
            if rows or len(tiles) > 2:
                break
            tiles = ""  # A remark beside the heading: "Wordle 1,412 3/6 🟩".
        tiles += "".join(TILES.get(emoji, "?") for emoji in run)
        while len(tiles) >= 5 and "?" not in tiles:
            rows.append(tiles[:5])
            tiles = tiles[5:]
            if (rows[-1] == WON or len(rows) == 6) and not tiles:
                return rows
    if tiles:
        fault = PasteError if rows or len(tiles) > 2 else NotAShareError  # A stray tile in chat.
        raise fault(f"Row {len(rows) + 1} of Wordle {puzzle:,} is not five Wordle tiles.")
    return rows


WORDLE = Site(
    name="nyt",
    title="Wordle",
    first_day=date(2021, 6, 19),
    scoring=OutOf(6),
    headings=_HEADING.finditer,
    read=_read,
    example="Wordle 1,412 3/6",
    mentions="wordle|scoredle",
    assisted=True,
)

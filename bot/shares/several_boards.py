"""Dordle, Quordle and Octordle, whose shares have much the same form."""

import re
from datetime import date
from functools import partial
from itertools import zip_longest

from bot.errors import PasteError
from bot.pastes.text import SQUARE_TILES, TILES, clean
from bot.shares.grids import UNKNOWN, WON, row_of
from bot.shares.scoring import OutOf
from bot.shares.site import Found, NotAShareError, Share, Site
from bot.solver.text import count

_VARIANT = "sequence|rescue|chill|extreme|weekly|challenge|free|practice|easy|casual|unlimited"
_SITE = "dordle|quordle|octordle"
# "Daily Dordle 0597" or "Daily Sequence Octordle #563".
# Quordle leaves its own name out of some headings, as in "Daily Chill 511".
_HEADING = re.compile(
    rf"""(?<![^\W_]) (?P<name>
        (?P<daily> daily [ *_]{{1,4}} )?
        (?P<before> (?:{_VARIANT}) [ ] | (?(daily) [^\W\d_]{{1,12}} [ ] | (?!) ) )?
        (?P<site> {_SITE} ) (?P<after> [ ] (?:{_VARIANT}) )?
        | daily [ ] (?:{_VARIANT}) (?! [ ] (?:{_SITE}) ) ) (?![^\W\d_])
    (?: [ *_#:]{{0,6}} (?P<puzzle> \d [,.'’ ] \d{{3}} | \d{{1,9}} )
        (?! \u20e3 | [ ]?& ) )?""",
    re.IGNORECASE | re.VERBOSE,
)

Solved = list[int | None]  # For each board, the guess that solved it.

_DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
# As emoji, and as the short codes that are copied from Discord on a desktop.
_MARKS: dict[str, int | None] = {
    **{f"{digit}\u20e3": digit for digit in range(10)},
    **{f":{word}:": digit for digit, word in enumerate(_DIGITS)},
    **{"🔟": 10, "🕚": 11, "🕛": 12, "🕐": 13, "🕑": 14, "🕒": 15, "🟥": None},
    **{":keycap_ten:": 10, ":clock11:": 11, ":clock12:": 12, ":clock1:": 13},
}
_MARK = re.compile("|".join(_MARKS))  # "4️⃣" or ":four:"
_LONGEST_REMARK = 60  # Characters before a mark. Any further off, it is part of something else.
# Dordle's score: " 4&6/7".
_PAIR = re.compile(r"[^\w]{0,12}(\d{1,2}|x) ?& ?(\d{1,2}|x) ?/ ?(\d{1,2})", re.IGNORECASE)
_SUM = re.compile(r"score[ *_:]{1,6}(\d{1,4})", re.IGNORECASE)  # "Score: 59"
_TILE_RUN = re.compile(f"[{SQUARE_TILES}]{{3,}}")  # "⬜🟨⬜". A shorter one is a stray emoji.
_ANOTHER_GAME = re.compile(r"#\d|\d/\d")  # "#1677" or "3/6"


def _headings(text: str) -> list[re.Match[str]]:
    """Those that a result follows, or should. Any other is only a mention of the game."""
    found = list(_HEADING.finditer(text))
    ends = [*(heading.start() for heading in found[1:]), len(text)]
    return [
        heading
        for heading, end in zip(found, ends, strict=False)
        if (heading["puzzle"] and heading["daily"])
        or ((heading["puzzle"] or _is_variant(heading)) and has_scores(text[heading.end() : end]))
    ]


def _headings_of(name: str, text: str) -> list[re.Match[str]]:
    return [heading for heading in _headings(text) if _site(heading).name == name]


def without_tiles(text: str) -> tuple[Site, list[int | None]] | None:
    """The game of a share that has no tiles, and the guess that solved each board, if one did."""
    text = clean(text)
    heading = next(iter(_headings(text)), None)
    if heading is None or not set(SQUARE_TILES).isdisjoint(text):
        return None
    site, rest = _site(heading), text[heading.end() :]
    if site is DORDLE or not has_scores(rest):  # A Dordle's share always has its tiles.
        return None
    boards = read_boards(rest, site, f"That {site.title} share")
    return site, [len(board) if board[-1] == WON else None for board in boards]


def _site(heading: re.Match[str]) -> Site:
    return {"dordle": DORDLE, "octordle": OCTORDLE}.get((heading["site"] or "").lower(), QUORDLE)


def _is_variant(heading: re.Match[str]) -> bool:
    return bool(heading["before"] or heading["after"] or not heading["site"])


def _read(found: Found) -> Share:
    heading = found.heading
    site = _site(heading)
    puzzle = int("".join(filter(str.isdigit, heading["puzzle"] or "0")))
    # With no "Daily", only the number can tell that this is the daily game.
    is_daily = heading["daily"] or site.is_recent(puzzle, found.posted)
    if _is_variant(heading) or not is_daily:
        raise NotAShareError(
            f"{heading['name']} is not the same game as Daily {site.title}, so it does not count."
        )
    boards = read_boards(found.rest, site, site.label(puzzle))
    won = all(board[-1] == WON for board in boards)
    grid = tuple(map(row_of, zip_longest(*boards)))
    return Share(site, puzzle, len(grid) if won else site.scoring.loss, grid=grid)


def _game(title: str, boards: int, limit: int) -> Site:
    name = title.lower()
    return Site(
        name=name,
        title=title,
        first_day=date(2022, 1, 24),
        scoring=OutOf(limit, best=boards),
        headings=partial(_headings_of, name),
        read=_read,
        example=f"Daily {title} 1428",
        mentions=name,
        boards=boards,
        assisted=True,
    )


DORDLE, QUORDLE, OCTORDLE = _game("Dordle", 2, 7), _game("Quordle", 4, 9), _game("Octordle", 8, 13)


# Read what follows the heading of a Dordle, Quordle or Octordle, and check that it agrees.
#
# Each tells on which guess each board was solved: Dordle as `4&6/7`, and the others in emoji.
# Dordle always adds its tiles. The others may.


def has_scores(text: str) -> bool:
    return bool(_PAIR.match(text) or _MARK.search(text, 0, _LONGEST_REMARK))


def read_boards(text: str, site: Site, label: str) -> list[list[str]]:
    """Each board's replies, as far as they are known. `label` names the puzzle in errors."""
    solved, rest = _pair(text, label) if site is DORDLE else _marks(text, site, label)
    _check_possible(solved, site, label)
    if site is OCTORDLE:
        _check_sum(solved, rest, label)
    return _tiles(solved, rest, site, label) or [
        [UNKNOWN] * (guess - 1) + [WON] if guess else [UNKNOWN] * site.scoring.worst
        for guess in solved
    ]


def _pair(text: str, label: str) -> tuple[Solved, str]:
    """Dordle's two scores, and the text after them."""
    found = _PAIR.match(text)
    if not found:
        raise NotAShareError(f"{label} has no score for each board, like 4&6/7. Paste all of it.")
    if int(found[3]) != DORDLE.scoring.worst:
        raise PasteError(f"{label} says {found[3]} guesses were allowed, but Dordle allows 7.")
    return [int(n) if n.isdigit() else None for n in found.group(1, 2)], text[found.end() :]


def _marks(text: str, site: Site, label: str) -> tuple[Solved, str]:
    """The emoji for each board, and the text after them. Remarks may stand between."""
    solved: Solved = []
    end = 0
    for mark in _MARK.finditer(text):
        between = text[end : mark.start()]
        is_whole = len(solved) >= site.boards and between.strip()
        if is_whole or len(between) > _LONGEST_REMARK or _ANOTHER_GAME.search(between):
            break
        solved.append(_MARKS[mark[0]])
        end = mark.end()
    if not solved:
        raise NotAShareError(f"{label} has no numbers for its boards. Paste all of it.")
    if len(solved) != site.boards:
        raise PasteError(
            f"{label} shows {count(len(solved), 'board')}, but {site.title} has {site.boards}."
        )
    return solved, text[end:]


def _check_possible(solved: Solved, site: Site, label: str) -> None:
    guesses = [guess for guess in solved if guess is not None]
    for guess in guesses:
        if not 1 <= guess <= site.scoring.worst:
            raise PasteError(
                f"{label} has a board solved on guess {guess}, "
                f"but {site.title} has guesses 1 to {site.scoring.worst}."
            )
        if guesses.count(guess) > 1:
            raise PasteError(f"{label} has two boards solved on guess {guess}. Their words differ.")


def _check_sum(solved: Solved, text: str, label: str) -> None:
    stated = _SUM.search(text, 0, _LONGEST_REMARK)
    total = sum(guess or OCTORDLE.scoring.loss for guess in solved)
    if stated and not _ANOTHER_GAME.search(text, 0, stated.start()) and int(stated[1]) != total:
        raise PasteError(f"{label} says Score: {stated[1]}, but its boards add up to {total}.")


def _tiles(solved: Solved, text: str, site: Site, label: str) -> list[list[str]] | None:
    """Each board's replies. None if the tiles were left out or cut short, where that is usual.

    Boards are drawn in pairs, side by side, and each pair is as tall as its longer board.
    """
    runs = _TILE_RUN.findall(_ANOTHER_GAME.split(text)[0] if site is not DORDLE else text)
    tiles = "".join(TILES[emoji] for run in runs for emoji in run)
    replies = [tiles[start : start + 5] for start in range(0, len(tiles) - 4, 5)]
    lengths = [guess or site.scoring.worst for guess in solved]
    heights = [max(lengths[left : left + 2]) for left in range(0, site.boards, 2)]
    if len(replies) < 2 * sum(heights):
        if site is not DORDLE:
            return None
        if not replies:
            raise NotAShareError(f"{label} has no grid. Paste the tiles too.")
        rows = count(len(replies) // 2, "whole row")
        raise PasteError(f"{label} says it took {heights[0]} guesses, but its grid has {rows}.")
    boards = []
    for number, guess in enumerate(solved):
        pair, side = divmod(number, 2)
        board = replies[2 * sum(heights[:pair]) + side :: 2][: heights[pair]]
        shown = board.index(WON) + 1 if WON in board else None
        if shown != guess:
            raise PasteError(
                f"{label} says board {number + 1} was {_outcome(guess)}, "
                f"but its tiles show it {_outcome(shown)}."
            )
        boards.append(board[: lengths[number]])
    return boards


def _outcome(guess: int | None) -> str:
    return f"solved on guess {guess}" if guess else "not solved"

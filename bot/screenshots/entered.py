"""Which of a board's lines have been entered. The rest are empty, or typed but not yet sent."""

from statistics import median
from typing import NamedTuple

from bot.screenshots.boards import Board, Line
from bot.screenshots.hues import GREY, Shade
from bot.solver import WordList

_FEWEST_LINES = 4  # Above a keyboard.
_SAME = 5  # Shades nearer than this are one.
_FAINT = 13  # A fill this near to an empty tile's may only mark the row that is being typed.
_FADED_INK = 60  # In grey levels. A typed letter has 200 or more, until something fades it.


class Entered(NamedTuple):
    lines: list[Line]
    # In games that leave absent letters unmarked, they look like letters that are only typed, or
    # that have yet to turn over.
    last_may_be_typed: bool
    unmarked: bool  # No line differs from an empty one, so any colours are shown some other way.

    @property
    def proved(self) -> int:
        """How many lines were certainly entered."""
        return len(self.lines) - self.last_may_be_typed


def entered_lines(boards: list[Board], words: WordList) -> list[Entered]:
    """A guess goes to every board, so one board can show that another's last line was entered."""
    used = [_used_lines(board, words) for board in boards]
    alone = [_entered(board, lines, used, []) for board, lines in zip(boards, used, strict=True)]
    longest = max(alone, key=lambda game: game.proved)
    guesses = [line.text for line in longest.lines[: longest.proved]]
    games = [_entered(board, its, used, guesses) for board, its in zip(boards, used, strict=True)]
    unmarked = all(game.unmarked for game in games)
    return [game._replace(unmarked=unmarked) for game in games]


def height(boards: list[Board], words: WordList) -> int:
    """The lines of the tallest board. In Dordle the keyboard carries on their grid."""
    keys = (
        number
        for board in boards
        for number, line in enumerate(board.lines)
        if number >= _FEWEST_LINES and line.is_keyboard(words)
    )
    return min(keys, default=max(board.height for board in boards))


def _entered(
    board: Board, lines: list[Line], every_board: list[list[Line]], guesses: list[str]
) -> Entered:
    """Judge the last of a board's used lines. `guesses` are those known to have been entered."""
    unfilled = _unfilled(board)
    may_be_typed = False
    if lines and not _is_marked(last := lines[-1], unfilled):
        earlier = [shade for its in every_board for line in its[:-1] for shade in _fills(line)]
        has_colour = any(line.coloured for its in every_board for line in its)
        is_whole_word = not any(tile.blank and tile.whole for tile in last.tiles)
        if is_whole_word and guesses[len(lines) - 1 : len(lines)] == [last.text]:
            typed = False
        elif _ends_faded(lines) or (not has_colour and _has_two_fills(lines[:-1])):
            typed, may_be_typed = False, True  # The colours that would tell may be lost.
        elif not is_whole_word:
            typed = True
        elif any(shade.name == GREY for shade in earlier):  # We know how an absent letter looks.
            typed = not _mostly(last, earlier)
            may_be_typed = _mostly(last, unfilled)
        else:
            typed = _mostly(last, unfilled) and _mostly(last, board.page, _FAINT)
            # A guess seldom misses on each of several boards.
            may_be_typed = _mostly(last, unfilled, _FAINT) or len(every_board) > 1
        if typed:
            lines, may_be_typed = lines[:-1], False
    elif lines and len(every_board) == 1:
        may_be_typed = _may_be_turning(lines, unfilled)
    unmarked = all(_mostly(line, unfilled) and not _is_marked(line, unfilled) for line in lines)
    return Entered(lines, may_be_typed, unmarked)


def _unfilled(board: Board) -> list[Shade]:
    """The shades of an empty tile and of the page."""
    blank_lines = [line for line in board.lines if all(tile.blank for tile in line.tiles)]
    return [shade for line in blank_lines[-1:] for shade in line.shades[-1:] if shade] + board.page


def _may_be_turning(lines: list[Line], unfilled: list[Shade]) -> bool:
    """Whether the only unfilled tiles are the very last, as when a row turns over from the left."""
    is_bare = [_is_among(shade, unfilled) for line in lines for shade in line.shades if shade]
    return any(is_bare) and is_bare == sorted(is_bare) and sum(is_bare) < len(lines[-1].tiles)


def _used_lines(board: Board, words: WordList) -> list[Line]:
    """From the top, until the lines are empty, the game is won or the keyboard begins."""
    unfilled = _unfilled(board)
    lines: list[Line] = []
    for number, line in enumerate(board.lines):
        if number >= _FEWEST_LINES and line.is_keyboard(words):
            break
        if line.is_taller and not (line.coloured and line.text in words):
            break
        if _is_empty(line, unfilled):
            if not any(later.text in words for later in board.lines[number:]):
                break
            if all(tile.whole for tile in line.tiles) and _mostly(line, unfilled):
                continue  # This game fills its board from the bottom.
        lines.append(line)
        is_green = all(shade and shade.name == "green" for shade in line.shades)
        if is_green and not any(tile.covered for tile in line.tiles):  # A toast may be green too.
            break
    return lines


def _is_empty(line: Line, unfilled: list[Shade]) -> bool:
    if any(tile.lettered for tile in line.tiles):
        return False
    shades = [shade for shade in line.shades if shade]
    if sum(shade.is_clue and not _is_among(shade, unfilled, _FAINT) for shade in shades) > 1:
        return False  # The letters are covered or scribbled out, but the colours show.
    if any(tile.blank and tile.whole for tile in line.tiles):
        return True
    return bool(shades) and all(_is_among(shade, unfilled) for shade in shades)


def _ends_faded(lines: list[Line]) -> bool:
    """Whether the last line's letters are faint, in themselves or beside those above them."""
    inks = [[it.glyph.contrast for it in line.tiles if it.glyph and it.lettered] for line in lines]
    usual = median([ink for line in inks[:-1] for ink in line] or [0])
    return bool(inks[-1]) and max(inks[-1]) < max(_FADED_INK, usual / 2)


def _has_two_fills(lines: list[Line]) -> bool:
    fills = [shade for line in lines for shade in _fills(line)]
    return any(fill.distance(fills[0]) > _SAME for fill in fills)


def _is_marked(line: Line, unfilled: list[Shade]) -> bool:
    """Whether the line has a colour, or two greys, that no typed row would have."""
    pairs = zip(line.tiles, line.shades, strict=True)
    # A blank tile among letters is the cursor.
    shades = [shade for tile, shade in pairs if shade and not (tile.blank and _fills(line))]
    if any(shade.name != GREY and not _is_among(shade, unfilled, _FAINT) for shade in shades):
        return True
    return len(_fills(line)) == len(line.tiles) and _has_two_fills([line])


def _fills(line: Line) -> list[Shade]:
    pairs = zip(line.tiles, line.shades, strict=True)
    return [shade for tile, shade in pairs if shade and tile.lettered]


def _mostly(line: Line, shades: list[Shade], within: float = _SAME) -> bool:
    own = _fills(line) or [shade for shade in line.shades if shade]
    return sum(_is_among(shade, shades, within) for shade in own) > len(own) / 2


def _is_among(shade: Shade, shades: list[Shade], within: float = _SAME) -> bool:
    return any(shade.distance(other) < within for other in shades)

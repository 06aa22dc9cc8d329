"""Tell the game's boards from keyboards, examples, share grids and chance patterns."""

from dataclasses import replace
from itertools import permutations

import numpy as np

from bot.errors import PasteError
from bot.screenshots.boards import Board
from bot.screenshots.seen import HIDDEN
from bot.solver import WordList

NO_BOARD = "I found no Wordle board in that picture. Send one that shows the whole board."
NO_LETTERS = "That picture has tiles but no letters. Send a screenshot of the game itself."
_SPARE_LINES = 5  # A game has this many more lines than boards: Wordle 6, and Quordle 9.
# How far in shade an empty tile may be from the last, and how far one in the row being typed.
_ONE_FILL, _HIGHLIGHT = 2.5, 13


def choose_boards(boards: list[Board], words: WordList) -> list[Board]:
    """The likeliest board and any others like it, in reading order."""
    playable = [board for board in boards if _is_playable(board, words)]
    if not playable:
        raise PasteError(NO_LETTERS if any(map(_is_share_grid, boards)) else NO_BOARD)
    best = max(playable, key=lambda board: _promise(board, words))
    chosen = [board for board in playable if _are_alike(board, best)]
    if best.height == 1 and are_pieces(chosen):
        raise PasteError(NO_BOARD)  # Lone rows, one under another, are examples in How to Play.
    ordered = sorted(chosen, key=lambda board: _reading_order(board, chosen))
    return [_without_heading(board, ordered) for board in ordered]


def _without_heading(board: Board, boards: list[Board]) -> Board:
    """Buttons above a board can pass for a covered row. The others show where the game starts."""
    starts = {other.lines[0].text for other in boards if HIDDEN not in other.lines[0].text}
    if len(board.lines) > 1 and HIDDEN in board.lines[0].text and board.lines[1].text in starts:
        return replace(board, lines=board.lines[1:])
    return board


def are_pieces(boards: list[Board]) -> bool:
    """Whether these are parts of one board, split by something in front of it.

    The boards of a game like Quordle would all start with the same guess.
    """
    spread = np.ptp([board.grid.corner[0] for board in boards])
    in_one_column = bool(spread < boards[0].grid.size[0] / 2)
    return in_one_column and len({board.lines[0].text for board in boards}) > 1


def are_empty(boards: list[Board], words: WordList) -> bool:
    """Whether these boards, on which no row was read, are plainly those of a game not yet begun.

    Each must have a whole game's lines, all of one colour but the first, which may be typed in.
    Anything less could be the unused foot of a board, a faded board or some other table.
    """
    for board in boards:
        if len(board.grid.columns) != words.length or board.height < len(boards) + _SPARE_LINES:
            return False
        first, *others = board.lines
        if any(not tile.blank for line in others for tile in line.tiles if tile.whole):
            return False
        shades = [shade for line in others for shade in line.shades if shade]
        for last in shades[-1:]:
            if any(shade.distance(last) > _ONE_FILL for shade in shades):
                return False
            if sum(not it or it.distance(last) > _HIGHLIGHT for it in first.shades) > 1:
                return False
    return True


def any_missed(chosen: list[Board], found: list[Board]) -> bool:
    """Whether another board of the game was missed, so that the others' order is off."""
    first = chosen[0]
    fellows = [
        board
        for board in found
        if abs(board.grid.spacing / first.grid.spacing - 1).max() < 0.03
        and len(part := board.lines[0].text.strip(HIDDEN)) >= 3
        and any(part in other.lines[0].text for other in chosen)
        and board.height > 1
    ]
    is_odd = len(chosen) > 1 and len(chosen) % 2 == 1  # Boards come in pairs.
    return is_odd or _are_out_of_step(chosen) or len(fellows) > len(chosen)


def _are_out_of_step(boards: list[Board]) -> bool:
    """Whether a board has lost its first rows: it starts with a later guess of a higher board.

    Scrolling also hides first rows, but only those of the highest boards.
    """
    for higher, lower in permutations(boards, 2):
        first, *later = (line.text for line in higher.lines)
        start = lower.lines[0].text
        is_lower = lower.grid.corner[1] > higher.grid.corner[1] + higher.grid.size[1] / 2
        if is_lower and HIDDEN not in first + start and start != first and start in later:
            return True
    return False


def _is_playable(board: Board, words: WordList) -> bool:
    first, width = board.lines[0], len(board.grid.columns)
    if width < min(4, words.length) or _is_share_grid(board) or _is_examples(board):
        return False
    if board.height >= 4 and all(tile.blank for line in board.lines[1:5] for tile in line.tiles):
        return True  # The game has just begun, and anything may be typed in the first row.
    if not _spells(board, words) and any(line.is_keyboard(words) for line in board.lines):
        return False
    if board.height == 1:
        # A lone row must be filled from end to end, unlike an example in How to Play.
        filled = all(it and it.distance(page) > 6 for it in first.shades for page in board.page[:1])
        return filled and board.letters >= width - 1 and bool(first.text in words or first.coloured)
    most = max(sum(tile.lettered for tile in line.tiles) for line in board.lines)
    return most >= 0.6 * width and board.letters >= 2


def _spells(board: Board, words: WordList) -> bool:
    return any(line.text in words for line in board.lines)


def _is_share_grid(board: Board) -> bool:
    blanks = sum(
        tile.blank and shade is not None and shade.is_clue
        for line in board.lines
        for tile, shade in zip(line.tiles, line.shades, strict=True)
        if not shade or all(shade.distance(page) > 15 for page in board.page[-1:])
    )
    return blanks >= 2 and board.letters < min(blanks, len(board.grid.columns))


def _is_examples(board: Board) -> bool:
    """How to Play has three rows with text between them, and colours at most one tile of each."""
    across, down = board.grid.spacing - board.grid.size
    spaced = len(board.lines) in (2, 3) and down > max(3 * across, 0.4 * board.grid.size[1])
    return bool(spaced) and all(len(line.coloured) <= 1 for line in board.lines)


def _promise(board: Board, words: WordList) -> tuple[bool, float]:
    """A grid that spells a word beats one that does not. After that, the larger wins."""
    spells = _spells(board, words) and board.height > 1
    return spells, len(board.grid.boxes) * float(board.grid.size.prod())


def _are_alike(board: Board, best: Board) -> bool:
    return (
        len(board.grid.columns) == len(best.grid.columns)
        and abs(board.grid.spacing[0] / best.grid.spacing[0] - 1) < 0.08
        and (board.letters > 0) == (best.letters > 0)
        and (board.height > 1) == (best.height > 1)
    )


def _reading_order(board: Board, boards: list[Board]) -> tuple[int, float]:
    x, y = board.grid.corner
    return sum(other.grid.corner[1] < y - 1.5 * board.grid.spacing[1] for other in boards), x

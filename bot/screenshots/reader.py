"""The steps from a picture's bytes to its rows."""

import threading

import cv2

from bot import memory
from bot.errors import PasteError
from bot.screenshots.boards import Board, in_one_light, make_board
from bot.screenshots.boxes import find_boxes
from bot.screenshots.choosing import NO_BOARD, any_missed, are_empty, are_pieces, choose_boards
from bot.screenshots.decoding import decode
from bot.screenshots.entered import Entered, entered_lines, height
from bot.screenshots.grain import without_grain
from bot.screenshots.grids import find_grids
from bot.screenshots.letters import OTHER, layers
from bot.screenshots.palettes import Palette, find_palette
from bot.screenshots.seen import HIDDEN, Seen, SeenRow
from bot.screenshots.spelling import Speller
from bot.screenshots.stacks import stack_under, with_row_above
from bot.solver import WordList

# Looked at in one picture, so that graph paper is refused quickly.
_MOST_GRIDS, _MOST_TILES = 100, 1200
_WIDEST_BOARD = 12
_one_at_a_time = threading.Lock()  # Two large pictures at once would need twice the memory.

cv2.setNumThreads(0)


def warm_up() -> None:
    layers()


def read(data: bytes, words: WordList) -> Seen:
    with _one_at_a_time:
        try:
            found = _find_boards(data)
        finally:
            memory.give_back()  # Or each large picture would add to the last.
    boards = in_one_light(choose_boards(found, words))
    games = entered_lines(boards, words)
    speller = Speller(words)

    def makes_sense(palette: Palette) -> bool:
        return all(speller.secrets_fitting(_first_reading(it, palette)).any() for it in games)

    palette = find_palette([line for game in games for line in game.lines], makes_sense)
    seen = [_settle(game, palette, speller) for game in games]
    if not any(seen) and not are_empty(boards, words):
        raise PasteError(NO_BOARD)
    if pieces := are_pieces(boards):
        seen = [[row for rows in seen for row in rows]]
    if pieces or any_missed(boards, found):
        seen = [
            [row._replace(word_sure=False, colours_sure=False) for row in rows] for rows in seen
        ]
    lines = height(boards, words)
    tallest = [board for board in boards if board.height == lines]
    return Seen(seen, lines, bool(tallest) and all(board.is_cut for board in tallest))


def _find_boards(data: bytes) -> list[Board]:
    picture = without_grain(decode(data))
    grids = find_grids(picture, find_boxes(picture))
    narrow = [grid for grid in grids if len(grid.columns) <= _WIDEST_BOARD][:_MOST_GRIDS]
    stacks = [stack_under(picture, grid).widened(narrow) for grid in narrow]
    boards: list[Board] = []
    allowance = _MOST_TILES
    for stack in stacks:
        grid = stack.grid
        tiles = len(grid.columns) * len(grid.rows)
        if tiles > allowance or any(other.holds(grid) for other in stacks):
            continue
        if not any(board.grid.takes_in(grid) for board in boards):
            allowance -= tiles
            boards.append(make_board(picture, with_row_above(picture, stack), grids))
    return boards


def _first_reading(game: Entered, palette: Palette) -> list[tuple[str, str]]:
    return [(line.text, palette.reply(line)) for line in game.lines[: game.proved]]


def _settle(game: Entered, palette: Palette, speller: Speller) -> list[SeenRow]:
    is_english = not _is_another_alphabet(game)
    fitting = [speller.secrets_fitting([row]) for row in _first_reading(game, palette)]
    rows = []
    for number, line in enumerate(game.lines):
        secrets = speller.secrets_fitting([])
        for other in fitting[:number] + fitting[number + 1 :]:
            secrets &= other
        reply = HIDDEN * len(line.tiles) if game.unmarked else palette.reply(line)
        word, spelt = speller.spell(line, reply, secrets)
        is_whole = len(reply) == speller.words.length and HIDDEN not in reply
        colours_sure = is_whole and number < game.proved and palette.is_sure_of(line)
        rows.append(SeenRow(word, reply, spelt and is_english, colours_sure))
    return rows


def _is_another_alphabet(game: Entered) -> bool:
    """Russian and Greek share capitals with English, so a row of theirs could pass for a word."""
    strangers = [
        tile.lettered and chances[OTHER] > 0.9
        for line in game.lines
        for tile, chances in zip(line.tiles, line.chances, strict=True)
    ]
    return sum(strangers) >= 2

"""The one step from a puzzle and an input to advice, or to a question for the player."""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import takewhile

import numpy as np

from bot.assist.hints import boards_named
from bot.assist.inputs import How, Input
from bot.assist.merge import Merge
from bot.assist.pasting import UnreadError
from bot.assist.puzzle import HIDDEN, Entry, Puzzle, PuzzleRow, Rows, entry, without_assumed_words
from bot.assist.reading import OtherGameError
from bot.core.game import Variant
from bot.errors import PasteError
from bot.solver import Advice, ContradictionError, Correction, Row, Solver, SolverError, tables
from bot.solver.position import Position
from bot.solver.text import quote

_MOST_REPLIES = 4_000_000  # To work out in one search for words that fit: about ten milliseconds.


@dataclass(frozen=True)
class Advised:
    puzzle: Puzzle
    advice: Advice
    how: How = field(default_factory=How)
    entry: Entry = field(default_factory=Entry)
    others_fit: bool = False  # One word of the list is left, but so are some unlikely ones.


class Need(Enum):
    """What would answer a question."""

    INPUT = auto()  # Another paste or picture, as this one was not read.
    GAME = auto()  # Which of `variants` the input is of.
    BOARDS = auto()  # The colours of the boards that were out of view.
    ROW = auto()  # One row, confirmed or changed.
    ROW_WORD = auto()  # One row's word.
    WORDS = auto()  # The words of the rows that have none.
    WINNING_WORDS = auto()  # The same, for a game that is won whatever they were.
    REPAIR = auto()  # A change to any of the rows, which cannot all be right.


@dataclass(frozen=True)
class Question:
    """The input was not taken. `puzzle` is a draft that keeps it, to which the answer is given."""

    puzzle: Puzzle
    need: Need
    text: str
    how: How = field(default_factory=How)
    number: int = 0  # Of the row in question, from 1.
    board: int | None = None  # In question, from 0, if it is one of several.
    corrections: tuple[Correction, ...] = ()
    variants: tuple[Variant, ...] = ()
    certain: bool = False  # The one variant can be taken without asking.


Outcome = Advised | Question


def step(solver: Solver, puzzle: Puzzle, given: Input, *, pick_words: bool = False) -> Outcome:
    """Pure: the same puzzle and input always have the same outcome.

    A row with no word is given Winnow's suggestion. If the colours rule that out, the player is
    asked. With `pick_words` they are advised on words that fit instead, unless it is likelier
    that a tile is wrong: they were shown every word, and gave the colours a row at a time.
    """
    try:
        change = given.apply(solver, puzzle)
    except PasteError as error:
        return _not_taken(puzzle, error)
    draft = replace(change.puzzle, draft=True, unread=None)
    outcome: Outcome | None = _unseen(draft) or _doubt(solver, draft)
    if not outcome and draft.hints_only and any(row.never_shown for row in _blanks(draft)):
        outcome = _ask_for_words(solver, draft)  # To assume the best word would give it away.
    is_grid = change.how.merge is Merge.EXTENDED and not (change.how.lone_row or draft.hints_only)
    may_pick = pick_words and (is_grid or any(row.never_shown for row in draft.rows))
    return replace(outcome or _advise(solver, draft, may_pick), how=change.how)


def _not_taken(puzzle: Puzzle, error: PasteError) -> Question:
    draft, cause = replace(puzzle, unread=None), error
    if isinstance(error, UnreadError):
        draft, cause = error.draft, error.cause
    draft = replace(draft, draft=True)
    if not isinstance(cause, OtherGameError):
        return Question(draft, Need.INPUT, str(error))
    if not draft.unread:  # It keeps a picture's rows, whatever their number of boards.
        draft = replace(draft, rows=cause.rows)
    return Question(draft, Need.GAME, str(error), variants=cause.variants, certain=cause.certain)


def _unseen(draft: Puzzle) -> Question | None:
    if not (boards := draft.unseen):
        return None
    number = next(n for n, row in enumerate(draft.rows, 1) if boards[0] in row.unclear_boards)
    text = f"I have not seen {'all of ' if number > 1 else ''}{boards_named(boards)}."
    return Question(draft, Need.BOARDS, text, number=number, board=boards[0])


def _blanks(draft: Puzzle) -> list[PuzzleRow]:
    return [row for row in draft.rows if not row.word]


def _doubt(solver: Solver, draft: Puzzle) -> Question | None:
    """About the first row that is not clear, or not a word."""
    several = solver.boards > 1
    for number, row in enumerate(draft.rows, 1):
        word, board = solver.words.capitals(row.word), None
        if HIDDEN in row.word:
            need, text = (
                Need.ROW_WORD,
                f" is not clear: I see {quote(word)}. What did you play?",
            )
        elif row.word and (fault := solver.words.fault(row.word)):
            need, text = Need.ROW_WORD, f": {fault}"
        elif row.unclear_boards:
            board = row.unclear_boards[0] if several else None
            where = "" if board is None else f" on board {board + 1}"
            need, text = Need.ROW, f" is not clear: I cannot see every colour of {word}{where}."
        elif row.unsure_colours:
            need, text = Need.ROW, f": I am not sure of the colours of {word}. Are these right?"
        elif row.doubtful:
            need, text = (
                Need.ROW,
                f": did you play {word}, with {'these results' if several else 'this result'}?",
            )
        else:
            continue
        return Question(draft, need, f"Row {number}{text}", number=number, board=board)
    return None


def _advise(solver: Solver, draft: Puzzle, pick_words: bool) -> Outcome:
    rows = with_suggestions(solver, draft.rows)
    may_pick = pick_words and solver.boards == 1 and not draft.over
    try:
        advice = solver.advise(row[:2] for row in takewhile(lambda row: row.word, rows))
    except SolverError as error:
        picked = may_pick and _on_other_words(solver, draft, rows)
        return picked or _unfit(solver, draft, rows, error)
    if advice.widened and may_pick and (picked := _on_other_words(solver, draft, rows)):
        return picked  # Other words are far likelier than an answer that is off the list.
    puzzle = replace(draft, rows=tuple(rows), draft=False)
    others_fit = False
    if advice.remaining == solver.boards == 1 and not puzzle.solved:
        others_fit = solver.widened().position(puzzle.boards[0]).candidates.size > 1
    return Advised(puzzle, advice, entry=entry(solver, puzzle), others_fit=others_fit)


def _on_other_words(solver: Solver, draft: Puzzle, rows: Rows) -> Outcome | None:
    """With the assumed words of `rows` changed so that a likely answer fits."""
    bare = without_assumed_words(rows)
    if not (any(row.assumed for row in rows) and (found := with_words_that_fit(solver, bare))):
        return None
    picked = (
        old if new.word == old.word else new._replace(never_shown=True)
        for old, new in zip(rows, found, strict=True)
    )
    return _advise(solver, replace(draft, rows=tuple(picked)), pick_words=False)


def _ask_for_words(solver: Solver, draft: Puzzle) -> Question:
    wins = sum(row.replies.count(solver.rules.win(solver.words.length)) for row in draft.rows)
    won = draft.solved and wins == solver.boards and all(row.assumed for row in draft.rows)
    text = f"Which {'word' if len(_blanks(draft)) == 1 else 'words'} did you play?"
    return Question(draft, Need.WINNING_WORDS if won else Need.WORDS, text)


def _unfit(solver: Solver, draft: Puzzle, filled: list[PuzzleRow], error: SolverError) -> Question:
    corrections: tuple[Correction, ...] = ()
    board = None
    if isinstance(error, ContradictionError):
        corrections, board = error.corrections, error.board - 1 if solver.boards > 1 else None
    assumed = ", ".join(
        solver.words.capitals(row.word) for row in filled if row.assumed and row.word
    )
    if not assumed:
        return Question(draft, Need.REPAIR, str(error), board=board, corrections=corrections)
    asked = _ask_for_words(solver, draft)
    if len(_blanks(draft)) > 1:  # The words are likelier to be wrong than a tile is.
        return replace(asked, text=f"Those rows do not fit my own guesses. {asked.text}")
    if asked.need is Need.WINNING_WORDS:
        return asked
    text = f"{error} I assumed that you played {assumed}; if not, give me your words."
    return replace(asked, text=text, board=board, corrections=corrections)


# Find words for rows that came as colours alone.


def with_suggestions(solver: Solver, rows: Rows) -> list[PuzzleRow]:
    """Each row without a word gets the one that Winnow suggests after the rows above it.

    If those rows cannot all be right there is no suggestion, and it is left without.
    """
    filled = list(rows)
    for index, row in enumerate(rows):
        if not row.word:
            try:
                advice = solver.advise(above[:2] for above in filled[:index])
            except SolverError:
                break
            filled[index] = row._replace(word=advice.guess or filled[index - 1].word)
    return filled


def with_words_that_fit(solver: Solver, rows: Rows) -> list[PuzzleRow] | None:
    """For one board whose colours Winnow's own guesses cannot give: any words that could.

    As many of its own guesses are kept as can be. None if no likely words give those colours.
    """
    suggested = with_suggestions(solver, rows)
    blanks = [at for at, row in enumerate(rows) if not row.word]
    for first_free in reversed(blanks):
        kept = [*suggested[:first_free], *rows[first_free:]]
        position = solver.position()
        for row in kept:
            if row.word:
                position = position.after(Row(row.word, row.replies[0] or ""))
        if position.candidates.size and (found := _fill(position, kept)):
            return found
    return None


def _fill(position: Position, rows: Rows) -> list[PuzzleRow] | None:
    """Choose the likeliest candidate for which each row without a word can be given one."""
    words, guesses = position.words, position.choices
    secrets = tables.affordable(words, position.candidates, guesses.size, _MOST_REPLIES)
    needed = Counter(row.replies[0] or "" for row in rows if not row.word)
    gives = {
        reply: tables.gives(words, position.rules, guesses, secrets, reply) for reply in needed
    }
    enough = np.all([gives[reply].sum(axis=1) >= number for reply, number in needed.items()], 0)
    if not enough.any():
        return None
    secret = int(enough.argmax())
    options = {reply: iter(guesses[table[secret]]) for reply, table in gives.items()}
    return [
        row if row.word else row._replace(word=position.word(next(options[row.replies[0] or ""])))
        for row in rows
    ]

"""From a paste or a screenshot to a puzzle's rows."""

from collections.abc import Sequence

from bot.assist.puzzle import HIDDEN, PuzzleRow, Rows, agree, is_visible, overlaid
from bot.core.game import ABSURDLE, VARIANTS, WITH_BOARDS, Variant
from bot.errors import PasteError
from bot.pastes.rows import DoubtfulWordsError, NoRepliesError, read_rows, read_words
from bot.pastes.which_game import boards_shown, game_named
from bot.screenshots import Seen, SeenRow, read_screenshot
from bot.shares.several_boards import without_tiles
from bot.solver import BOARDS, Solver
from bot.solver.rules import WORDLE, guess_limit
from bot.solver.text import count

_Cells = dict[int, SeenRow]  # One row of the game, by the boards that show it.


# From a paste to rows, and to the game that they are of. Doubtful rows are marked.


class OtherGameError(PasteError):
    """The input is, or may be, of another game than the puzzle is.

    If that is `certain`, there is one variant and no need to ask. `rows` are a picture's.
    """

    def __init__(
        self, text: str, variants: tuple[Variant, ...], *, certain: bool = False, rows: Rows = ()
    ) -> None:
        super().__init__(text if certain else f"{text} Which game is it?")
        self.variants, self.certain, self.rows = variants, certain, tuple(rows)


def variant_solved_by(solver: Solver) -> Variant:
    return ABSURDLE if solver.adversary else WITH_BOARDS[solver.boards]


def check_game(solver: Solver, text: str, guesses: str) -> None:
    """Raise `OtherGameError` if the text's heading or layout is that of another game."""
    variants = _games_shown(solver, text, guesses)
    if not variants or variant_solved_by(solver) in variants:
        return
    if len(variants) == 1:
        raise OtherGameError(f"That is {variants[0].name}.", variants, certain=True)
    raise OtherGameError("That has several boards.", variants)


def names_another_game(solver: Solver, text: str, guesses: str) -> bool:
    """For a game under way. With several boards, its later rows can look like a smaller game's."""
    shown = _games_shown(solver, text, guesses, by_layout=solver.boards == 1)
    return bool(shown) and variant_solved_by(solver) not in shown


def _games_shown(
    solver: Solver, text: str, guesses: str, *, by_layout: bool = True
) -> tuple[Variant, ...]:
    """None if the text says nothing of its game, as the rows of one board do not."""
    if not solver.rules.coloured:
        return ()
    if (name := game_named(text, solver.words)) and _fits(solver, text, guesses, VARIANTS[name]):
        return (VARIANTS[name],)
    boards = boards_shown(text, guesses, solver.words) if by_layout else []
    return tuple(WITH_BOARDS[number] for number in boards if number > 1)


def _fits(solver: Solver, text: str, guesses: str, variant: Variant) -> bool:
    """A game that is named above rows which it cannot have is only being talked about."""
    try:
        read_rows(text, guesses, solver.words, solver.rules, variant.boards)
    except PasteError as error:
        return isinstance(error, DoubtfulWordsError) or variant.boards == 1
    return True


def rows_of_text(solver: Solver, text: str, guesses: str = "", known: Rows = ()) -> list[PuzzleRow]:
    """The text may leave out the boards that `known` had solved by any of its rows."""
    win = solver.rules.win(solver.words.length)
    solved = [
        frozenset(board for board, reply in enumerate(row.replies) if reply in (None, win))
        for row in reversed(known)
        if win in row.replies
    ]
    try:
        pasted = read_rows(text, guesses, solver.words, solver.rules, solver.boards, solved)
        maybe = []
    except DoubtfulWordsError as doubt:
        pasted, maybe = doubt.rows, doubt.words
    except NoRepliesError as error:
        if share := without_tiles(text):
            raise PasteError(
                f"That {share[0].title} share has no tiles, so I cannot see its rows. "
                "Give me a screenshot. To rate the game, give the share and your words to /review."
            ) from error
        raise
    rows = []
    for word, replies in pasted:
        if word:
            rows.append(PuzzleRow(word, replies))
        elif maybe:  # A word from the chat around the rows.
            rows.append(PuzzleRow(maybe.pop(0), replies, assumed=True, doubtful=True))
        else:
            rows.append(PuzzleRow("", replies, assumed=True, never_shown=True))
    return rows


def only_words(solver: Solver, text: str) -> list[str]:
    """The words of a text that has no replies in it. Of any other text, none."""
    try:
        read_rows(text, "", solver.words, solver.rules)
    except NoRepliesError:
        return read_words(text, solver.words)
    except PasteError:
        pass
    return []


# From a screenshot to rows. Of a game with several boards it may show only a part.


class Picture:
    """A screenshot. It is read once, though it may be tried on the open game and then a new one."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._seen: dict[str, Seen] = {}  # By the words of the list; "" for all built-in lists.

    def read(self, solver: Solver) -> Seen:
        words = solver.words
        if not solver.rules.has_tiles:
            raise PasteError(f"I read only coloured tiles, and {solver.rules} has none.")
        if words.text not in self._seen:
            self._seen[words.text] = read_screenshot(self._data, words)
        seen = self._seen[words.text]
        for length in {len(row.word) for board in seen.boards for row in board} - {words.length}:
            raise PasteError(
                f"That board has {length} letters in a row, but these words have "
                f"{words.length}. For another length, give me that game's words as a file."
            )
        if (shown := len(seen.boards)) > max(BOARDS):
            raise PasteError(
                f"That picture shows {shown} boards, and I can help with {max(BOARDS)}."
            )
        return seen


def first_rows(solver: Solver, picture: Picture, *, chosen: bool = False) -> list[PuzzleRow]:
    """The rows with which a picture begins a game. With `chosen`, the player has named that."""
    seen = picture.read(solver)
    shown, rows, possible = len(seen.boards), _rows(seen), _boards_in_game(seen)
    if shown <= solver.boards and (chosen or solver.boards in possible):
        return placed(rows, (), solver.boards)
    text = f"That picture shows {count(shown, 'board')}."
    if len(possible) > 1:
        text += " Others may be out of view."
    variants = tuple(WITH_BOARDS[number] for number in possible)
    raise OtherGameError(text, variants, certain=len(variants) == 1 and not chosen, rows=rows)


def later_rows(
    solver: Solver, picture: Picture, known: Rows, *, chosen: bool = False
) -> list[PuzzleRow] | None:
    """A picture's rows, beside the `known` rows of the boards that it does not show.

    None if it cannot be of the solver's game. Rows that it shares with `known` show that it is.
    """
    seen = picture.read(solver)
    if len(seen.boards) > solver.boards:
        return None
    if not (chosen or solver.boards in _boards_in_game(seen) or (known and len(seen.boards) > 1)):
        return None
    return placed(_rows(seen), known, solver.boards) if solver.boards > 1 else _rows(seen)


def _boards_in_game(seen: Seen) -> list[int]:
    """How many the game may have. Its lines tell a Dordle from two boards of a Quordle."""
    shown = len(seen.boards)
    lines = {number: guess_limit(WORDLE, number, adversary=False) for number in BOARDS}
    if shown == 1 or (lines.get(shown) == seen.lines and not seen.is_cut):
        return [shown]
    possible = [number for number in BOARDS if number >= shown]
    if seen.lines in lines.values():  # Any other count may have taken in part of a keyboard.
        return [number for number in possible if lines[number] >= seen.lines]
    return possible


def _rows(seen: Seen) -> list[PuzzleRow]:
    return [_row(cells, len(seen.boards)) for cells in _side_by_side(seen.boards)]


def _side_by_side(boards: list[list[SeenRow]]) -> list[_Cells]:
    """Line the boards up by their words, as scrolling may have cut off the top or foot of some."""
    lines: dict[int, _Cells] = {}
    for board, rows in sorted(enumerate(boards), key=lambda pair: -len(pair[1])):
        for at, row in enumerate(rows, _start(rows, lines)):
            lines.setdefault(at, {})[board] = row
    return [lines[at] for at in sorted(lines)]


def _start(rows: Sequence[SeenRow], lines: dict[int, _Cells]) -> int:
    """The line on which a board's first row belongs."""

    def matches(start: int) -> list[bool]:
        return [
            row.word == other.word
            for at, row in enumerate(rows, start)
            for other in lines.get(at, {}).values()
            if row.word == other.word or (row.word_sure and other.word_sure)
        ]

    top = min(lines, default=0)
    for start in sorted(range(top - len(rows), top + len(lines)), key=lambda at: abs(at - top)):
        if (found := matches(start)) and all(found):
            return start
    if not matches(top):
        return top
    raise PasteError(
        "The boards in that picture have different words. Send one game, with its boards whole."
    )


def _row(cells: _Cells, boards: int) -> PuzzleRow:
    """Its word is from the board that shows it best."""
    best = min(cells.values(), key=lambda row: (not row.word_sure, row.word.count(HIDDEN)))
    unseen = HIDDEN * len(best.word)
    replies = tuple(cells[board].reply if board in cells else unseen for board in range(boards))
    unsure_colours = not all(row.colours_sure for row in cells.values())
    doubtful = unsure_colours or not all(row.word_sure for row in cells.values())
    return PuzzleRow(best.word, replies, doubtful=doubtful, unsure_colours=unsure_colours)


def placed(seen: Rows, known: Rows, boards: int) -> list[PuzzleRow]:
    """Rows with a reply for each of `boards`, from those of the few that a picture shows.

    If the picture is of the game that `known` begins, the two are put together. Each pair of
    boards goes where its colours agree with those known, or else to the first that have none.
    """
    if not seen:
        return []
    words = [row.word for row in known]
    above = words.index(seen[0].word) if seen[0].word in words else 0
    beside = list(zip(known[above:], seen, strict=False))
    places, same_game = _places(beside, len(seen[0].replies), boards)
    if not (same_game and all(old.assumed or agree(old.word, new.word) for old, new in beside)):
        places, known, above = list(range(len(places))), (), 0
    rows = list(known)
    for at, row in enumerate(seen, above):
        by_place, unseen = dict(zip(places, row.replies, strict=True)), HIDDEN * len(row.word)
        row = row._replace(replies=tuple(by_place.get(board, unseen) for board in range(boards)))
        rows[at : at + 1] = [_together(rows[at], row) if at < len(known) else row]
    return rows


def _together(old: PuzzleRow, new: PuzzleRow) -> PuzzleRow:
    replies = overlaid(old.replies, new.replies)
    if new.doubtful and not old.assumed and all(map(agree, old.replies, replies)):
        # What was sure stays so, unless the doubtful reading adds to it.
        adds = any(map(is_visible, (replies[board] for board in old.unclear_boards)))
        return old._replace(
            replies=replies,
            doubtful=old.doubtful or adds,
            unsure_colours=old.unsure_colours or (adds and new.unsure_colours),
        )
    return PuzzleRow(
        new.word,
        replies,
        doubtful=new.doubtful or old.doubtful,
        unsure_colours=new.unsure_colours or old.unsure_colours,
    )


def _places(
    beside: list[tuple[PuzzleRow, PuzzleRow]], shown: int, boards: int
) -> tuple[list[int], bool]:
    """The board that each of those shown is, and whether they mostly agree with what is known."""
    size = 1 if shown % 2 else 2
    free, balance = list(range(0, boards, size)), 0
    places: list[int] = []
    for first in range(0, shown, size):
        tallies = {start: _tally(beside, first, start, size) for start in free}
        start = min(free, key=lambda start: (tallies[start][1], -tallies[start][0]))
        free.remove(start)
        places += range(start, start + size)
        balance += tallies[start][0] - tallies[start][1]
    return places, balance >= 0


def _tally(
    beside: list[tuple[PuzzleRow, PuzzleRow]], first: int, start: int, size: int
) -> tuple[int, int]:
    """How many replies agree, and how many differ, if the board shown `first` is board `start`."""
    agreed = [
        agree(was, now)
        for old, new in beside
        for was, now in zip(old.replies[start:][:size], new.replies[first:], strict=False)
        if is_visible(now) and (was is None or is_visible(was))
    ]
    return sum(agreed), len(agreed) - sum(agreed)

"""Share a paste's replies among its rows and boards.

Boards stand all side by side, or in pairs, one pair under another, as Quordle shares them. A
solved board is left out of later rows, or filled with grey. A slash option turns line ends into
spaces, so each layout is tried on the bare order of the replies, and then checked against the gaps.
"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from bot.pastes.replies import PastedReplies, is_win
from bot.pastes.tokens import Kind, Token
from bot.solver import WordList
from bot.solver.position import Position
from bot.solver.rules import BOARDS, MAX_ROWS, WORDLE, Reply, Row, guess_limit
from bot.solver.text import count

Solved: TypeAlias = frozenset[int]  # Boards, from 0.
_PAIR = 2


@dataclass
class Layout:
    rows: list[tuple[Reply | None, ...]]
    row_of: list[int]  # For each reply, the index of its row.
    ends: set[int] = field(default_factory=set)  # The gaps where one row gives way to another.
    block_ends: set[int] = field(default_factory=set)  # Those where a pair of boards does.

    def is_shown_by(self, pasted: PastedReplies) -> bool:
        """Whether the paste's own gaps mark out these rows and pairs."""
        spaced_evenly = not self.block_ends and pasted.blank_gaps == self.ends
        marked = pasted.blank_gaps == self.block_ends or spaced_evenly
        return marked and bool(self.ends) and self.ends <= pasted.gaps

    @property
    def is_a_share(self) -> bool:
        """Whether it is a finished game in pairs."""
        boards = len(self.rows[0])
        wins = sum(is_win(reply) for replies in self.rows for reply in replies if reply)
        over = wins == boards or len(self.rows) == guess_limit(WORDLE, boards, adversary=False)
        return over and bool(self.block_ends)


def best_layout(
    pasted: PastedReplies, boards: int, solved: Sequence[Solved], named: list[str], words: WordList
) -> Layout | None:
    """`named` are the guesses that came with the replies, which tell between likely layouts."""
    if boards == 1:
        indexes = range(len(pasted.replies))
        return Layout([(reply,) for reply in pasted.replies], list(indexes), set(indexes[1:]))
    found = [layout for layout in _layouts(pasted, boards, solved) if layout and layout.rows]
    if all(layout == found[0] for layout in found):
        return found[0] if found else None

    def merit(layout: Layout) -> tuple[bool, ...]:
        worded = len(layout.rows) == len(named)
        possible = worded and _is_possible(layout, named, words)
        # Two rows of a Quordle in pairs could also be two rows that are each cut in half.
        uncut = pasted.gaps <= layout.ends
        return worded, layout.is_shown_by(pasted), possible, layout.is_a_share, uncut

    return max(found, key=merit)


def _layouts(
    pasted: PastedReplies, boards: int, solved: Sequence[Solved]
) -> Iterator[Layout | None]:
    """The most usual first."""
    for left_out in (frozenset(), *solved):
        for filled in (True, False):
            yield _lay_out(pasted, boards, boards, MAX_ROWS + 1, left_out, filled, padded=True)
    for height in range(1, MAX_ROWS + 1) if boards > _PAIR else ():
        for filled, padded in ((True, False), (True, True), (False, False)):
            if filled or pasted.gaps:
                yield _lay_out(pasted, boards, _PAIR, height, frozenset(), filled, padded)


def _lay_out(
    pasted: PastedReplies,
    boards: int,
    width: int,
    height: int,
    solved: Solved,
    filled: bool,
    padded: bool,
) -> Layout | None:
    """Blocks of `width` boards and `height` rows. Unless `padded`, one ends once it is solved."""
    cells: list[list[Reply | None]] = [[None] * boards for _ in range(height)]
    layout = Layout([], [])
    for first in range(0, boards, width):
        block = range(first, first + width)
        unsolved = [board for board in block if board not in solved]
        for index in range(height):
            at = len(layout.row_of)
            if not (unsolved or padded) or (at == len(pasted.replies) and width == boards):
                break
            shown = block if filled and not _leaves_out(pasted, at, block, unsolved) else unsolved
            if not _stand_together(pasted, at, at + len(shown)):
                return None
            for board, reply in zip(shown, pasted.replies[at:], strict=False):
                if board in unsolved:
                    cells[index][board] = reply
                elif set(reply) != {"B"}:
                    return None
            unsolved = [board for board in unsolved if not is_win(cells[index][board])]
            layout.row_of += [index] * len(shown)
            layout.ends.add(at + len(shown))
        layout.block_ends.add(len(layout.row_of))
    if len(layout.row_of) != len(pasted.replies):
        return None
    layout.rows = [tuple(replies) for replies in cells if any(replies)]
    layout.ends.discard(len(pasted.replies))
    layout.block_ends.discard(len(pasted.replies))
    has_lines = pasted.gaps - pasted.word_gaps - pasted.blank_gaps
    return None if has_lines and not layout.ends <= pasted.gaps else layout


def _leaves_out(pasted: PastedReplies, at: int, block: range, unsolved: list[int]) -> bool:
    """Whether the line that starts here has a reply for just the unsolved boards."""
    if len(unsolved) == len(block) or (at and at not in pasted.gaps):
        return False
    spread_row = at in pasted.word_gaps and len(pasted.run_from(at, pasted.word_gaps)) == len(block)
    return not spread_row and len(pasted.run_from(at, pasted.gaps)) == len(unsolved)


def _stand_together(pasted: PastedReplies, start: int, stop: int) -> bool:
    """Whether these replies are on one line, or have a word or a paragraph to themselves."""
    if not start < stop <= len(pasted.replies):
        return False
    if not (inside := pasted.gaps.intersection(range(start + 1, stop))):
        return True
    bounds = pasted.word_gaps | pasted.blank_gaps | {0, len(pasted.replies)}
    return not inside & pasted.word_gaps and {start, stop} <= bounds


def _is_possible(layout: Layout, guesses: list[str], words: WordList) -> bool:
    """Whether each board has a word that fits its rows."""
    if not all(guess in words for guess in guesses):
        return False
    for replies in zip(*layout.rows, strict=True):
        position = Position.start(words, WORDLE, hard=False)
        for guess, reply in zip(guesses, replies, strict=True):
            position = position.after(Row(guess, reply)) if reply else position
        if not position.candidates.size:
            return False
    return True


def misfit(pasted: PastedReplies, boards: int) -> str:
    """Why no layout fits."""
    how = "Give each word with its colours side by side. Solved boards may be left out."
    unsolved = boards
    for number, run in enumerate(pasted.runs, 1):
        if len(run) not in (boards, unsolved):
            has = f"Row {number} has colours for {count(len(run), 'board')}"
            return f"{has}, but this game has {boards}. {how}"
        unsolved -= sum(map(is_win, run))
    return f"Those rows do not make {boards} boards: one goes on after it is solved. {how}"


# Read boards that are written out one at a time, so that each word stands once for each board.


def side_by_side(lines: list[list[Token]]) -> list[list[Token]]:
    """Such a paste with a line for each guess: its word, then its replies. Any other as it is."""
    rows = _rows(lines)
    boards = _one_after_another(rows) or _turn_by_turn(rows)
    # The same rows twice are a paste that was repeated.
    if len(boards) not in BOARDS or all(board == boards[0] for board in boards):
        return lines
    longest = max(boards, key=len)
    return [
        [Token(Kind.WORD, row.guess)]
        + [Token(Kind.REPLY, board[at].reply) for board in boards if at < len(board)]
        for at, row in enumerate(longest)
    ]


def _rows(lines: list[list[Token]]) -> list[Row]:
    """Empty unless words and replies take turns."""
    tokens = [token for line in lines for token in line if token.kind in (Kind.WORD, Kind.REPLY)]
    if len(tokens) % 2 or any(a.kind is b.kind for a, b in itertools.pairwise(tokens)):
        return []
    words, replies = (
        [token.text for token in tokens if token.kind is kind] for kind in (Kind.WORD, Kind.REPLY)
    )
    return list(map(Row, words, replies))


def _one_after_another(rows: list[Row]) -> list[list[Row]]:
    """Each board begins with the opener, and ends early only if it is solved."""
    starts = [at for at, row in enumerate(rows) if row.guess == rows[0].guess]
    boards = [rows[start:end] for start, end in itertools.pairwise([*starts, len(rows)])]
    guesses = [row.guess for row in max(boards, key=len, default=[])]
    for board in boards:
        is_whole = len(board) == len(guesses) or is_win(board[-1].reply)
        if not is_whole or [row.guess for row in board] != guesses[: len(board)]:
            return []
    return boards


def _turn_by_turn(rows: list[Row]) -> list[list[Row]]:
    """Each word comes once for every board that is not yet solved."""
    turns = [list(turn) for _, turn in itertools.groupby(rows, lambda row: row.guess)]
    boards = [[row] for row in turns[0]] if turns else []
    for turn in turns[1:]:
        unsolved = [board for board in boards if not is_win(board[-1].reply)]
        if len(unsolved) != len(turn):
            return []
        for board, row in zip(unsolved, turn, strict=True):
            board.append(row)
    return boards

"""A puzzle, with its rows and the row that is being tapped in."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self, TypeAlias

from bot.core.game import Game
from bot.errors import PasteError
from bot.pastes.text import TILES
from bot.solver import Rules, Solver
from bot.solver.rules import MAX_ROWS, Board, Colours, Reply, Word
from bot.solver.turns import Turn, Turns, board_of

HIDDEN = "?"  # In place of a letter or a colour that a screenshot does not show.

Replies: TypeAlias = tuple[Reply | None, ...]  # None for a board that was solved earlier.

_LETTERS_ON_A_LINE = 5  # Of buttons. A message has room for two lines of them beside the rest.


# A puzzle's rows: a word with a reply for each board, of which a picture may hide any part.


class PuzzleRow(NamedTuple):
    word: Word  # Empty until the player gives it, or the suggestion is assumed.
    replies: Replies
    assumed: bool = False  # The player has not said that they played this word.
    doubtful: bool = False  # It may have been misread, so the player is asked.
    unsure_colours: bool = False  # Of a doubtful row: giving its word does not end the doubt.
    never_shown: bool = False  # Of an assumed word: Winnow had not suggested it to this player.

    @property
    def unclear_boards(self) -> list[int]:
        """Those with a hidden colour, from 0."""
        return [board for board, reply in enumerate(self.replies) if HIDDEN in (reply or "")]

    def with_reply(self, board: int, reply: Reply | None) -> Self:
        return self._replace(replies=(*self.replies[:board], reply, *self.replies[board + 1 :]))

    def confirmed(self) -> "PuzzleRow":
        """As the player has vouched for it. Whatever is hidden must still be asked about."""
        partly = any(is_visible(self.replies[board]) for board in self.unclear_boards)
        alone = len(self.replies) == len(self.unclear_boards) == 1
        if self.assumed and not self.doubtful:  # It was not their word that they were asked about.
            return self
        return PuzzleRow(self.word, self.replies, doubtful=HIDDEN in self.word or partly or alone)

    def with_word(self, word: Word) -> "PuzzleRow":
        """As the player says it was. That tells nothing about its colours."""
        if self.unsure_colours:
            return PuzzleRow(word, self.replies, doubtful=True, unsure_colours=True)
        return PuzzleRow(word, self.replies).confirmed()


Rows: TypeAlias = Sequence[PuzzleRow]


def without_assumed_words(rows: Rows) -> list[PuzzleRow]:
    return [row._replace(word="") if row.assumed else row for row in rows]


def is_visible(reply: Reply | None) -> bool:
    """Whether any of it is."""
    return bool((reply or "").strip(HIDDEN))


def is_filler(reply: Reply | None) -> bool:
    """Whether it may stand for a board that was solved earlier."""
    return not (reply or "").strip("B" + HIDDEN)


def agree(one: str | None, other: str | None) -> bool:
    """Whether two words, or two replies, are the same wherever both can be seen."""
    if one is None or other is None:
        return is_filler(one or other)
    pairs = zip(one, other, strict=False)
    return len(one) == len(other) and all(a == b or HIDDEN in (a, b) for a, b in pairs)


def overlaid(old: Replies, new: Replies) -> Replies:
    """The new replies, but the old where a new one is partly hidden and tells no more."""
    return tuple(
        was if HIDDEN in (now or "") and is_visible(was) and agree(was, now) else now
        for was, now in zip(old, new, strict=True)
    )


def ended_at_wins(rows: Rows, rules: Rules, length: int) -> tuple[PuzzleRow, ...]:
    """A solved board has no reply while others play on. An unsolved one has, if only a hidden one.

    Some games go on colouring a solved board. Colours that its secret would not give are kept,
    so that they are asked about.
    """
    secrets: dict[int, Word] = {}
    ended = []
    for row in rows:
        replies = list(row.replies)
        for board, reply in enumerate(replies if len(secrets) < len(replies) else ()):
            if board not in secrets:
                replies[board] = reply or HIDDEN * length
                if reply == rules.win(length):
                    secrets[board] = row.word
            elif is_filler(reply) or (
                len(row.word) == len(secrets[board])
                and reply == rules.score(row.word, secrets[board])
            ):
                replies[board] = None
        ended.append(row._replace(replies=tuple(replies)))
    return tuple(ended)


# A puzzle: as much of a game played elsewhere as the player has told Winnow.


class Unread(NamedTuple):
    """What a player typed that could not be read as rows."""

    text: str = ""
    guesses: str = ""

    @property
    def may_be_words(self) -> bool:
        """Whether it has no tiles or numbers, so that its grid may be yet to come."""
        return not any(character in TILES or character.isdigit() for character in self.text)

    @property
    def is_one_word(self) -> bool:
        return "".join(self).isalpha() and not all(self)


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    game: Game
    strategy: str = "best"
    rows: tuple[PuzzleRow, ...] = ()
    hints_only: bool = False  # As by /hint: the guess is shown only when it is asked for.
    knows_taps: bool = False  # The player has entered a row by tapping its tiles.

    # These belong to the next row, and start again with each.
    next_word: Word = ""  # What the player is entering instead of the suggestion.
    next_tiles: tuple[Colours, ...] = ()  # Those tapped so far on each board, if any are.
    taps: tuple[tuple[int, int], ...] = ()  # The board and place of each of those taps, for Undo.
    next_board: int | None = None  # The last that the player turned to, from 0.
    rating: str = ""  # Of `next_word`, if the player asked for one.
    hints: tuple[str, ...] = ()  # Those given so far.
    revealed: bool = False  # The player asked for the guess.

    # A draft keeps input that raised a question. Its rows may be incomplete or impossible.
    draft: bool = False
    unread: Unread | None = None

    @property
    def length(self) -> int:
        """Of a word."""
        return self.game.words.length

    @property
    def played(self) -> Turns:
        return tuple(Turn(row.word, row.replies) for row in self.rows)

    @property
    def boards(self) -> tuple[Board, ...]:
        return tuple(board_of(self.played, board) for board in range(self.game.boards))

    @property
    def unsolved(self) -> tuple[int, ...]:
        """The boards, from 0."""
        if not self.rows:
            return tuple(range(self.game.boards))
        done = (None, self.game.rules.win(self.length))
        return tuple(at for at, reply in enumerate(self.rows[-1].replies) if reply not in done)

    @property
    def unseen(self) -> list[int]:
        """The boards, from 0, of which no picture has shown some row. One board is always seen."""
        unseen = {
            board
            for row in self.rows
            for board in row.unclear_boards
            if not any(is_visible(other.replies[board]) for other in self.rows)
            or not (row.doubtful or is_visible(row.replies[board]))
        }
        return sorted(unseen) if self.game.boards > 1 else []

    @property
    def solved(self) -> bool:
        return not self.unsolved

    @property
    def lost(self) -> bool:
        """A player who has more rows, or asks for a guess all the same, is on a longer game."""
        return len(self.rows) == self.game.limit and not (self.solved or self.revealed)

    @property
    def over(self) -> bool:
        return self.solved or self.lost

    @property
    def words_never_shown(self) -> list[Word]:
        """Those that were assumed although the player had no reason to play them."""
        return [row.word for row in self.rows if row.never_shown]

    @property
    def shows_guess(self) -> bool:
        return not self.over and (self.revealed or not self.hints_only)

    @property
    def is_advised(self) -> bool:
        """Whether help is on show. The first hint, which counts the words left, is free."""
        return self.shows_guess or (not self.over and (len(self.hints) > 1 or bool(self.rating)))

    def with_rows(self, rows: Rows) -> "Puzzle":
        if len(rows) > MAX_ROWS:
            raise PasteError(f"A board holds {MAX_ROWS} rows. Start a new game.")
        rows = ended_at_wins(rows, self.game.rules, self.length)
        return Puzzle(
            game=self.game,
            strategy=self.strategy,
            rows=rows,
            hints_only=self.hints_only,
            knows_taps=self.knows_taps,
        )

    def with_next_word(self, word: Word) -> Self:
        """The colours that were tapped belonged to the word before it."""
        return replace(self, next_word=word, next_tiles=(), taps=(), next_board=None, rating="")

    def tapped(self, board: int) -> Colours:
        return self.next_tiles[board] if self.next_tiles else ""

    def with_hints_only(self, hints_only: bool) -> Self:
        if hints_only == self.hints_only:
            return self
        return replace(self, hints_only=hints_only, revealed=False)


@dataclass(frozen=True)
class Saved:
    """A puzzle, with the numbers by which buttons name it."""

    puzzle: Puzzle
    id: int = 0  # 0 until it is stored.
    previous_id: int = 0  # What Undo returns to; or, of a draft, what it was made from.
    first_id: int = 0  # Of the record with which this game began. 0 makes it this one.
    touched: int = field(default=0, compare=False)  # When it was last stored, in Unix seconds.


# The next row while its colours are being tapped in.


class Entry(NamedTuple):
    word: Word = ""  # Empty if there is none to enter.
    tiles: Replies = ()  # As they stand.
    foreseen: tuple[int, ...] = ()  # The boards, from 0, on which it can only get one reply.
    pages: tuple[tuple[int, ...], ...] = ()  # The boards that are tapped in together.
    page: int = 0

    @property
    def may_submit(self) -> bool:
        """Once the player has seen each board that needs taps. The foreseen ones come last."""
        later = self.pages[self.page + 1 :]
        return all(board in self.foreseen for boards in later for board in boards)


def entry(solver: Solver, puzzle: Puzzle) -> Entry:
    guess = solver.advise(puzzle.played).guess
    if guess is None:
        return Entry()
    word = puzzle.next_word or guess
    tiles: list[str | None] = [None] * solver.boards
    foreseen = []
    for board in puzzle.unsolved:
        possible = _possible_replies(solver, puzzle, board, word)
        start = _common_colours(possible) or known_colours(solver.rules, word, puzzle.boards[board])
        tiles[board] = puzzle.tapped(board) or start
        if len(possible) == 1:
            foreseen.append(board)
    size = 2 if len(word) <= _LETTERS_ON_A_LINE else 1
    unknown = [board for board in puzzle.unsolved if board not in foreseen]
    pages = tuple(
        tuple(boards[at : at + size])
        for boards in (unknown, foreseen)
        for at in range(0, len(boards), size)
    )
    if len(puzzle.unsolved) <= size:
        pages = (puzzle.unsolved,)
    page = next((at for at, boards in enumerate(pages) if puzzle.next_board in boards), 0)
    return Entry(word, tuple(tiles), tuple(foreseen), pages, page)


def known_colours(rules: Rules, word: Word, rows: Board) -> Colours:
    """The colours that the rows above already settle for `word`. The other tiles start grey."""
    if not rules.has_tiles:
        return "B" * len(word)
    found: Counter[str] = Counter()  # How often each letter is in the secret, at the least.
    for guess, reply in rows:
        found |= Counter(letter for letter, tile in zip(guess, reply, strict=True) if tile != "B")
    tiles = []
    for place, letter in enumerate(word):
        above = [(guess[place] == letter, reply[place] == "G") for guess, reply in rows]
        # The letter was here and not green, or another letter was here and green.
        is_elsewhere = any(same_letter != green for same_letter, green in above)
        if (True, True) in above:
            tiles.append("G")
        elif rules.coloured and is_elsewhere and found[letter] >= word.count(letter):
            tiles.append("Y")
        else:
            tiles.append("B")
    return "".join(tiles)


def _possible_replies(solver: Solver, puzzle: Puzzle, board: int, word: Word) -> list[Reply]:
    """By the words left, to save taps on several boards. Under /hint that would be a spoiler."""
    if solver.boards == 1 or puzzle.hints_only:
        return []
    outcomes = solver.position(puzzle.boards[board]).outcomes(word)
    return [outcome.rows[-1].reply for outcome in outcomes]


def _common_colours(replies: list[Reply]) -> Colours:
    """Each tile's colour if all the replies agree on it, and otherwise grey."""
    return "".join(tile[0] if len(set(tile)) == 1 else "B" for tile in zip(*replies, strict=True))

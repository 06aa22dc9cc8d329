"""From a finished game, as a player gives it, to its review or to a question about it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

from bot.assist.hints import boards_named
from bot.assist.merge import with_words
from bot.assist.puzzle import HIDDEN, PuzzleRow, Rows, ended_at_wins, is_visible
from bot.assist.reading import (
    OtherGameError,
    Picture,
    check_game,
    first_rows,
    only_words,
    placed,
    rows_of_text,
)
from bot.core.game import WITH_BOARDS, Game, Variant
from bot.errors import PasteError
from bot.pastes.rows import read_words
from bot.shares.several_boards import without_tiles
from bot.solver import Rules, Solver, SolverError
from bot.solver.review import Review, review
from bot.solver.rules import MAX_ROWS, Word
from bot.solver.text import count, quote
from bot.solver.turns import GivenRow

_IN_PARTS = "If a game needs several screenshots, give them to /assist, and press Review there."


@dataclass(frozen=True)
class Played:
    """A game as it was given: rows, words apart from them, the secrets and a picture, or some."""

    text: str = ""
    guesses: str = ""
    secret: str = ""  # With several boards, a word for each, or for each that is unsolved.
    picture: bytes | None = field(default=None, repr=False)
    seen: Rows = ()  # What a picture has been read as, in its place.
    chosen: bool = False  # Its game is known, and is not to be worked out.
    # These last through questions and edits.
    hard: bool | None = None  # As the player has said, which overrules a share's star.
    reviewed_as: str = ""  # Its words when it was last reviewed, space-separated.

    @classmethod
    def of(cls, game: Game, rows: Iterable[GivenRow], *secrets: str) -> Self:
        return cls(_as_text(game.rules, rows), secret=" ".join(secrets), chosen=True)

    def after(self, earlier: "Played") -> Self:
        """As another form of that game."""
        return replace(self, hard=earlier.hard, reviewed_as=earlier.reviewed_as)


@dataclass(frozen=True)
class ReviewQuestion:
    text: str
    played: Played  # What was given, as text that the player can edit.
    yes: str = ""  # If `played` is a likely reading, the answer that would accept it.
    shows_rows: bool = False  # The player has not seen `played`, as it was read from a picture.
    variants: tuple[Variant, ...] = ()  # The games that it may be, if that is the question.
    certain: bool = False  # The one variant can be taken without asking.


def review_step(solver: Solver, played: Played) -> Review | ReviewQuestion:
    from_picture = False
    try:
        if played.picture is not None or played.seen:
            rows = _rows_seen(solver, played)
            played = Played(_as_text(solver.rules, (row[:2] for row in rows)), secret=played.secret)
            from_picture = True
        elif not (played.text + played.guesses).strip():
            raise PasteError("Give me a finished game: a screenshot, or the words that you played.")
        elif solver.rules.coloured and (share := without_tiles(played.text)):
            return _of_share(solver, played, share[1])
        elif words := only_words(solver, f"{played.text}\n{played.guesses}"):
            if not played.chosen:
                _check_answers(solver, played, words)
            return _of_words(solver, played, words)
        else:
            if not played.chosen:
                check_game(solver, played.text, played.guesses)
            rows = rows_of_text(solver, played.text, played.guesses)
        return _of_rows(solver, played, rows)
    except OtherGameError as other:
        return _which_game(solver, played, other)
    except (PasteError, SolverError) as error:
        kept = replace(played, picture=None, seen=())
        return ReviewQuestion(str(error), kept, shows_rows=from_picture)


def _rows_seen(solver: Solver, played: Played) -> Rows:
    if played.picture is None:
        rows = placed(played.seen, (), solver.boards)
    else:
        rows = first_rows(solver, Picture(played.picture), chosen=played.chosen)
    rows = with_words(rows, read_words(played.guesses, solver.words), solver.words)
    boards = range(solver.boards if rows and solver.boards > 1 else 0)
    if unseen := [at for at in boards if not any(is_visible(row.replies[at]) for row in rows)]:
        raise PasteError(f"I have not seen {boards_named(unseen)}. {_IN_PARTS}")
    return ended_at_wins(rows, solver.rules, solver.words.length)


def _which_game(solver: Solver, played: Played, other: OtherGameError) -> ReviewQuestion:
    kept, text, variants = (
        replace(played, picture=None, seen=other.rows),
        str(other),
        other.variants,
    )
    if other.rows and not other.certain:  # A review has only the one picture to go on.
        rows = ended_at_wins(other.rows, solver.rules, solver.words.length)
        kept = Played(_as_text(solver.rules, (row[:2] for row in rows)), secret=played.secret)
        variants = tuple(it for it in variants if it.boards == len(rows[0].replies))
        text = f"I see {count(len(rows[0].replies), 'board')}. Is that all of them? {_IN_PARTS}"
    return ReviewQuestion(text, kept, "", bool(other.rows), variants, other.certain)


def _as_text(rules: Rules, rows: Iterable[GivenRow]) -> str:
    """Rows as text that reads back the same."""
    emoji = str.maketrans("GYB" + HIDDEN, "🟩🟨⬛❔") if rules.has_tiles else {}
    lines = []
    for word, replies in rows:
        shown = replies if isinstance(replies, str) else " ".join(filter(None, replies))
        lines.append(f"{word} {shown.translate(emoji)}".strip())
    return "\n".join(lines)


def _secrets(solver: Solver, played: Played) -> list[Word]:
    """From "moist.", "M O I S T" or "it was moist"."""
    words = read_words(played.secret, solver.words)
    if solver.boards > 1:
        return [word for word in words if len(word) == solver.words.length] or words
    allowed = [word for word in words if word in solver.words]
    return allowed if len(allowed) == 1 or not words else ["".join(words)]


def _of_rows(solver: Solver, played: Played, rows: Rows) -> Review | ReviewQuestion:
    if not all(row.word for row in rows):
        words = sum(bool(row.word) for row in rows)
        so_far = f"I have {count(words, 'word')} for {count(len(rows), 'row')}. " if words else ""
        raise PasteError(f"{so_far}A review needs the words that you played too, in order.")
    capitals = solver.words.capitals
    for number, row in enumerate(rows, 1):
        if HIDDEN in row.word:
            raise PasteError(f"Row {number} is not clear: I can read only {quote(row.word)}.")
        if row.unclear_boards:
            raise PasteError(
                f"Row {number} is not clear: I cannot see every colour of {capitals(row.word)}. "
                "Put the right tile in place of each ❔."
            )
    if doubts := [
        f"{capitals(row.word)} in row {n}" for n, row in enumerate(rows, 1) if row.doubtful
    ]:
        read = Played(_as_text(solver.rules, (row[:2] for row in rows)), secret=played.secret)
        colours = ", with these colours" if any(row.unsure_colours for row in rows) else ""
        return ReviewQuestion(f"Did you play {' and '.join(doubts)}{colours}?", read, "Yes", True)
    secrets = _for_each_board(solver, rows, _secrets(solver, played))
    if rows and solver.boards == 1:
        _check_words_fit(solver, rows, secrets[0] if secrets else "")
    return review(solver, [row[:2] for row in rows], secrets)


def _check_words_fit(solver: Solver, rows: Rows, secret: Word) -> None:
    """Where the answer is known, each row can be checked alone. Name those that are wrong."""
    if rows[-1].replies == (solver.rules.win(solver.words.length),):
        secret = secret or rows[-1].word
    if any(map(solver.words.fault, [secret, *(row.word for row in rows)])):
        return
    capitals = solver.words.capitals
    wrong = [
        f"Row {number} does not fit the answer {capitals(secret)}: {capitals(row.word)} would "
        f"give {_as_text(solver.rules, [('', reply)])}."
        for number, row in enumerate(rows, 1)
        if (reply := solver.rules.score(row.word, secret)) != row.replies[0]
    ]
    if wrong:
        raise PasteError(" ".join(wrong[:3]))


def _for_each_board(solver: Solver, rows: Rows, secrets: list[Word]) -> list[Word]:
    """Games tell a loser only the words that they missed, so those alone will do."""
    win = solver.rules.win(solver.words.length)
    unsolved = [all(row.replies[at] != win for row in rows) for at in range(solver.boards)]
    if not secrets and sum(unsolved) > 1 and len(rows) < solver.limit:
        boards = boards_named([at for at, missed in enumerate(unsolved) if missed])
        raise PasteError(f"This game is not over, so I need the answers of {boards} to review it.")
    if len(secrets) != sum(unsolved):
        return secrets
    given = iter(secrets)
    return [next(given) if missed else "" for missed in unsolved]


def _check_answers(solver: Solver, played: Played, words: list[Word]) -> None:
    """Where there are no tiles, the number of answers is all that shows the number of boards."""
    secrets = [word for word in read_words(played.secret, solver.words) if word in solver.words]
    boards = len(secrets)
    if solver.rules.coloured and boards > solver.boards and boards in WITH_BOARDS:
        were_played = set(secrets) <= set(words)
        raise OtherGameError(
            f"That is {boards} answers.", (WITH_BOARDS[boards],), certain=were_played
        )


def _of_share(solver: Solver, played: Played, solved: list[int | None]) -> Review | ReviewQuestion:
    """Of one with no tiles. It tells which guess solved each board, and so the answers."""
    variant = WITH_BOARDS[len(solved)]
    if solver.boards != variant.boards:
        raise OtherGameError(f"That is {variant.name}.", (variant,), certain=True)
    words, took = read_words(played.guesses, solver.words), max(n or solver.limit for n in solved)
    if len(words) != took:
        raise PasteError(
            f"That share has no tiles, so I need the {took} words that you played too, in order."
        )
    missed = [word for word in _secrets(solver, played) if word not in words]
    if len(missed) != solved.count(None):
        raise PasteError(
            f"That share misses {count(solved.count(None), 'board')}. "
            "I need the answer of each board that you missed, and of no other."
        )
    secrets = [words[guess - 1] if guess else missed.pop(0) for guess in solved]
    return _of_words(solver, replace(played, secret=" ".join(secrets)), words)


def _of_words(solver: Solver, played: Played, words: list[Word]) -> Review | ReviewQuestion:
    if len(words) > MAX_ROWS:
        raise PasteError(f"That is more than {MAX_ROWS} words. Give me one game.")
    secrets = _secrets(solver, played)
    for word in (*words, *secrets):
        if fault := solver.words.fault(word):
            raise PasteError(fault)
    if solver.boards > 1 and len(secrets) != solver.boards:
        every = "both" if solver.boards == 2 else f"all {solver.boards}"
        raise PasteError(f"Without tiles I need {every} answers too, in board order.")
    if not secrets:
        shown = solver.words.capitals(words[-1])
        question = f"Without tiles I need the answer too. Was it {shown}?"
        return ReviewQuestion(question, replace(played, secret=words[-1]), f"Yes, {shown}")
    score = solver.rules.score
    rows = [PuzzleRow(word, tuple(score(word, it) for it in secrets)) for word in words]
    ended = ended_at_wins(rows, solver.rules, solver.words.length)
    return review(solver, [row[:2] for row in ended], secrets)

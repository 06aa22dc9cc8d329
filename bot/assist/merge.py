"""How the rows and words that a player gives join the rows that the puzzle has."""

from collections.abc import Sequence
from enum import Enum, auto

from bot.assist.puzzle import PuzzleRow, Rows, agree
from bot.errors import PasteError
from bot.solver import WordList
from bot.solver.rules import Word
from bot.solver.text import count


class Merge(Enum):
    EXTENDED = auto()  # There are more rows than before.
    REPEATED = auto()  # It changes nothing.
    CORRECTED = auto()  # It changes a row that was there.
    REPLACED = auto()  # It is a new game.


def what_changed(before: Rows, after: Rows) -> Merge:
    if len(after) > len(before):
        return Merge.EXTENDED
    unchanged = [row[:2] for row in after] == [row[:2] for row in before]
    return Merge.REPEATED if unchanged else Merge.CORRECTED


def with_typed_row(rows: Rows, typed: PuzzleRow) -> tuple[list[PuzzleRow], int]:
    """One row corrects the row that it repeats, or else is the next. Also returns its index."""
    if typed.word:
        repeats = [at for at, row in enumerate(rows) if row.word == typed.word]
        repeats += [at for at, row in enumerate(rows) if is_same(row, typed)]
    else:  # Colours alone repeat a row only if they are the whole grid so far.
        repeats = [0] if len(rows) == 1 and is_same(rows[0], typed) else []
    if not repeats:
        return [*rows, typed], len(rows)
    at = repeats[0]
    return [*rows[:at], _surer(rows[at], typed), *rows[at + 1 :]], at


def continued(rows: Rows, given: Rows) -> list[PuzzleRow] | None:
    """A game's rows continue `rows` if they begin with them, or correct one. Otherwise None."""
    differing = [(old, new) for old, new in zip(rows, given, strict=False) if not is_same(old, new)]
    if len(given) < len(rows) or len(differing) > 1:
        return None
    if differing and not _corrects(*differing[0], others_agree=len(rows) > 1):
        return None
    return [*map(_surer, rows, given), *given[len(rows) :]]


def _corrects(old: PuzzleRow, new: PuzzleRow, *, others_agree: bool) -> bool:
    """Whether just the word or just the colours have changed. If both have, it is another game."""
    wrong_tiles = sum(
        not agree(was, now)
        for old_reply, new_reply in zip(old.replies, new.replies, strict=True)
        for was, now in zip(old_reply or "", new_reply or "", strict=False)
    )
    if new.word and agree(old.word, new.word):
        return True
    # Colours alone are weak evidence, as many games begin with the same ones.
    return others_agree and wrong_tiles == (0 if new.word else 1)


def joined(rows: Rows, more: Rows) -> list[PuzzleRow]:
    """Each of `more` corrects the row that has its word, or else is added."""
    by_word, words = {row.word: row for row in more if row.word}, {row.word for row in rows}
    corrected = [by_word.get(row.word, row) for row in rows]
    return corrected + [row for row in more if not row.word or row.word not in words]


def is_same(old: PuzzleRow, new: PuzzleRow) -> bool:
    """Whether `new` is `old` again: with no word, with its real word, or partly hidden."""
    same_word = not new.word or old.assumed or agree(old.word, new.word)
    return same_word and all(map(agree, old.replies, new.replies))


def _surer(old: PuzzleRow, new: PuzzleRow) -> PuzzleRow:
    """The new reading of a row, but with all that was sure in the old one and is not in the new."""
    unchanged = is_same(old, new) and not old.unclear_boards
    if not new.word:
        return old if unchanged else old._replace(replies=new.replies)
    return old if new.doubtful and unchanged and not old.assumed else new


def with_words(rows: Rows, given: Sequence[Word], words: WordList) -> list[PuzzleRow]:
    """Give words to rows. Fewer words than rows go first to those whose word is least sure."""
    if len(given) > len(rows):
        raise PasteError(f"That is {count(len(given), 'word')} for {count(len(rows), 'row')}.")
    missing = [at for at, row in enumerate(rows) if row.doubtful or row.word not in words]
    unsure = [at for at, row in enumerate(rows) if row.assumed or at in missing]
    latest = range(len(rows) - len(given), len(rows))
    places = next(found for found in (missing, unsure, latest) if len(found) >= len(given))
    named = list(rows)
    for at, word in zip(places, given, strict=False):
        named[at] = rows[at].with_word(word)
    return named


def catch_up(edited: Rows, before: Rows, now: Rows) -> list[PuzzleRow]:
    """An edit of the rows `before`, with all that the player has done since to make them `now`."""
    current = {row.word: row for row in now}
    kept = [current.get(row.word) if row in before else row for row in edited]
    known = {row.word for row in (*before, *edited)}
    return [*filter(None, kept), *(row for row in now if row.word not in known)]

"""Read a user's own word list, and account for whatever else was in it."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.errors import PasteError
from bot.pastes.files import Decoded, decode
from bot.pastes.list_tables import (
    Shape,
    commonest_shape,
    entries_of,
    has_letters,
    names_a_column,
    tables_of,
)
from bot.pastes.text import plain
from bot.solver import WordList
from bot.solver.text import (
    count,
    is_letter,
    is_turkish,
    normalise,
    quote,
    turkish_lower,
    without_greek_marks,
)
from bot.solver.words import MAX_LENGTH, MAX_WORDS, MIN_LENGTH, OWN

MAX_BYTES = 2_000_000  # Holds the largest list allowed, in any encoding.
# How the files of word processors and spreadsheets begin: RTF, PDF, and Office's new and old forms.
_DOCUMENTS = (rb"{\rtf", b"%PDF-", b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

_SHOWN = 5
_CHECKED = 8  # Words that are shown where the encoding is a guess.


class ListReading(NamedTuple):
    words: WordList
    left_out: Sequence[str]  # Entries that are not words of the list's length.
    heading: str = ""  # The first line, if it was taken for one.
    other_column: str = ""  # An entry of a column that was not read, unless those hold numbers.
    guessed_encoding: str = ""  # That of a file which is neither ASCII nor Unicode.


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise PasteError(f"That list is over {MAX_BYTES // 1_000_000} MB, which is the limit.")


def read_word_list(source: bytes | str, like: WordList | None = None) -> ListReading:
    """`like` is a list that the words are for, whose length and language they then take."""
    check_size(len(source))
    if isinstance(source, bytes) and source.startswith(_DOCUMENTS):
        raise PasteError(
            "That file is not plain text. Save it as .txt or .csv, or paste its words."
        )
    decoded = decode(source) if isinstance(source, bytes) else Decoded(source, "utf-8")
    guessed_encoding = "" if decoded.is_certain else decoded.encoding
    tables = tables_of(plain(decoded.text))
    given = entries_of(tables.secrets, is_code=tables.is_code)
    more = entries_of(tables.others, is_code=tables.is_code)
    if like:
        shape: Shape | None = Shape(like.length, like.alphabet[0].isdigit())
    else:
        shape = commonest_shape(map(normalise, given.entries))
    if shape is None or not any(map(shape.fits, given.entries)):
        lengths = like.length if like else f"{MIN_LENGTH} to {MAX_LENGTH}"
        example = f" {quote(given.entries[0])} is not one." if given.entries else ""
        advice = " If that is misread, save the file as UTF-8." if guessed_encoding else ""
        raise PasteError(f"That has no words of {lengths} letters or digits.{example}{advice}")
    kept = set(filter(shape.fits, given.entries + more.entries))
    if not (like or tables.is_code or given.heading) and all(map(names_a_column, kept)):
        heading = " ".join(filter(has_letters, given.entries))
        raise PasteError(f"That has a heading, {quote(heading)}, but no words.")
    lower = turkish_lower if (like and like.is_turkish) or is_turkish(kept) else normalise
    secrets, others = (
        dict.fromkeys((without_greek_marks(lower(entry)) for entry in part.entries), 1)
        for part in (given, more)
    )
    words = dict.fromkeys(filter(shape.fits, secrets | others))
    if len(words) > MAX_WORDS:
        raise PasteError(f"The list has more than {MAX_WORDS:,} words.")
    # Numbers among words are counts or line numbers, which nobody needs to hear of.
    rest = (entry for entry in secrets | others if entry not in words)
    return ListReading(
        WordList(OWN, {word: 1 for word in secrets if word in words}, words),
        tuple(rest if shape.numbers else filter(has_letters, rest)),
        given.heading,
        given.other_column,
        guessed_encoding,
    )


# What a user is told of how their list was read. Plain text, for Discord and the terminal.


def some(words: WordList, entries: Sequence[str]) -> str:
    """The first few, and how many more there are."""
    shown = ", ".join(quote(entry, words.capitals) for entry in entries[:_SHOWN])
    return shown + (f" and {len(entries) - _SHOWN:,} more" if len(entries) > _SHOWN else "")


def notes(reading: ListReading) -> list[str]:
    words = reading.words
    lines = [
        f"Read {count(len(words.secrets), 'word')} of {words.length} letters: "
        f"{some(words, words.secrets)}."
    ]
    if others := words.guesses[len(words.secrets) :]:
        lines.append(f"Also allowed as guesses: {some(words, others)}.")
    return lines + omissions(reading)


def telling_words(reading: ListReading) -> str:
    """A few words that would show a wrong encoding: between them, the most letters besides A to Z.

    They are in small letters, in which accents are easier to see.
    """
    words = reading.words
    # A letter that is misread as a symbol, as in a±ejo, has its word left out. That tells too.
    rest = [*words.guesses, *(entry for entry in reading.left_out if len(entry) == words.length)]
    unseen = {letter for letter in set("".join(rest)) if not letter.isascii()}
    chosen: list[str] = []
    while rest and len(chosen) < _CHECKED:
        best = max(rest, key=lambda word: len(unseen.intersection(word)))
        rest.remove(best)
        chosen.append(best)
        unseen.difference_update(best)
    return ", ".join(chosen)


def encoding_note(reading: ListReading) -> list[str]:
    """For the terminal. Discord asks instead."""
    if not reading.guessed_encoding:
        return []
    return [
        f"The file is not UTF-8, and was read as {reading.guessed_encoding}: "
        f"{telling_words(reading)}. If a letter is wrong, save it as UTF-8."
    ]


def omissions(reading: ListReading) -> list[str]:
    words, lines = reading.words, []
    if reading.heading:
        lines.append(f"Left out as a heading: {quote(reading.heading)}.")
    if reading.other_column:
        lines.append(f"Left out, in other columns: {quote(reading.other_column)} and the rest.")
    if wrong := [entry for entry in reading.left_out if all(map(is_letter, entry))]:
        lines.append(f"Left out, not {words.length} letters long: {some(words, wrong)}.")
    if odd := [entry for entry in reading.left_out if not all(map(is_letter, entry))]:
        lines.append(f"Left out, not just letters: {some(words, odd)}.")
    return lines

"""Find the words of a list, in any of its forms: lines, CSV, JSON or source code."""

import contextlib
import csv
import itertools
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from operator import itemgetter
from typing import NamedTuple

from bot.errors import PasteError
from bot.pastes.files import delimiter_of
from bot.solver.text import is_letter
from bot.solver.words import MAX_LENGTH, MIN_LENGTH

Table = list[list[str]]

MAX_ENTRIES = 200_000  # Words, counts and whatever else the file holds.

# What stands between separators: crane and slate in "crane; slate".
_ENTRY = re.compile(r"[^\s,;|、،؛\[\]{}]+")
# The same, or the gap in "crane,,slate".
_ENTRY_OR_EMPTY = re.compile(rf"{_ENTRY.pattern}|[,;|\t\[{{] ?(?=[,;|\t\[\]{{}}])")
_CELL_ERROR = r"N/A|[A-Z/0]{3,6}[!?]"  # After a #, as a spreadsheet writes it. That is no comment.
# Comments and the like: "# my words", "sep=;" or the end of "crane  // a bird".
_NOT_WORDS = re.compile(
    rf"^(?:#(?!{_CELL_ERROR})|//|sep=|```|---).*|[ \t](?:#|//) .*", re.MULTILINE
)
# The bullet of "- crane", or the number of "12. crane".
_LEAD_IN = re.compile(r"^(?:[-*+•·◦▪–—]+|\d{1,6}(?:[.):]| [-–]))[ \t]*(?=[^\d\s])", re.MULTILINE)
_ARRAY_IN_CODE = re.compile(r"""[\[({]\s{0,80}["'`]""")  # The start of ["crane", "slate"].
# "crane", 'crane' or `crane slate`, but not the key of {"words": [...]}.
_STRING_IN_CODE = re.compile(
    r"""\"([^"\n]*)"(?! ?:)|'([^'\n]*)'(?! ?:)|`([^`]*)`|"[^"\n]*"|'.*?'"""
)
# The name in "const answers = [" or '"answers": ['.
_NAME_OF_ARRAY = re.compile(r"""\b(\w{1,40})["']?(?: ?: ?string\[\])? ?[:=]\s{0,4}\[""")
_KEY_OF_SECRETS = re.compile("answer|solution|secret|target", re.IGNORECASE)  # "validAnswers"

_AROUND_A_WORD = " \t\"'“”‘’„«»`*_()[]{}.:,;\x1a"
# The heading of a column of words: "Word", "answers" or "palabras".
_HEADING = re.compile(
    r"(?:word|answer|solution|secret|lemma|palabra|palavra|mot)s?|guess(?:es)?|word_?list"
    r"|wort|wörter|parol[ae]|слов[оа]",
    re.IGNORECASE,
)
# What stands beside the words in a heading such as rank,word,count.
_OTHER_HEADING = re.compile(
    r"count|freq(?:uency)?|rank|id|no|#|number|index|date|weight|score|share|length|notes?|hint"
    r"|clue|meaning|definition|category",
    re.IGNORECASE,
)
_SPELLING_FLAGS = re.compile(r"(?<=\w)/\w+$")  # As in a spelling checker's dictionary: crane/SM.


# Turn a word list in any of its forms (lines, CSV, JSON, source code) into rows of cells.


class Tables(NamedTuple):
    secrets: Table
    others: Table  # Further allowed guesses, where the file tells the two apart.
    is_code: bool = True  # JSON or source code, as against lines of text.


def tables_of(text: str) -> Tables:
    if next(itertools.islice(_ENTRY_OR_EMPTY.finditer(text), MAX_ENTRIES, None), None):
        raise PasteError(f"That list has over {MAX_ENTRIES:,} entries. Keep only the words.")
    if text.lstrip().startswith(("[", "{")):
        try:
            return _from_json(json.loads(text))
        except (ValueError, RecursionError):
            pass  # As with single quotes or a last comma, which source code allows.
    text = _NOT_WORDS.sub("", "\n".join(filter(None, map(str.strip, text.split("\n")))))
    if _ARRAY_IN_CODE.search(text):
        return _from_code(text)
    lines = list(filter(None, _LEAD_IN.sub("", text).split("\n")))
    return Tables(_from_lines(lines), [], is_code=False)


def _from_code(text: str) -> Tables:
    """Its strings. As in JSON, an array named for secrets makes those of the others guesses."""
    _, *named = _NAME_OF_ARRAY.split(text)
    tables = Tables([], [])
    for name, rest in zip(named[::2], named[1::2], strict=True):
        table = tables.secrets if _KEY_OF_SECRETS.search(name) else tables.others
        table += _strings(rest.partition("]")[0])
    return tables if tables.secrets else Tables(_strings(text), [])


def _strings(code: str) -> Table:
    strings = ("".join(groups) for groups in _STRING_IN_CODE.findall(code))
    return [[entry] for string in strings for entry in _ENTRY.findall(string)]


def _from_json(value: object) -> Tables:
    if not isinstance(value, dict):
        return Tables(list(_rows(value)), [])
    lists = {key: item for key, item in value.items() if isinstance(item, list)}
    secrets = [item for key, item in lists.items() if _KEY_OF_SECRETS.search(key)]
    if not secrets or len(value) > 10:
        return Tables(list(_rows(value)), [])
    others = [item for key, item in lists.items() if not _KEY_OF_SECRETS.search(key)]
    return Tables(
        [row for item in secrets for row in _rows(item)],
        [row for item in others for row in _rows(item)],
    )


def _rows(value: object) -> Iterator[list[str]]:
    if isinstance(value, list):
        if value and isinstance(value[0], dict):
            keys = list(value[0])[:20]
            if len(keys) > 1:  # As a heading, by which to choose a column.
                yield keys
            yield from (
                [_cell(it.get(key)) for key in keys] for it in value if isinstance(it, dict)
            )
        else:
            yield from ([*map(_cell, it if isinstance(it, list) else [it])] for it in value)
    elif isinstance(value, dict):
        # Either it holds the list somewhere, or it pairs each word with a count, a date or a note.
        length, alike = max(Counter(map(len, value)).items(), key=itemgetter(1), default=(0, 0))
        keys_are_words = length > 2 and alike > max(2, len(value) / 2)
        inner = [] if keys_are_words else [row for item in value.values() for row in _rows(item)]
        yield from inner or ([key, _cell(item)] for key, item in value.items())


def _cell(value: object) -> str:
    return str(value) if isinstance(value, str | int | float) else ""


def _from_lines(lines: list[str]) -> Table:
    """CSV if most lines have the same number of one delimiter; otherwise any gap parts words."""
    if len(lines) > 2 and (delimiter := delimiter_of(lines, least_share=0.7)):
        with contextlib.suppress(csv.Error):  # A quote that is never closed.
            return list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    rows = [_ENTRY.findall(line) for line in lines]
    if len(rows) > 2 and sum(len(row) == 1 for row in rows) >= 0.75 * len(rows):
        # One word a line, so ICE CREAM or a title is one entry, and does not give CREAM.
        return [[cell.strip() for cell in re.split("[,;|、]", line)] for line in lines]
    return rows


# Find which cells of a list's table are meant as its words.


class Entries(NamedTuple):
    entries: list[str]
    heading: str = ""
    other_column: str = ""


def has_letters(entry: str) -> bool:
    return any(map(str.isalpha, entry))


def _is_word(entry: str) -> bool:
    return MIN_LENGTH <= len(entry) <= MAX_LENGTH and (
        entry.isalnum() or all(map(is_letter, entry))
    )


class Shape(NamedTuple):
    """What a list's words are like."""

    length: int
    numbers: bool  # They may be all digits, as Mastermind's codes are.

    def fits(self, entry: str) -> bool:
        is_number = entry.isdigit()
        return len(entry) == self.length and (self.numbers or not is_number) and _is_word(entry)


def commonest_shape(entries: Iterable[str]) -> Shape | None:
    words = list(filter(_is_word, set(entries)))
    lettered = [word for word in words if not word.isdigit()]
    with_digits = sum(any(map(str.isdigit, word)) for word in lettered if not word.isalpha())
    numbers = 4 * len(lettered) < len(words) or 2 * with_digits > len(lettered)
    lengths = Counter(map(len, words if numbers else lettered))
    if not lengths:
        return None
    commonest = max(sorted(lengths), key=lengths.__getitem__)
    # From words of all lengths, as in a dictionary, Wordle's own length is what is wanted.
    is_mixed = 2 * lengths[commonest] <= lengths.total()
    return Shape(5 if is_mixed and lengths[5] else commonest, numbers)


def names_the_words(cell: str) -> bool:
    """Whether it would be taken for a heading at the top of a column, as "Words" would."""
    return bool(_HEADING.fullmatch(cell))


def names_a_column(cell: str) -> bool:
    return names_the_words(cell) or bool(_OTHER_HEADING.fullmatch(cell))


def entries_of(table: Table, *, is_code: bool) -> Entries:
    """All the cells if most are words. Otherwise it is a table, and one column has the words."""
    rows = [[_SPELLING_FLAGS.sub("", cell).strip(_AROUND_A_WORD) for cell in row] for row in table]
    rows = list(filter(any, rows))
    is_array = is_code and all(len(row) == 1 for row in rows)  # An array has no heading.
    heading, rows = ([], rows) if is_array else _without_heading(rows)
    cells = [cell for row in rows for cell in row if cell]
    shape = commonest_shape(cells)
    named = [place for place, cell in enumerate(heading) if _HEADING.fullmatch(cell)]
    title = " ".join(filter(None, heading))
    if shape is None or len(rows) == 1 or max(map(len, rows)) == 1:
        return Entries(cells, title)
    if len(heading) < 2 or len(named) == len(heading):
        if sum(map(shape.fits, cells)) > 0.7 * len(cells):
            return Entries(cells, title)
        named = []
    if heading and (last := list(filter(None, rows[-1])))[0].lower() == "total":
        rows[-1] = [" ".join(last)] * len(heading)  # A spreadsheet's sum is named, as no word.
    places = range(min(max(len(heading), *map(len, rows)), 20))
    columns = [[row[place] for row in rows if place < len(row) and row[place]] for place in places]
    best = max([columns[place] for place in named if place in places] or columns, key=_merit)
    unread = (cell for column in columns if column is not best for cell in column)
    return Entries(best, title, next(filter(has_letters, unread), ""))


def _without_heading(rows: Table) -> tuple[list[str], Table]:
    """Titles may stand above the heading. They stay, to be named among what is left out."""
    for number, row in enumerate(rows[:4]):
        if _is_heading(row, rows[number + 1 : number + 6]):
            return row, rows[:number] + rows[number + 1 :]
        if len(row[0]) == len(rows[-1][0]):  # It is like the rest, and so no title.
            break
    return [], rows


def _is_heading(row: list[str], below: Table) -> bool:
    """It says "word" or the like beside no words; or it has text where the rest have numbers."""
    cells = list(filter(None, row))
    if not below:
        return False
    if len(cells) == 1 and _HEADING.fullmatch(cells[0]):
        return True
    if len(row) == 1 or len(row) != len(below[0]):
        return False
    if any(map(_HEADING.fullmatch, cells)) and len(set(map(len, cells + below[0]))) > 1:
        return True
    columns = zip(row, *below, strict=False)
    return all(map(has_letters, cells)) and any(
        top and all(rest) and not any(map(has_letters, rest)) for top, *rest in columns
    )


def _merit(column: list[str]) -> tuple[bool, int]:
    """Of a column as the one with the words. Letters beat digits, however many those are."""
    shape = commonest_shape(column)
    return (not shape.numbers, sum(map(shape.fits, set(column)))) if shape else (False, 0)

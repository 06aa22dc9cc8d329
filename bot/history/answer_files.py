"""Read dated answers from a CSV or JSON file. Any fault refuses the whole file."""

import csv
import json
import re
from collections.abc import Iterator
from itertools import dropwhile
from pathlib import Path
from typing import NamedTuple

from bot.errors import PasteError
from bot.history.days import FIRST_DAY, Answers
from bot.pastes import dates
from bot.pastes.files import decode, delimiter_of, read_file
from bot.pastes.text import plain
from bot.solver.history import is_answer
from bot.solver.text import normalise, quote, upper

MAX_BYTES = 2_000_000
_DATE_NAMES = ("printdate", "date")
_ANSWER_NAMES = ("solution", "answer", "word")
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # ```csv, as copied from a chat.
_EXAMPLE = "Each line needs a date and a word, like 2021-06-19,cigar."


class _Entry(NamedTuple):
    place: str  # For messages: "Line 3".
    day: str
    word: str


def read_answer_file(path: Path) -> Answers:
    try:
        data = read_file(path, MAX_BYTES)
    except OSError as error:
        raise PasteError(f"{path} cannot be read: {error.strerror}.") from error
    if len(data) > MAX_BYTES:
        raise PasteError(f"{path} is over {MAX_BYTES // 1_000_000} MB, which is the limit.")
    return read_answers(plain(decode(data).text))


def read_answers(text: str) -> Answers:
    """The answers by day, oldest first."""
    text = _CODE_FENCE.sub("", text)
    entries = list(_from_json(text) if text.lstrip().startswith(("[", "{")) else _from_csv(text))
    if not entries:
        raise PasteError(f"The file has no answers. {_EXAMPLE}")
    readings = [dates.readings(entry.day) for entry in entries]
    order = dates.order_shown(readings)
    answers: Answers = {}
    for (place, written, given), found in zip(entries, readings, strict=True):
        days = {found[order]} if order in found else set(found.values())
        if len(days) != 1:
            fault = "could have the day or the month first" if days else "is not a date"
            raise PasteError(f"{place}: {_shown(written)} {fault}. Write dates like 2026-01-31.")
        day, word = days.pop(), normalise(given)
        if day < FIRST_DAY:
            raise PasteError(f"{place}: {day} is before the first puzzle, of {FIRST_DAY}.")
        if not is_answer(word):
            raise PasteError(f"{place}: {_shown(given)} is not five letters from A to Z.")
        if answers.setdefault(day, word) != word:
            raise PasteError(f"{place}: {day} has both {upper(answers[day])} and {upper(word)}.")
    return dict(sorted(answers.items()))


def _shown(value: str) -> str:
    return quote(value) or "a blank"


def _columns(headings: list[str]) -> list[int | None]:
    """The places of the date and of the answer, if the headings name them."""
    keys = [re.sub("[^a-z]", "", heading.lower()) for heading in headings]
    return [
        next((keys.index(name) for name in names if name in keys), None)
        for names in (_DATE_NAMES, _ANSWER_NAMES)
    ]


def _entry(place: str, cells: list[str], headings: list[str]) -> _Entry:
    """The date and the word among `cells`: by their headings, or else by how they look."""
    day_at, word_at = _columns(headings)
    if day_at is not None and word_at is not None and max(day_at, word_at) < len(cells):
        return _Entry(place, cells[day_at], cells[word_at])
    days = [cell for cell in cells if dates.readings(cell)]
    words = [cell for cell in cells if is_answer(normalise(cell))]
    if len(days) > 1 or len(words) > 1:
        raise PasteError(f"{place} has several dates or words. Name the columns date and answer.")
    if not (days and words):
        raise PasteError(f"{place} has no {'five-letter word' if days else 'date'}. {_EXAMPLE}")
    return _Entry(place, days[0], words[0])


def _from_csv(text: str) -> Iterator[_Entry]:
    lines = text.splitlines()
    reader = csv.reader(lines, delimiter=delimiter_of(lines) or " ", skipinitialspace=True)
    try:
        rows = [(reader.line_num, [cell.strip().strip("'") for cell in row]) for row in reader]
    except csv.Error as error:
        raise PasteError(f"Line {reader.line_num} is not CSV: {error}.") from error
    rows = [(number, cells) for number, cells in rows if any(cells) and cells[0][:2] != "# "]
    # Titles may come first. They end with the headings, or else with the first dated word.
    named = [at for at, (_, cells) in enumerate(rows) if None not in _columns(cells)]
    headings = rows[named[0]][1] if named else []
    for number, cells in rows[named[0] :] if named else dropwhile(_is_title, rows):
        if cells != headings:
            yield _entry(f"Line {number}", cells, headings)


def _is_title(row: tuple[int, list[str]]) -> bool:
    filled = list(filter(None, row[1]))
    return len(filled) == 1 or not any(map(str.isdigit, "".join(filled)))


def _from_json(text: str) -> Iterator[_Entry]:
    """A list of objects or pairs, perhaps under one key; an object by date; or JSON Lines."""
    try:
        is_lines = re.search(r"^\{.*\}\s*\n\s*\{", text.lstrip())
        pieces = filter(str.strip, text.splitlines()) if is_lines else [text]
        values = list(map(json.loads, pieces))
    except (ValueError, RecursionError) as error:
        raise PasteError(f"The file is not valid JSON: {error}.") from error
    for number, item in enumerate(_items(values[0]) if len(values) == 1 else values, 1):
        if not isinstance(item, dict | list):
            raise PasteError(f"Entry {number} needs both a date and a word.")
        headings, cells = (list(item), item.values()) if isinstance(item, dict) else ([], item)
        yield _entry(f"Entry {number}", list(map(_text, cells)), headings)


def _text(value: object) -> str:
    """Only a string can be a date or a word: the value false is not the word FALSE."""
    return value.strip() if isinstance(value, str) else ""


def _items(value: object) -> list[object]:
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    if any(map(dates.readings, value)):
        return [
            {"date": day} | (item if isinstance(item, dict) else {"answer": item})
            for day, item in value.items()
        ]
    lists = [item for item in value.values() if isinstance(item, list)]
    return lists[0] if len(lists) == 1 else [value]

"""From a path to bytes, from bytes to text, and which character parts its columns."""

import csv
import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from bot.errors import PasteError

_DELIMITERS = "\t;|,"  # The comma is last, as it also turns up inside the cells of the others.
_SAMPLE = 200  # Lines.


# From a path to bytes, and from bytes to text.


class Decoded(NamedTuple):
    text: str
    encoding: str

    @property
    def is_certain(self) -> bool:
        """ASCII and Unicode can be recognised. Any other encoding is a guess."""
        return self.encoding.lower().startswith(("ascii", "utf-"))


def decode(data: bytes) -> Decoded:
    import chardet  # Here, as it is large and most commands read no file.

    encoding = chardet.detect(data, max_bytes=len(data) + 1)["encoding"] or ""
    try:
        return Decoded(data.decode(encoding), encoding)
    except (LookupError, UnicodeError):
        raise PasteError("That file is not plain text that I can read. Save it as UTF-8.") from None


def read_file(path: str | Path, most_bytes: int) -> bytes:
    """Of a file that is too large, one byte more than `most_bytes`: enough to refuse it."""
    # Unlike pathlib's, this leaves the ~name of an unknown user alone, to be a missing file.
    with Path(os.path.expanduser(path)).open("rb") as file:  # noqa: PTH111
        return file.read(most_bytes + 1)


# Tell which character parts the columns of a table.


def delimiter_of(lines: Sequence[str], least_share: float = 0) -> str | None:
    """The one that gives the most lines the same columns, if they are over `least_share` of all.

    `csv.Sniffer` will not do: a title above the table or one short row defeats it.
    """
    sample = [line for line in lines if line.strip()][:_SAMPLE]
    agreeing = {delimiter: _lines_that_agree(sample, delimiter) for delimiter in _DELIMITERS}
    best = max(agreeing, key=agreeing.__getitem__)
    return best if agreeing[best] > least_share * len(sample) else None


def _lines_that_agree(lines: Sequence[str], delimiter: str) -> int:
    try:
        widths = Counter(map(len, csv.reader(lines, delimiter=delimiter)))
    except csv.Error:  # A quote that is never closed, or one very long line.
        return 0
    return max((times for width, times in widths.items() if width > 1), default=0)

"""What the reader hands back."""

from typing import NamedTuple

HIDDEN = "?"


class SeenRow(NamedTuple):
    word: str  # In lower case, with HIDDEN for each letter that is covered or unreadable.
    reply: str  # G, Y or B for each tile, or HIDDEN.
    # What is not sure is only the best reading, and the player must be asked about it.
    word_sure: bool
    colours_sure: bool = True

    @property
    def sure(self) -> bool:
        return self.word_sure and self.colours_sure


class Seen(NamedTuple):
    boards: list[list[SeenRow]]  # The entered rows of each, in reading order.
    lines: int  # Of the tallest board, entered or not.
    is_cut: bool = False  # That board may go on outside the picture.

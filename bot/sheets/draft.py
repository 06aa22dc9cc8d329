"""A spreadsheet that has been read, while a manager checks it and links its names."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from bot.core.player import Player
from bot.sheets.reading import Sheet, Who


@dataclass
class Draft:
    sheet: Sheet
    links: dict[Who, Player] = field(default_factory=dict)
    by_hand: set[Who] = field(default_factory=set)  # Those links are kept for the next file.

    @cached_property
    def people(self) -> list[tuple[Who, int]]:
        """Each with their number of scores. Menus name them by their place in this list."""
        return Counter(entry.who for entry in self.sheet.entries).most_common()

    @property
    def unlinked(self) -> list[Who]:
        return [who for who, _ in self.people if who not in self.links]

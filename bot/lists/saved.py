"""Lists saved under a name: whose they are, and how the `list` option names them."""

import itertools
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.core.own_lists import unaccented
from bot.errors import WinnowError
from bot.solver import LISTS
from bot.solver.text import compose, count, is_letter

NAME_LENGTH = 30
FEWEST_RANKED = 50  # Secrets. A shorter default list is too easy for its rounds to be ranked.
# "animals: this server's 1,200 words"
_LABEL = re.compile(r"(?P<name>[^:]+): (?P<whose>this server's|your) [\d,]+ words?")


class Owner(NamedTuple):
    """A server or a member. The other id is 0."""

    guild_id: int = 0
    user_id: int = 0

    @property
    def most_lists(self) -> int:
        """Together they fill one of Discord's menus, which hold 25."""
        return 15 if self.guild_id else 10


class SavedList(NamedTuple):
    id: int
    owner: Owner
    name: str
    secrets: int  # How many.
    others: int  # How many more words may be guessed.
    length: int  # Of each word.
    is_default: bool  # For the server's rounds and its daily.
    any_guess: bool  # Its rounds take any word of its length and script, listed or not.

    @property
    def label(self) -> str:
        return label(self.name, self.secrets, is_servers=bool(self.owner.guild_id))


def label(name: str, secrets: int, *, is_servers: bool) -> str:
    """What the `list` option suggests, which `named` can read back."""
    whose = "this server's" if is_servers else "your"
    return f"{name}: {whose} {count(secrets, 'word')}"


def _caseless(name: str) -> str:
    """Without case or extra spaces. Turkish İ and ı both become i."""
    return " ".join(compose(name).replace("İ", "i").replace("ı", "i").casefold().split())


def folded(name: str) -> str:
    """For sorting and searching names: without case, extra spaces or accents."""
    return unaccented(_caseless(name))


def is_label(text: str) -> bool:
    return bool(_LABEL.fullmatch(text))


def named(text: str, lists: Sequence[SavedList]) -> SavedList | None:
    """The first of `lists` that has `text` as its name or its label.

    Accents may be left out, if only one name then fits.
    """
    if found := _LABEL.fullmatch(text):
        text, is_servers = found["name"], found["whose"] != "your"
        lists = [saved for saved in lists if bool(saved.owner.guild_id) == is_servers]
    alike = [saved for saved in lists if folded(saved.name) == folded(text)]
    if len({_caseless(saved.name) for saved in alike}) > 1:
        alike = [saved for saved in alike if _caseless(saved.name) == _caseless(text)]
    return next(iter(alike), None)


def check_room(owner: Owner, lists: Sequence[SavedList]) -> None:
    if len(lists) >= owner.most_lists:
        who = "A server" if owner.guild_id else "You"
        raise WinnowError(f"{who} can keep {owner.most_lists} lists. Delete one first.")


def free_name(wanted: str, taken: Iterable[str]) -> str:
    """`wanted` as plain words, with a number added if another list has that name."""
    kept = (c if is_letter(c) or c in "-'’&" else " " for c in compose(wanted))
    name = " ".join("".join(kept).split())[:NAME_LENGTH].strip() or "words"
    used = {*LISTS, *map(_caseless, taken)}
    numbered = (f"{name} {number}" for number in itertools.count(2))
    return next(free for free in itertools.chain([name], numbered) if _caseless(free) not in used)

"""Saving, changing and deleting named lists. The cog decides who may act for which owner."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.core import own_lists
from bot.core.connection import Session
from bot.core.service import Service
from bot.core.solvers import LONG_LIST
from bot.errors import WinnowError
from bot.lists import store
from bot.lists.saved import Owner, SavedList, check_room, free_name
from bot.pastes.text import MAX_CHARACTERS
from bot.pastes.word_lists import notes, omissions, read_word_list, some
from bot.solver import WordList
from bot.solver.text import count
from bot.solver.vocabulary import best_first

_GONE = "That list has been deleted. See the others with /lists."
_NO_SECRETS = "The default list needs a word that is not offensive, to be the secret."


class Opened(NamedTuple):
    saved: SavedList
    words: WordList
    notes: tuple[str, ...] = ()  # How what was just given was read.


class _Contents(NamedTuple):
    words: WordList
    any_guess: bool
    notes: Sequence[str] = ()


def fit_a_form(words: Sequence[str]) -> bool:
    return not words or len(words) * (len(words[0]) + 1) <= MAX_CHARACTERS


class Lists(Service):
    async def of(self, owner: Owner) -> list[SavedList]:
        async with self.db.read() as db:
            return await store.lists_of(db, owner)

    async def open(self, owner: Owner, number: int) -> Opened:
        async with self.db.read() as db:
            saved = await _find(db, owner, number)
            text = await store.words_of(db, saved)
        if text is None:
            raise WinnowError(_GONE)
        return Opened(saved, await self.workers.light(lambda: own_lists.from_text(text)))

    async def save(
        self, user_id: int, owner: Owner, name: str, source: str | bytes, number: int = 0
    ) -> Opened:
        """A new list; or other secrets for the one with that number, which keeps its guesses."""
        old = await self.open(owner, number) if number else None

        def read() -> _Contents:
            reading = read_word_list(source)
            words, told = reading.words, notes(reading)
            if old and old.words.length == words.length and not own_lists.other_guesses(words):
                words = own_lists.with_guesses(words, _kept_guesses(old.words))
                return _Contents(words, old.saved.any_guess, told)
            if owner.guild_id:
                words = own_lists.for_rounds(words)
            return _Contents(words, not own_lists.other_guesses(words), told)

        if old and not source:
            return await self._put(owner, name, number, _Contents(old.words, old.saved.any_guess))
        return await self._put(owner, name, number, await self._work(user_id, source, read))

    async def set_guesses(
        self,
        user_id: int,
        owner: Owner,
        number: int,
        source: str | bytes,
        *,
        wordles: bool,
        any_guess: bool = False,
    ) -> Opened:
        """Replace what may be guessed besides the secrets: `source`, and perhaps Wordle's words."""
        saved, words, _ = await self.open(owner, number)

        def read() -> _Contents:
            given, told = own_lists.own_guesses(words), []
            if source:
                reading = read_word_list(source, like=words)
                given = reading.words.guesses
                told = [f"Read {count(len(given), 'guess')}: {some(words, given)}."]
                told += omissions(reading)
            elif fit_a_form(given):  # The form showed them, so they were deleted from it.
                given = ()
            usual = best_first() if wordles and words.length == 5 else ()
            return _Contents(own_lists.with_guesses(words, [*usual, *given]), any_guess, told)

        return await self._put(owner, saved.name, number, await self._work(user_id, source, read))

    async def set_default(self, owner: Owner, number: int, is_default: bool) -> Opened:
        if is_default and not (await self.open(owner, number)).words.clean_secrets:
            raise WinnowError(_NO_SECRETS)
        async with self.db.write(small=True) as db:
            await store.set_default(db, await _find(db, owner, number), is_default)
        return await self.open(owner, number)

    async def delete(self, owner: Owner, number: int) -> SavedList:
        async with self.db.write() as db:
            saved = await _find(db, owner, number)
            await store.delete_list(db, saved)
        return saved

    async def _work(
        self, user_id: int, source: str | bytes, job: Callable[[], _Contents]
    ) -> _Contents:
        return await self.workers.solve(user_id, job, heavy=len(source) > LONG_LIST)

    async def _put(self, owner: Owner, name: str, number: int, contents: _Contents) -> Opened:
        words, any_guess, told = contents
        async with self.db.write() as db:
            rest = [saved for saved in await store.lists_of(db, owner) if saved.id != number]
            if not number:
                check_room(owner, rest)
            elif (await _find(db, owner, number)).is_default and not words.clean_secrets:
                raise WinnowError(_NO_SECRETS)
            name = free_name(name, (saved.name for saved in rest))
            number = await store.put_list(db, owner, name, words, any_guess, number)
            return Opened(await _find(db, owner, number), words, tuple(told))


def _kept_guesses(old: WordList) -> list[str]:
    """A secret that is taken out can still be guessed if it is among Wordle's, and those can."""
    others = own_lists.other_guesses(old)
    return [*best_first(), *others] if own_lists.allows_wordles(old) else list(others)


async def _find(db: Session, owner: Owner, number: int) -> SavedList:
    for saved in await store.lists_of(db, owner):
        if saved.id == number:
            return saved
    raise WinnowError(_GONE)

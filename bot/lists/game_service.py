"""Which game a player means: their defaults, changed by the options that they typed."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.core import own_lists
from bot.core import store as core_store
from bot.core.game import Game, Variant, played_as
from bot.core.player import Caller
from bot.core.service import Service
from bot.core.solvers import LONG_LIST
from bot.core.store import Preferences
from bot.errors import PasteError, RoundError
from bot.history import store as history_store
from bot.lists import store
from bot.lists.saved import NAME_LENGTH, Owner, SavedList, is_label, named
from bot.pastes.word_lists import notes, read_word_list
from bot.solver import LISTS
from bot.solver.text import count, quote
from bot.solver.words import built_in


@dataclass(frozen=True, kw_only=True)
class GameOptions:
    """A command's options. None means "not given"."""

    word_list: str | None = None  # A list's name, or its words.
    file: bytes | None = None  # A list, as a file.
    variant: Variant | None = None  # Its list is classic, unless one is given too.
    hard: bool | None = None
    guild_id: int = 0  # The server whose saved lists may be named, besides the player's own.


def _with_enough_secrets(game: Game) -> Game:
    if len(game.words.clean_secrets) < game.boards:
        raise RoundError(
            f"This round needs {count(game.boards, 'secret')}, and that list has "
            f"{len(game.words.clean_secrets)}. An offensive word is never the secret. "
            "Choose another with the list option."
        )
    return game


class Games(Service):
    async def default(self, user_id: int) -> Game:
        """The game of a player who gives no options."""
        preferred, revision = await self._current(user_id)
        return Game(
            word_list=preferred.word_list,
            hard=preferred.hard,
            familiar=preferred.familiar,
            revision=revision,
        )

    async def renewed(self, user_id: int, game: Game) -> Game:
        """`game` for a new puzzle: with today's history, and the player's choice of words.

        An open puzzle keeps both as they were, so that its bare grid still decodes.
        """
        preferred, revision = await self._current(user_id)
        return replace(game, familiar=preferred.familiar, revision=revision, not_todays=False)

    async def _current(self, user_id: int) -> tuple[Preferences, int]:
        async with self.db.read() as db:
            # Asked each time, because `winnow history` adds answers while the bot runs.
            self.solvers.learn(await history_store.since(db, self.solvers.revision))
            return await core_store.get_preferences(db, user_id), self.solvers.revision

    async def with_options(self, user_id: int, game: Game, options: GameOptions) -> Game:
        """`game`, changed by each option that was given."""
        if options.variant:
            game = played_as(game, options.variant, await self.default(user_id))
        if options.hard is not None:
            game = replace(game, hard=options.hard)
        text = (options.word_list or "").strip()
        if text and options.file is not None:
            raise PasteError("Give a list or a file, not both.")
        if options.file is not None:
            return await self._read(user_id, game, options.file)
        owners = Owner(user_id=user_id), Owner(guild_id=options.guild_id)
        return await self._on_list(user_id, game, text, owners) if text else game

    async def saved(self, caller: Caller) -> list[SavedList]:
        """The lists that the caller can name here: the server's, then their own."""
        async with self.db.read() as db:
            return await store.lists_of(
                db, Owner(guild_id=caller.guild_id), Owner(user_id=caller.id)
            )

    async def server_default(self, guild_id: int) -> SavedList | None:
        async with self.db.read() as db:
            lists = await store.lists_of(db, Owner(guild_id=guild_id))
        return next((saved for saved in lists if saved.is_default), None)

    async def for_round(self, caller: Caller, game: Game, word_list: str | None) -> Game:
        """`game` on the list that is named or pasted, or else on the server's default, if any."""
        server, text = Owner(guild_id=caller.guild_id), (word_list or "").strip()
        if not text:
            if not (usual := await self.server_default(caller.guild_id)):
                return game
            text = usual.label
        game = await self._on_list(caller.id, game, text, (server, Owner(user_id=caller.id)))
        if game.own_words and not game.list_name:  # It was pasted.
            words = await self.workers.solve(caller.id, lambda: own_lists.for_rounds(game.words))
            game = game.with_words(words, owner=caller.id, note=game.list_note)
            game = replace(game, any_guess=not own_lists.other_guesses(words))
        return _with_enough_secrets(game)

    async def for_another_round(self, guild_id: int, last: Game) -> Game:
        """`last` again. If its list was a saved one, then on that list as it is now."""
        if not last.list_name:
            return last
        owner = Owner(user_id=last.list_owner) if last.list_owner else Owner(guild_id=guild_id)
        async with self.db.read() as db:
            lists = await store.lists_of(db, owner)
        same = (saved for saved in lists if saved.id == last.list_number)
        found = next(same, None) or named(last.list_name, lists)
        if game := found and await self._on_saved(last, found):
            return _with_enough_secrets(game)
        raise RoundError(f"The list {last.list_name} has been deleted. Start a round with /play.")

    async def _on_saved(self, game: Game, saved: SavedList) -> Game | None:
        """None if the list has just been deleted."""
        async with self.db.read() as db:
            stored = await store.words_of(db, saved)
        if not stored:
            return None
        words = await self.workers.light(lambda: own_lists.from_text(stored))
        game = game.with_words(
            words, saved.name, owner=saved.owner.user_id, is_server_default=saved.is_default
        )
        return replace(game, list_number=saved.id, any_guess=saved.any_guess)

    async def _on_list(self, user_id: int, game: Game, text: str, owners: Sequence[Owner]) -> Game:
        """`text` is a list's name or its words. Of two lists of one name, the first owner's."""
        if text.lower() in LISTS:
            return game.with_words(built_in(text.lower()))
        async with self.db.read() as db:
            lists = await store.lists_of(db, *owners)
        if (found := named(text, lists)) and (on_it := await self._on_saved(game, found)):
            return on_it
        names = ", ".join([*LISTS, *(saved.name for saved in lists)])
        unknown = f"There is no list called {quote(text.partition(':')[0])}. Choose {names}."
        if is_label(text) or text.isalnum():
            raise PasteError(unknown)
        if len(text) > NAME_LENGTH:
            return await self._read(user_id, game, text)
        # So short a text is a mistyped name, unless it makes a list that can be played.
        with contextlib.suppress(PasteError):
            if len((pasted := await self._read(user_id, game, text)).words.secrets) > 1:
                return pasted
        raise PasteError(unknown)

    async def _read(self, user_id: int, game: Game, source: str | bytes) -> Game:
        def read() -> Game:
            reading = read_word_list(source)
            return game.with_words(reading.words, owner=user_id, note=" ".join(notes(reading)))

        return await self.workers.solve(user_id, read, heavy=len(source) > LONG_LIST)

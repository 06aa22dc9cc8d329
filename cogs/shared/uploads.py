"""Files that players attach: screenshots and word lists. They are held in memory, never stored."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import NamedTuple

import discord

from bot.core.limits import Limit
from bot.core.solvers import LONG_LIST
from bot.core.text import escape
from bot.core.workers import Workers
from bot.errors import PasteError, WinnowError
from bot.pastes.files import decode
from bot.pastes.word_lists import check_size, read_word_list, telling_words
from bot.screenshots import check_picture_size, is_picture
from cogs.shared import ids
from cogs.shared.interactions import Interaction, show
from cogs.shared.screens import Screen

_in_memory = Limit(6)  # Interactions with files, each file of up to 10 MB.

_MINUTES_TO_ANSWER = 10  # Discord lets a command reply for 15.
_NOT_USED = "I did not use that file. Save it as UTF-8 (in Excel: CSV UTF-8), and send it again."

_room = Limit(200)
_waiting: set[int] = set()  # The ids of the interactions that have asked.


class Uploads(NamedTuple):
    picture: bytes | None = None
    word_list: bytes | None = None


def looks_like_picture(attachment: discord.Attachment) -> bool:
    """By what Discord says of it, before it is downloaded."""
    return (attachment.content_type or "").startswith("image/")


def downloaded(screenshot: discord.Attachment | None) -> AbstractAsyncContextManager[Uploads]:
    """A screenshot alone. Where there may be a word list too, use `received`."""
    return _fetched(screenshot, None)


@asynccontextmanager
async def _fetched(
    screenshot: discord.Attachment | None, file: discord.Attachment | None
) -> AsyncIterator[Uploads]:
    """`file` may be a word list or a picture, which is told by its contents."""
    if screenshot is None and file is None:
        yield Uploads()
        return
    if file and not looks_like_picture(file):
        check_size(file.size)
    for attachment in filter(None, (screenshot, file)):
        check_picture_size(attachment.size)
    with _in_memory.hold():
        picture = await screenshot.read() if screenshot else None
        data = await file.read() if file else None
        if data is None or not is_picture(data):
            yield Uploads(picture, data)
        elif picture is None:
            yield Uploads(data)
        else:
            raise PasteError("That is two pictures. Give me one screenshot at a time.")


async def _confirm_words(interaction: Interaction, words: str) -> None:
    """Returns once the player has said that `words` are right. Anything else is an error."""
    buttons = [
        ids.list_checked(interaction.id, 1).button("Yes, use them"),
        ids.list_checked(interaction.id, 0).button("No"),
    ]
    question = Screen(
        text=f"**Are these words spelt right?**\n{escape(words)}",
        buttons=buttons,
        small_print="Your file is not UTF-8, so I had to guess at its letters.",
    )
    with _room.hold():
        _waiting.add(interaction.id)
        try:
            await show(interaction, question)
            async with asyncio.timeout(60 * _MINUTES_TO_ANSWER):
                _, is_right = await interaction.client.wait_for(
                    "list_checked", check=lambda asked, _: asked == interaction.id
                )
        except TimeoutError:
            is_right = False
            await show(
                interaction, Screen(text=f"I had no answer for {_MINUTES_TO_ANSWER} minutes.")
            )
        finally:
            _waiting.discard(interaction.id)
    if not is_right:
        raise PasteError(_NOT_USED)


class FileReceiver:
    """Fetches a command's files, and asks about a word list whose encoding had to be guessed.

    A wrong guess turns letters into other letters, which only someone who knows the words can see.
    The command waits for the answer, and then goes on with all that it was given.
    """

    def __init__(self, workers: Workers) -> None:
        self._workers = workers

    @asynccontextmanager
    async def received(
        self,
        interaction: Interaction,
        screenshot: discord.Attachment | None,
        file: discord.Attachment | None,
    ) -> AsyncIterator[Uploads]:
        """The files of an interaction that has been acknowledged.

        A word list that is neither ASCII nor Unicode is handed over only once it is confirmed.
        """
        async with _fetched(screenshot, file) as files:
            doubtful = files.word_list and await self._words_in_doubt(interaction, files.word_list)
            if not doubtful:
                yield files
                return
        del files  # The player may take minutes, so they are fetched again rather than held.
        await _confirm_words(interaction, doubtful)
        async with _fetched(screenshot, file) as files:
            yield files

    async def _words_in_doubt(self, interaction: Interaction, data: bytes) -> str:
        """Some words of a list's file for its owner to check, or "" if its encoding is certain."""

        def read() -> str:
            return "" if decode(data).is_certain else telling_words(read_word_list(data))

        return await self._workers.solve(interaction.user.id, read, heavy=len(data) > LONG_LIST)

    @ids.list_checked.handler
    async def _answer(self, interaction: Interaction, asked: int, is_right: int) -> None:
        """The question is private, so only the player who sent the file can answer it."""
        if asked not in _waiting:
            raise WinnowError("I am no longer waiting for that answer. Send the file again.")
        _waiting.remove(asked)
        try:
            verdict = "right" if is_right else "wrong"
            await show(interaction, Screen(text=f"You said that the words are spelt {verdict}."))
        finally:  # After that edit, which would otherwise cover what the command shows next.
            interaction.client.dispatch("list_checked", asked, is_right)

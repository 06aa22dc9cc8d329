"""/lists: save, change and delete named word lists."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from pathlib import PurePath

import discord

from bot.core import own_lists
from bot.core.game import Game
from bot.core.text import escape
from bot.core.workers import Workers
from bot.errors import NAMED, PasteError, WinnowError
from bot.lists import text as render
from bot.lists.saved import NAME_LENGTH, Owner, check_room
from bot.lists.service import Lists, Opened, fit_a_form
from bot.rounds.pictures import can_draw
from cogs.assist import ids
from cogs.shared import forms
from cogs.shared.actions import Style, picked
from cogs.shared.interactions import (
    Attachment,
    Interaction,
    Item,
    reset_menu,
    send,
    show,
    will_edit,
)
from cogs.shared.list_ids import play_list
from cogs.shared.screens import Screen
from cogs.shared.uploads import FileReceiver

MINE, SERVERS = 0, 1  # In the ids of buttons.

_NAME, _WORDLES, _ANY = "name", "wordles", "any"  # Fields.
_FILE_WON = "I read the file, and not the words in the form."


def _server(interaction: Interaction) -> Owner | None:
    """A server that has not added the bot has no lists, even if a member installed it."""
    guild = interaction.client.get_guild(interaction.guild_id or 0)
    return Owner(guild_id=guild.id) if guild else None


def _is_manager(interaction: Interaction) -> bool:
    return _server(interaction) is not None and interaction.permissions.manage_guild


def _owner(interaction: Interaction, whose: int) -> Owner:
    """Checked at every press, since a role can be taken away."""
    if whose == MINE:
        return Owner(user_id=interaction.user.id)
    if not (found := _server(interaction)) or not _is_manager(interaction):
        raise WinnowError("That is a server's list. It needs the Manage Server permission there.")
    return found


def _whose(owner: Owner) -> int:
    return SERVERS if owner.guild_id else MINE


def _word_fields(label: str, words: Sequence[str]) -> list[Item]:
    """Words that fit are filled in, so that one can be added or taken out."""
    text, example = " ".join(words), "crane slate moist"
    if not fit_a_form(words):
        text, example = "", "Too many to show. Leave this empty to keep them."
    return [
        forms.text_field(label, text, example=example, lines=True, required=False),
        forms.picture_field("Or a file instead: text, CSV or JSON"),
    ]


def _checkbox(label: str, name: str, is_ticked: bool) -> Item:
    box: Item = discord.ui.Checkbox(custom_id=name, default=is_ticked)
    return discord.ui.Label(text=label, component=box)


class ListActions:
    """The overview of lists, the page of one, and its forms. Only the presser sees them."""

    def __init__(self, workers: Workers, lists: Lists, receiver: FileReceiver) -> None:
        self._workers = workers
        self._lists = lists
        self._receiver = receiver

    async def overview(self, interaction: Interaction) -> Screen:
        is_manager = _is_manager(interaction)
        shown = filter(None, (_server(interaction), _owner(interaction, MINE)))
        lists = {owner: await self._lists.of(owner) for owner in shown}
        labels = {
            f"{_whose(owner)} {one.id}": one.label
            for owner, saved in lists.items()
            for one in saved
            if is_manager or owner.user_id
        }
        menu = [ids.list_pick().menu(labels, prompt="Change a list")] if labels else []
        buttons = [ids.list_edit(SERVERS, 0).button("Add for this server")] if is_manager else []
        buttons.append(ids.list_edit(MINE, 0).button("Add for me"))
        return Screen(
            text=render.overview(lists, is_manager=is_manager),
            panel=[menu],
            buttons=buttons,
            small_print=render.HOW_TO_USE if any(lists.values()) else "",
        )

    async def show_page(self, interaction: Interaction, opened: Opened) -> None:
        saved = opened.saved
        this = _whose(saved.owner), saved.id
        buttons = [
            play_list(saved.id).button("Play"),
            ids.list_edit(*this).button("Edit"),
            ids.list_edit_guesses(*this).button("Guesses"),
        ]
        more = [
            ids.lists().button("All lists"),
            ids.list_download(*this).button("Download"),
            ids.list_delete(*this).button("Delete"),
        ]
        if saved.is_default:
            more.insert(0, ids.list_default(saved.id, 0).button("Stop as default"))
        elif saved.owner.guild_id:
            more.insert(0, ids.list_default(saved.id, 1).button("Make default"))

        def write() -> str:
            return render.page(*opened, is_drawn=can_draw(Game().with_words(opened.words)))

        text = await self._workers.light(write)
        await show(
            interaction,
            Screen(text=text, buttons=buttons, more=more, small_print=render.HOW_TO_USE),
        )

    async def open_list(self, interaction: Interaction, whose: int, number: int) -> Opened:
        return await self._lists.open(_owner(interaction, whose), number)

    @ids.lists.handler
    async def back(self, interaction: Interaction) -> None:
        await show(interaction, await self.overview(interaction))

    @ids.list_pick.handler
    async def pick(self, interaction: Interaction) -> None:
        await self.page(interaction, *map(int, picked(interaction)[0].split()))

    @ids.list_page.handler
    async def page(self, interaction: Interaction, whose: int, number: int) -> None:
        will_edit(interaction)
        await self.show_page(interaction, await self.open_list(interaction, whose, number))

    @ids.list_default.handler
    async def default(self, interaction: Interaction, number: int, is_default: int) -> None:
        owner = _owner(interaction, SERVERS)
        will_edit(interaction)
        await self.show_page(
            interaction, await self._lists.set_default(owner, number, bool(is_default))
        )

    @ids.list_download.handler
    async def download(self, interaction: Interaction, whose: int, number: int) -> None:
        will_edit(interaction)
        saved, words, _ = await self.open_list(interaction, whose, number)
        file = await self._workers.light(lambda: render.list_file(words))
        await reset_menu(interaction)
        await send(
            interaction, Screen(text=f"**{escape(saved.name)}**", download=Attachment(*file))
        )

    @ids.list_delete.handler
    async def delete(self, interaction: Interaction, whose: int, number: int) -> None:
        will_edit(interaction)
        saved = (await self.open_list(interaction, whose, number)).saved
        text = f"Delete **{escape(saved.name)}**? Games that have begun keep their words."
        if saved.is_default:
            text += " New rounds go back to Wordle's words."
        buttons = [
            ids.list_confirm_delete(whose, number).button("Yes, delete it", Style.danger),
            ids.list_page(whose, number).button("Cancel"),
        ]
        await show(interaction, Screen(text=text, buttons=buttons))

    @ids.list_confirm_delete.handler
    async def confirm_delete(self, interaction: Interaction, whose: int, number: int) -> None:
        owner = _owner(interaction, whose)
        will_edit(interaction)
        deleted = await self._lists.delete(owner, number)
        screen = await self.overview(interaction)
        await show(
            interaction, replace(screen, text=f"✅ Deleted {escape(deleted.name)}.\n{screen.text}")
        )

    @ids.list_edit.handler
    async def edit(self, interaction: Interaction, whose: int, number: int) -> None:
        name, title = "", "New list"
        secrets: Sequence[str] = ()
        if number:
            saved, words, _ = await self.open_list(interaction, whose, number)
            name, secrets, title = saved.name, words.secrets, "Edit list"
        else:
            owner = _owner(interaction, whose)
            check_room(owner, await self._lists.of(owner))
        await ids.list_save(whose, number).ask(
            interaction,
            title,
            forms.text_field(
                "Name", name, name=_NAME, example="animals", most=NAME_LENGTH, required=False
            ),
            *_word_fields("Words", secrets),
        )

    @ids.list_save.handler
    async def save(self, interaction: Interaction, whose: int, number: int) -> None:
        file = forms.uploaded(interaction)
        name = forms.typed(interaction, _NAME).strip() or (
            PurePath(file.filename).stem if file else ""
        )

        async def change(source: str | bytes) -> Opened:
            if not (source or number):
                raise PasteError("A list needs words. Paste them into the form, or give it a file.")
            return await self._lists.save(
                interaction.user.id, _owner(interaction, whose), name, source, number
            )

        await self._submit(interaction, change)

    @ids.list_edit_guesses.handler
    async def edit_guesses(self, interaction: Interaction, whose: int, number: int) -> None:
        saved, words, _ = await self.open_list(interaction, whose, number)
        fields = _word_fields("More words that can be guessed", own_lists.own_guesses(words))
        if words.length == 5 and words.alphabet[0] <= "z":
            allowed = own_lists.allows_wordles(words)
            fields.insert(0, _checkbox("Allow all of Wordle's words", _WORDLES, allowed))
        fields.insert(0, _checkbox("Allow any word at all, in a round", _ANY, saved.any_guess))
        await ids.list_save_guesses(whose, number).ask(interaction, "Allowed guesses", *fields)

    @ids.list_save_guesses.handler
    async def save_guesses(self, interaction: Interaction, whose: int, number: int) -> None:
        wordles = bool(forms.typed(interaction, _WORDLES))
        any_guess = bool(forms.typed(interaction, _ANY))

        async def change(source: str | bytes) -> Opened:
            owner = _owner(interaction, whose)
            return await self._lists.set_guesses(
                interaction.user.id, owner, number, source, wordles=wordles, any_guess=any_guess
            )

        await self._submit(interaction, change)

    async def _submit(
        self, interaction: Interaction, change: Callable[[str | bytes], Awaitable[Opened]]
    ) -> None:
        will_edit(interaction)
        typed = forms.typed(interaction).strip()
        try:
            async with self._receiver.received(
                interaction, None, forms.uploaded(interaction)
            ) as files:
                if files.picture:
                    raise PasteError("That is a picture. A list is a text, CSV or JSON file.")
                if files.word_list == b"":
                    raise PasteError("That file is empty.")
                opened = await change(files.word_list or typed)
        except NAMED as error:
            if not typed:
                raise
            # Discord empties a form once it is sent.
            text = f"⚠️ {escape(str(error))} Here is what you typed."
            await send(
                interaction, Screen(text=text, download=Attachment("words.txt", typed.encode()))
            )
        else:
            if typed and forms.uploaded(interaction):
                opened = opened._replace(notes=(*opened.notes, _FILE_WON))
            await self.show_page(interaction, opened)

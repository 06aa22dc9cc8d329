"""Export a server's scores as CSV, and import a spreadsheet once a manager has checked it."""

from typing import NamedTuple

import discord
from cachetools import TTLCache

from bot.core.limits import Limit
from bot.core.player import Player
from bot.core.text import escape, name, plain_name
from bot.errors import PasteError, WinnowError
from bot.pastes import dates
from bot.scores.receipt_text import tally_lines
from bot.scores.sources import NYT, SOURCES, Source
from bot.sheets.columns import HOW
from bot.sheets.draft import Draft
from bot.sheets.reading import MAX_SCORES, AmbiguousDatesError, check_size
from bot.sheets.service import Sheets
from bot.sheets.text import draft_rule, draft_text
from bot.solver.text import count
from cogs.shared.actions import MENU_LIMIT, picked
from cogs.shared.forms import menu_field, picture_field, typed, uploaded
from cogs.shared.interactions import (
    Attachment,
    Interaction,
    reset_menu,
    send,
    show,
    will_edit,
    will_send,
)
from cogs.shared.screens import Screen
from cogs.stats import ids
from cogs.stats.access import require_manager
from cogs.stats.corrections import GAME_LABELS
from cogs.stats.members import MemberLookup, chosen_member
from cogs.stats.views import open_board

_MINUTES = 30  # For which a file that has been read is kept. It is never stored.
_MOST_SEARCHES = 40  # Discord allows 120 requests a minute on the gateway.
_at_work = Limit(1, "I am busy with another spreadsheet. Try again in a minute.")


class _Upload(NamedTuple):
    guild_id: int
    file: discord.Attachment
    source: Source
    draft: Draft | None = None  # None while the order of its dates is in question.


def _weight(upload: _Upload) -> int:
    return 1000 + (len(upload.draft.sheet.entries) if upload.draft else 0)


class SheetActions:
    def __init__(self, sheets: Sheets, lookup: MemberLookup) -> None:
        self._sheets = sheets
        self._lookup = lookup
        self._uploads: TTLCache[int, _Upload] = TTLCache(
            2 * MAX_SCORES, 60 * _MINUTES, getsizeof=_weight
        )

    @ids.sheet_export.handler
    async def export(self, interaction: Interaction) -> None:
        guild_id = require_manager(interaction)
        will_send(interaction)
        await reset_menu(interaction)
        with _at_work.hold():
            scores, files = await self._sheets.export(guild_id)
        for number, data in enumerate(files, 1):
            part = f"-{number}-of-{len(files)}" if len(files) > 1 else ""
            text = (
                f"This server's {count(scores, 'score')}. **Import a spreadsheet** takes it back."
            )
            await send(
                interaction,
                Screen(text=text, download=Attachment(f"winnow-scores{part}.csv", data)),
            )

    @ids.sheet_form.handler
    async def ask(self, interaction: Interaction) -> None:
        require_manager(interaction)
        await ids.sheet_given().ask(
            interaction,
            "Import a spreadsheet",
            picture_field("A CSV file", required=True),
            menu_field("Its game, unless a column says", "game", GAME_LABELS, NYT.name),
        )

    @ids.sheet_given.handler
    async def given(self, interaction: Interaction) -> None:
        guild_id, file = require_manager(interaction), uploaded(interaction)
        if file is None:
            raise PasteError(f"Give me a CSV file. {HOW}")
        upload = _Upload(guild_id, file, SOURCES[typed(interaction, "game") or NYT.name])
        await self._read(interaction, interaction.id, upload, None)

    @ids.sheet_order.handler
    async def order_given(self, interaction: Interaction, key: int, day_first: int) -> None:
        order = dates.DAY_FIRST if day_first else dates.MONTH_FIRST
        await self._read(interaction, key, self._upload(interaction, key), order)

    async def _read(
        self, interaction: Interaction, key: int, upload: _Upload, order: str | None
    ) -> None:
        will_edit(interaction)
        try:
            check_size(upload.file.size)
            with _at_work.hold():
                data = await upload.file.read()
                draft = await self._sheets.read(interaction.user.id, data, upload.source, order)
        except AmbiguousDatesError as error:
            self._uploads[key] = upload
            await show(interaction, _which_order(key, str(error)))
            return
        except PasteError as error:
            buttons = [ids.sheet_form().button("Try again"), ids.server().button("Back")]
            await show(interaction, Screen(text=f"⚠️ {escape(str(error))}", buttons=buttons))
            return
        names = [who.name for who in draft.unlinked if not who.user_id]
        finder = self._lookup.name_finder(upload.guild_id)
        found = await finder.players(names[:_MOST_SEARCHES])
        found |= await finder.players(names, search=False)
        found |= await self._sheets.links(upload.guild_id)
        for who in draft.unlinked:
            if who.user_id or who.name in found:
                draft.links[who] = Player(who.user_id, who.name) if who.user_id else found[who.name]
        self._uploads[key] = upload._replace(draft=draft)
        await self.show_draft(interaction, key)

    def _upload(self, interaction: Interaction, key: int) -> _Upload:
        guild_id, upload = require_manager(interaction), self._uploads.get(key)
        if upload is None or upload.guild_id != guild_id:
            raise WinnowError(f"I keep a file for {_MINUTES} minutes at most. Send it again.")
        return upload

    def _draft(self, interaction: Interaction, key: int) -> Draft:
        draft = self._upload(interaction, key).draft
        assert draft  # Its buttons are shown only once it is read.
        return draft

    @ids.sheet_draft.handler
    async def show_draft(self, interaction: Interaction, key: int) -> None:
        draft = self._draft(interaction, key)
        will_edit(interaction)
        people = sorted(enumerate(draft.people), key=lambda person: person[1][0] in draft.links)
        labels = {
            str(at): plain_name(who.name) or f"id {who.user_id}"
            for at, (who, _) in people[:MENU_LIMIT]
        }
        screen = Screen(
            text=draft_text(draft),
            panel=[[ids.sheet_name(key).menu(labels, prompt="Link a name")]],
            buttons=[
                ids.sheet_import(key).button("Import", disabled=not draft.links),
                ids.server().button("Cancel"),
            ],
            small_print=draft_rule(draft),
        )
        await show(interaction, screen)

    @ids.sheet_name.handler
    async def ask_who(self, interaction: Interaction, key: int) -> None:
        person = int(picked(interaction)[0])
        who, _ = self._draft(interaction, key).people[person]
        will_edit(interaction)
        text = f"### Who is {name(who.name, who.user_id)}?"
        menu = ids.sheet_link(key, person).member_menu("Its member")
        buttons = [
            ids.sheet_draft(key).button("Back"),
            ids.sheet_unlink(key, person).button("Nobody"),
        ]
        await show(interaction, Screen(text=text, panel=[[menu]], buttons=buttons))

    @ids.sheet_link.handler
    async def link(self, interaction: Interaction, key: int, person: int) -> None:
        draft = self._draft(interaction, key)
        who, _ = draft.people[person]
        draft.links[who] = chosen_member(interaction)
        draft.by_hand.add(who)
        await self.show_draft(interaction, key)

    @ids.sheet_unlink.handler
    async def unlink(self, interaction: Interaction, key: int, person: int) -> None:
        draft = self._draft(interaction, key)
        draft.links.pop(draft.people[person][0], None)
        await self.show_draft(interaction, key)

    @ids.sheet_import.handler
    async def write(self, interaction: Interaction, key: int) -> None:
        guild_id, draft = require_manager(interaction), self._draft(interaction, key)
        will_edit(interaction)
        with _at_work.hold():
            verdicts, left_out = await self._sheets.write(guild_id, draft)
        first, *lines = tally_lines(verdicts)
        if left_out:
            lines.append(f"- {left_out:,} left out, as I have no member to record them for")
        if faults := len(draft.sheet.faults):
            lines.append(f"- {faults:,} that I could not read")
        await show(
            interaction,
            Screen(text="\n".join([f"✅ {first}", *lines]), buttons=[open_board("all")]),
        )
        await self._lookup.check_members(guild_id, [player.id for player in draft.links.values()])


def _which_order(key: int, written: str) -> Screen:
    found = dates.readings(written)
    buttons = [
        ids.sheet_order(key, int(order == dates.DAY_FIRST)).button(f"{day.day} {day:%B}")
        for order, day in found.items()
    ]
    text = (
        f"### Which day is {escape(written)}?\nI will read the file's other dates in the same way."
    )
    return Screen(text=text, buttons=[*buttons, ids.server().button("Cancel")])

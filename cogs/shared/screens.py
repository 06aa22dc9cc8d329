"""A message laid out for a phone, in Discord's Components V2."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import discord

from bot.app.mentions import with_mentions
from bot.core.text import escape
from cogs.shared.actions import MORE_MENU, Button, Style, Target
from cogs.shared.interactions import Attachment, Item


@dataclass(frozen=True, kw_only=True)
class Screen:
    """Its parts, from top to bottom. Discord allows 40 components and 4,000 characters in all."""

    text: str  # Its first line answers what was asked.
    picture: Attachment | None = None
    download: Attachment | None = None  # A file to save, such as an export.
    panel: Sequence[str | Sequence[Item]] = ()  # Rows of tiles or choices, and their captions.
    buttons: Sequence[Button] = ()  # One row, with the likely next step first. Three fit a phone.
    more: Sequence[Button] = ()  # Rare actions, which are shown as the options of one menu.
    small_print: str = ""

    @property
    def upload_size(self) -> int:
        return sum(len(file.data) for file in (self.picture, self.download) if file)

    def arguments(self, *, editing: bool) -> dict[str, Any]:
        view = discord.ui.LayoutView(timeout=None)
        view.add_item(_text(self.text))
        if picture := self.picture:
            shown = discord.MediaGalleryItem(
                f"attachment://{picture.name}", description=picture.description
            )
            view.add_item(discord.ui.MediaGallery(shown))
        if self.download:
            view.add_item(discord.ui.File(f"attachment://{self.download.name}"))
        for part in (*self.panel, self._buttons(), self._menu()):
            if isinstance(part, str):
                view.add_item(_text(part))
            elif part:
                view.add_item(discord.ui.ActionRow(*part))
        if self.small_print:
            view.add_item(_text(f"-# {self.small_print}"))
        # Presses reach their actions by id, so this view need not listen for them. If it did,
        # discord.py would keep it in memory.
        view.stop()
        files = [file.as_file() for file in (self.picture, self.download) if file]
        if editing:  # A message that had text or embeds must lose them as it takes on this layout.
            return {"view": view, "content": None, "embeds": [], "attachments": files}
        return {"view": view, "files": files}

    def _buttons(self) -> Sequence[Button]:
        for index, button in enumerate(self.buttons):
            if button.style is not Style.danger:
                button.style = Style.secondary if index else Style.primary
        return self.buttons

    def _menu(self) -> list[Item]:
        """Each option's value is its button's id, so that picking it is as pressing that."""
        options = [
            discord.SelectOption(label=button.label or "", value=button.custom_id or "")
            for button in self.more
        ]
        prompt = f"More: {', '.join(option.label for option in options[:2])}…"
        menu: Item = discord.ui.Select(options=options, placeholder=prompt, custom_id=MORE_MENU)
        return [menu] if options else []


def refusal(cause: object, again: Target) -> Screen:
    """`again` opens the form for another try."""
    return Screen(text=f"⚠️ {escape(str(cause))}", buttons=[again.button("Try again")])


def _text(text: str) -> Item:
    return discord.ui.TextDisplay(with_mentions(text))

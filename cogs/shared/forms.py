"""Fields of a form, and what a player put in them. `Target.ask` opens the form."""

import re
from collections.abc import Mapping
from typing import Any, cast

import discord

from bot.pastes.text import MAX_CHARACTERS
from cogs.shared.interactions import Interaction, Item

TEXT, PICTURE = "text", "picture"  # The names of fields. Open forms outlive a release.
WORD_LIMIT = 30  # Characters in a field for one word.
_MOST_FIELDS = 5  # Discord's limit for a form.
# As much as a field holds, ending between words if it can: "crane,slate," of "crane,slate,moist".
_FIELDFUL = re.compile(rf".{{1,{MAX_CHARACTERS}}}(?:\Z|(?<=\W))|.{{{MAX_CHARACTERS}}}", re.DOTALL)


def text_field(
    label: str,
    default: str = "",
    *,
    name: str = TEXT,
    example: str | None = None,
    most: int = MAX_CHARACTERS,
    lines: bool = False,
    required: bool = True,
) -> Item:
    field: Item = discord.ui.TextInput(
        custom_id=name,
        default=default[:most] or None,
        placeholder=example,
        max_length=most,
        style=discord.TextStyle.paragraph if lines else discord.TextStyle.short,
        required=required,
    )
    return discord.ui.Label(text=label, component=field)


def long_text_fields(label: str, text: str, *, name: str) -> list[Item]:
    """As many fields as `text` fills: an option holds 6,000 characters, and a field only 4,000."""
    return [
        text_field(
            f"{label}, continued" if number else label,
            part,
            name=f"{name}{number or ''}",
            required=False,
        )
        for number, part in enumerate(_FIELDFUL.findall(text))
    ]


def word_field(label: str, default: str = "") -> Item:
    return text_field(label, default, most=WORD_LIMIT)


def picture_field(label: str, *, required: bool = False) -> Item:
    """For any file."""
    field: Item = discord.ui.FileUpload(
        custom_id=PICTURE, required=required, min_values=int(required)
    )
    return discord.ui.Label(text=label, component=field)


def menu_field(label: str, name: str, labels: Mapping[str, str], current: str) -> Item:
    """`labels` maps each value to what is shown for it."""
    options = [
        discord.SelectOption(label=shown, value=value, default=value == current)
        for value, shown in labels.items()
    ]
    return discord.ui.Label(
        text=label, component=discord.ui.Select(custom_id=name, options=options)
    )


def channel_field(label: str, name: str, current: object) -> Item:
    """For one text channel."""
    field: Item = discord.ui.ChannelSelect(
        custom_id=name,
        channel_types=[discord.ChannelType.text, discord.ChannelType.news],
        default_values=[current] if isinstance(current, discord.TextChannel) else [],
        required=True,
    )
    return discord.ui.Label(text=label, component=field)


def _field(interaction: Interaction, name: str) -> dict[str, Any]:
    labels = cast("dict[str, Any]", interaction.data)["components"]
    fields = (label["component"] for label in labels)
    return next((field for field in fields if field["custom_id"] == name), {})


def typed(interaction: Interaction, name: str = TEXT) -> str:
    """Or, in a menu, what was chosen."""
    field = _field(interaction, name)
    return str(field.get("value") or "".join(field.get("values") or ()))


def long_text(interaction: Interaction, name: str) -> str:
    """What is in the fields that `long_text_fields` made."""
    parts = (typed(interaction, f"{name}{number or ''}") for number in range(_MOST_FIELDS))
    return " ".join(parts).strip()


def uploaded(interaction: Interaction) -> discord.Attachment | None:
    for attachment_id in _field(interaction, PICTURE).get("values") or ():
        attachments = cast("dict[str, Any]", interaction.data)["resolved"]["attachments"]
        # discord.py does this itself only for a form that it has kept in memory.
        return discord.Attachment(data=attachments[attachment_id], state=interaction._state)
    return None

"""Play a round, and read its board as a player would."""

import re

from simcord.components import walk_components

from tests.cogs import world as any_message
from tests.cogs.world import answer

_COLOURS = {"G": "green", "Y": "yellow", "B": "grey"}


async def guess(world, player, word):
    """Use /guess. Returns its answer, or for a shared round the board that follows that."""
    reply = await world.slash(player, "guess", word=word)
    return world.public()[-1] if reply.content.startswith("-# You played") else reply


async def set_word(world, player, word, **options):
    form = await player.slash(world.channel, "play", mode="challenge", **options)
    if not form.modal:  # Their open challenges are shown first.
        form = await player.click(answer(form), label="Set a word")
    fields = {"text": word} | ({"list": options["list"]} if "list" in options else {})
    await player.submit_modal(form, fields)
    return world.seen_by(player)[-1]


def described(message):
    """What a screen reader says of its picture, or "" if it has none."""
    pictures = (
        item for part in walk_components(message.components) for item in part.get("items", ())
    )
    return " ".join(picture["description"] for picture in pictures)


def spoken(word, reply):
    """A row as a picture's description has it."""
    return f"{word.upper()}: {' '.join(_COLOURS[mark] for mark in reply)}."


def words_on(message):
    """Of a board's rows, in its picture and in its text. So a row shown twice is listed twice."""
    # "CRANE: grey green ..."
    return re.findall(r"(\w+): ", described(message).lower()) + any_message.words_on(message)

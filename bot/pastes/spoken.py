"""Find the one word in a message that replies to a board or mentions the bot."""

import re
from collections.abc import Collection
from typing import NamedTuple

from bot.pastes.text import plain
from bot.solver.text import is_letter

_MENTION = re.compile(r"<@[!&]?(\d{1,20})>")  # <@123> or <@!123> for a user, <@&123> for a role.
_AS_COMMAND = re.compile(r"/?guess:?\s+(?:word:\s*)?(?=\S)", re.IGNORECASE)  # "/guess word: "
_WRAPPING = " \n\t*_`|\"'“”‘’.,:"


class Spoken(NamedTuple):
    word: str
    mentions_bot: bool
    is_spoiler: bool  # As in "||crane||".
    is_tentative: bool  # A spoiler, or such as "crane?": it may be a suggestion to the others.


def lone_word(text: str, bot_ids: Collection[int]) -> Spoken | None:
    """None for anything but one word, apart from the mention, "guess" and some punctuation.

    `bot_ids` are those of the bot's user and of its own role.
    """
    mentioned = {int(found) for found in _MENTION.findall(text)}
    if not mentioned.issubset(bot_ids):
        return None
    bare = plain(_MENTION.sub(" ", text)).strip(_WRAPPING)
    if command := _AS_COMMAND.match(bare):
        bare = bare[command.end() :].strip(_WRAPPING)
    word = bare.rstrip("?!…").strip(_WRAPPING)
    if not word or not all(map(is_letter, word)):
        return None
    is_spoiler = "||" in text
    is_advice = bool(command and not mentioned)  # "guess crane", said to the others.
    return Spoken(word, bool(mentioned), is_spoiler, is_spoiler or is_advice or word != bare)

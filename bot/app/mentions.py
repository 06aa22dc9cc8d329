"""Make the commands that a message names tappable.

Text is written with plain names, such as /stats or `/stats`. On its way out each becomes a mention,
</stats:123>, for which Discord needs the id that it gave the command when it took the list.
"""

import re
from collections.abc import Iterable

from discord import AppCommandType, app_commands

# "/stats" or "`/stats`", but no part of an address, and no command with options: "/play mode:solo".
_COMMAND = re.compile(r"(?<![\w/<>:.`\\])(?P<tick>`?)/(?P<name>[a-z]+)(?P=tick)(?![\w/`]| \w+:\S)")

_mentions: dict[str, str] = {}  # By the command's name. A process runs one application.


def learn(commands: Iterable[app_commands.AppCommand]) -> None:
    _mentions.clear()
    _mentions.update(
        (it.name, it.mention) for it in commands if it.type is AppCommandType.chat_input
    )


def with_mentions(text: str) -> str:
    return _COMMAND.sub(lambda found: _mentions.get(found["name"], found[0]), text)

"""Logging that never shows a token."""

import logging
import re

# Interaction and webhook tokens are part of the address, which discord.py logs when debugging.
_IN_ADDRESS = re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.-]+")


class Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        line = _IN_ADDRESS.sub(r"\1[hidden]", super().format(record))
        return line.replace(self._token, "[hidden]") if self._token else line


def set_up(level: str, token: str = "") -> None:
    """Libraries stay at INFO or above: below it they log queries and messages, secrets and all."""
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(token))
    logging.basicConfig(level="INFO" if level == "DEBUG" else level, handlers=[handler], force=True)
    for package in ("bot", "cogs"):
        logging.getLogger(package).setLevel(level)
    # discord.py warns that voice is not installed, which is of no concern here.
    logging.getLogger("discord.client").addFilter(
        lambda record: "voice will NOT" not in str(record.msg)
    )

"""What the players were told, to be compared with the database afterwards."""

import re
import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field

from cogs.shared.actions import MORE_MENU

# In the first of these servers players delete their data and scores. The second kicks the bot.
FICKLE, KICKED = 1003, 1004
# In a board's picture, "CRANE: grey green ..."; or in its text, "Ann: CRANE, MOIST" or "**CRANE**".
_WORD = re.compile(
    r"\b[A-Z]{5}(?=: gre|: yel)|(?<=  \*\*)[A-Z]{5}|(?<=\d: )[A-Z]{5}(?:, [A-Z]{5})*"
)


@dataclass
class Life:
    """Of one process."""

    ending: str
    ended: float = 0
    exit_code: int | None = None
    log: str = ""
    memory: list[float] = field(default_factory=list)
    peak: float = 0


def controls(message):
    """Each option of the menu of rare actions counts as one, with that menu as its `more`."""
    rows = message["components"] if message else ()
    found = [c for row in rows for c in row.get("components", ()) if not c.get("disabled")]
    return [c for c in found if c["custom_id"] != MORE_MENU] + [
        {"custom_id": option["value"], "more": menu}
        for menu in found
        if menu["custom_id"] == MORE_MENU
        for option in menu["options"]
    ]


def action_of(custom_id):
    return re.split("[:#]", custom_id)[1]


def round_of(message, *actions):
    """The id of the round, if the message has one of those buttons."""
    for control in controls(message):
        if action_of(control["custom_id"]) in actions:
            return int(control["custom_id"].split(":")[2])
    return None


class Record:
    def __init__(self, discord, database, words):
        self.discord, self.database, self.lives = discord, database, []
        self.moves = set()  # The round and word of each row that a board has shown.
        self.ended = set()  # Rounds that have been shown as over.
        self._words, self.sent_words = words, []
        self.wrong_guesses, self.by_chat = {}, {}  # By word: its exchange, or the way it was said.
        self.screenshots = []  # Each one's key in `inputs.pictures`, and its exchange.
        self.pressed = Counter()  # By action.
        self.shares = []  # The seat, source, puzzle and guesses, and its exchange or message.
        self.done = Counter()  # Things that the checks cannot see in the exchanges.
        discord.api.on_shown = self._note_board

    def _note_board(self, message):
        round_id = round_of(message, "round-guess", "round-review")
        if round_id and int(message.get("guild_id", 0)) not in (FICKLE, KICKED):
            words = " ".join(_WORD.findall(str(message["components"]))).replace(",", "").split()
            self.moves.update((round_id, word.lower()) for word in words)
            if round_of(message, "round-review"):
                self.ended.add(round_id)

    def new_word(self):
        """A wrong guess that nobody has sent yet, so that it can be found again."""
        self.sent_words.append(self._words.pop())
        return self.sent_words[-1]

    def rows_of(self, guild_id):
        tables = self.sql(
            """SELECT tables.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS c
            WHERE tables.type = 'table' AND c.name = 'guild_id'"""
        )
        count = "SELECT count(*) FROM {} WHERE guild_id = ?"
        return sum(self.sql(count.format(table), guild_id)[0][0] for (table,) in tables)

    def sql(self, query, *values):
        with closing(sqlite3.connect(self.database)) as connection:
            return connection.execute(query, values).fetchall()

    @property
    def log(self):
        return "".join(life.log for life in self.lives)

    def noted(self, kind):
        return re.findall(rf"^soak {kind}: (.*)$", self.log, re.MULTILINE)

"""Inputs shared by tests and benchmarks. Those in fixtures/ are model-written."""

import itertools
import json
import string
from pathlib import Path

from bot.core.player import Caller, Player

FIXTURES = Path(__file__).with_name("fixtures")
MASTERMIND = ["".join(pegs) for pegs in itertools.product("abcdef", repeat=4)]
GUESS_THE_WORD = (
    "ycbfps peayuf yiejjw rcbbps trlccr jxwhkz ldzccp nqsjoa qrjasy pcldos acrtag buyeia"
)
_RENAMED = {"results.game": "number", "results.guesses": "spent", "skills.game": "number"}
# Allowed guesses that are never a hosted secret.
MISSES = ["aahed", "qajaq", "xylyl", "zoppo", "vozhd", "immix", "cwtch", "phpht", "grrrl", "susus"]


def reference(name):
    lines = (FIXTURES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def emoji(reply):
    return reply.translate(str.maketrans("GYB", "🟩🟨⬛"))


def share(puzzle, guesses):
    rows = ["BYBBB"] * 6 if guesses is None else ["BYBBB"] * (guesses - 1) + ["GGGGG"]
    return f"Wordle {puzzle:,} {guesses or 'X'}/6\n\n" + emoji("\n".join(rows))


def random_words(random, count, length):
    return ["".join(random.choices(string.ascii_lowercase, k=length)) for _ in range(count)]


def person(user_id, guild_id=1, channel_id=10):
    return Caller(Player(user_id, f"player {user_id}"), guild_id, channel_id)


def renamed(table, column):
    """What a column of a released format is called now."""
    return _RENAMED.get(f"{table}.{column}", column)

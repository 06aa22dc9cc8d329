"""Text that several features write: names, tiles, games and advice, safe for Discord."""

import re
import unicodedata

from bot.core.game import WORDLE, Game, variant_of
from bot.solver import Advice
from bot.solver.rules import Colours, Reply, Row, Rules
from bot.solver.text import Capitals, count, upper
from bot.solver.words import OWN

MOST_EMOJI = 190  # Clients are reported to draw 199, and the rest as plain characters.
MOST_IN_A_NAME = 4  # So that names, which users choose, leave room for the tiles.

# The blocks of Unicode that hold emoji, such as ⬛, ✅ and 🟩. They hold other symbols too, and
# one emoji may be made of several characters, so a count is never too low.
_ANY_EMOJI = re.compile(
    "[\xa9\xae\u203c\u2049\u20e3\u2122\u2139\u2194-\u2bff\u3030\u303d\u3297\u3299"
    "\U0001f000-\U0001faff]"
)

_EMOJI = {
    False: str.maketrans("GYB?", "🟩🟨⬛❔"),
    True: str.maketrans("GYB?", "🟧🟦⬛❔"),
}
_LIST_TITLES = {"nyt": "New York Times words", "classic": "Classic words", "all": "All words"}
_BREAK = "\u200b"  # A zero-width space.
# Where a break spoils a mention, an emoji, an address with a scheme, and one without: Discord links
# its own hosts, such as discord.gg and discordapp.com, and any host with a path could join them.
_LIVE = re.compile(r"@|:(?=\S)|discord\w{0,12}(?=\.)|(?=\.[a-z]{2,24}/)", re.IGNORECASE)
_NAME_LENGTH = 32

_ODDS_KNOWN_UP_TO = 1000  # Candidates. In wider positions the chance of a win is a rough guess.


# Keep a message within the number of emoji that Discord's clients draw.


def count_emoji(text: str) -> int:
    return len(_ANY_EMOJI.findall(text))


def with_few_emoji(name: str) -> str:
    """A name with all its letters, but only its first few emoji."""
    found = list(_ANY_EMOJI.finditer(name))
    if len(found) <= MOST_IN_A_NAME:
        return name
    cut = found[MOST_IN_A_NAME].start()
    return (name[:cut] + _ANY_EMOJI.sub("", name[cut:])).strip()


# Small pieces that every message uses.


def escape(text: str) -> str:
    """Text that Discord shows as it is, within a line: no markup, mention or link."""
    escaped = re.sub(r"[\\*_~|`<\[\]]", r"\\\g<0>", text)
    return _LIVE.sub(rf"\g<0>{_BREAK}", escaped)


def plain_name(raw: str) -> str:
    """A player's name, on one line and without marks that turn the rest of it around."""
    kept = (c for c in raw if c == "\u200d" or unicodedata.category(c) not in ("Cc", "Cf"))
    return with_few_emoji(" ".join("".join(kept).split())[:_NAME_LENGTH])


def name(raw: str, user_id: int = 0) -> str:
    """The same for a message, in which it must not become markup."""
    shown = escape(plain_name(raw)).replace("/", f"/{_BREAK}")  # Nor a command's mention.
    return shown or (f"Player {user_id % 10_000:04}" if user_id else "someone")


def tiles(colours: Colours, high_contrast: bool = False) -> str:
    return colours.translate(_EMOJI[high_contrast])


def reply_text(rules: Rules, reply: Reply, high_contrast: bool = False) -> str:
    """Tiles, or each number with a tile of the colour that it counts: 1🟩 2🟨."""
    if not rules.has_tiles:
        reply = " ".join(f"{number}{colour}" for colour, number in rules.counts(reply).items())
    return tiles(reply, high_contrast)


def row_line(
    rules: Rules, row: Row, high_contrast: bool = False, capitals: Capitals = upper
) -> str:
    return f"{reply_text(rules, row.reply, high_contrast)}  **{capitals(row.guess)}**"


def describe(game: Game, strategy: str = "best") -> str:
    size = count(len(game.words.secrets), "word")
    own = f"{escape(game.list_name)}, {size}" if game.list_name else f"Your list of {size}"
    parts = [
        "" if (variant := variant_of(game)) == WORDLE else variant.name,
        own if game.word_list == OWN else _LIST_TITLES[game.word_list],
        "hard mode" if game.hard else "",
        f"{strategy} strategy" if strategy != "best" else "",
    ]
    return " · ".join(filter(None, parts))


def percent(chance: float) -> str:
    """Never 0% or 100% unless it is so."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 - 1e-9 else f"{chance:.0%}"


# Advice as text.


def advice_headline(advice: Advice) -> str:
    if advice.remaining == 1:
        return "The only word left."
    return f"**{count(advice.remaining, 'word')}** left · about {advice.expected:.1f} guesses to go"


def advice_details(advice: Advice, capitals: Capitals = upper) -> list[str]:
    lines = []
    if advice.remaining > 1:
        word = capitals(advice.guess or "")
        chance = f"Chance that it is {word}: {percent(advice.chance)}."
        lines.append(chance if advice.chance else f"{word} is there to narrow them down.")
    # Absurdle's host leaves a word no chance, and then it is not worth a try.
    tries = [(word, chance) for word, chance in advice.alternatives if chance]
    if tries:
        others = (f"{capitals(word)}\u00a0{percent(chance)}" for word, chance in tries)
        lines.append(f"**Or try:** {' · '.join(others)}")
    if len(advice.candidates) > len(tries) + 1:
        lines.append(f"**Could be:** {', '.join(map(capitals, advice.candidates))}")
    return lines + advice_risk(advice)


def advice_risk(advice: Advice) -> list[str]:
    if advice.win_chance >= 1 - 1e-9 or advice.remaining > _ODDS_KNOWN_UP_TO:
        return []
    return [f"No sure win from here: this wins in time {percent(advice.win_chance)} of the time."]


def advice_notices(advice: Advice, rows: int, limit: int) -> list[str]:
    lines = []
    if advice.widened:
        lines.append(
            "None of the usual answers fits, so I widened the search to all allowed words."
        )
    if rows >= limit:
        lines.append(f"All {'six' if limit == 6 else limit} rows are used up; this would be next.")
    return lines

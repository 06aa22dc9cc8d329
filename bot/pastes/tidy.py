"""Before a paste is split into tokens: drop what is never part of a row, close up what is."""

import re

from bot.pastes.other_games import without_other_games
from bot.pastes.text import COLOUR_NAMES, ROUND_TILES, SQUARE_TILES, TILES, check_tiles, clean
from bot.solver import Rules, WordList

# What `tidy` leaves in place of a score and of a lead-in. No paste holds them by then.
SCORE, LEAD_IN = "\x01", "\x02"

# A share's heading: "wordle 1,412 3/6*" or "winnow daily 4/6".
_HEADING = re.compile(
    r"\b(?:[^\W\d]{1,12}dle|winnow(?: daily)?)\b[^\w\n]{0,4}"
    r"(?:\d[\d ,.'’-]{0,11}[^\w\n]{0,4})?(?:[\dx]|10)/(?:6|10)\b\*?",
    re.IGNORECASE,
)
OTHER_GAMES = "dordle|quordle|octordle|absurdle"
# Their shares give the result as 4&6/7, as 5/∞, or as a keycap or a clock for each board.
_OTHER_HEADING = re.compile(
    rf"""\b(?:(?:daily|free|practice|weekly|sequence|rescue|winnow)[ ]){{0,3}} (?:{OTHER_GAMES})\b
    (?:[ ]\#?\d{{1,4}}(?![\w/&.]))?
    (?P<result> \W{{1,3}}[\dx]{{1,2}}(?:&[\dx])?/(?:\d\d?|∞)\*?
        | (?:\s{{0,4}}(?:\d\.[ ]|[🟥🔟🕚🕛🕐])){{4,8}} )?""",
    re.VERBOSE,
)
# "board 2:" or "score: 63". In "board 1,2" it is a guess with its counts.
_BOARD_LABEL = re.compile(r"\bboard:? ?[1-8]\b(?![ ,]{1,2}[012]\b):?|\bscore: ?\d{2,3}\b")
_ANY_SCORE = re.compile(r"(?<![\w/])(?:\d\d?|x)/\d\d?(?![\w/])\*?")  # "3/6" or "x/6*"
# Words after which a guess is expected, even in a sentence.
_LEAD_INS = re.compile(
    r"""\b(?: (?:guess|word|opener|first|second|third|next|last) [ ](?:was|is)
        | (?:guesses|words) [ ](?:were|are) | (?:started|opened|went) [ ]with
        | played | guessed | typed | used | then | and | i[ ]tried
        | (?:first|second|third|next|last) (?:[ ](?:guess|word))?: ) (?!\w)""",
    re.VERBOSE,
)
_TILE = f"[{''.join(TILES)}]"
# The same, but only where tiles follow: "crane got 🟨…", "first crane 🟨…".
_LINKS = re.compile(
    rf"(?<=\w\w\w )(?:got|gave|gives|was|is)(?=[ :]{{0,3}}{_TILE})"
    rf"|\b(?:first|second|third|next|last)(?= \w{{3,10}}\W{{1,3}}{_TILE})"
)
_CONTRACTION = re.compile(r"\b\w{1,20}['’](?:[stdm]|ll|re|ve)\b")  # "it's" or "we've"
# The mark in "today: crane" or "phew. crane". After a typed colour, a stop is a grey tile.
_PHRASE_END = re.compile(r"(?<=[^\W\d_]{3}):|(?<=[^\W\d_gybxwn])\.(?= )")
_CODE_FENCE = re.compile(r"```([a-z]{1,12})(?=\n)")  # "```text", which opens a code block.
_NOISE = re.compile(
    r"""\b(?:skill|luck)[ ]\d{1,3}/99                     # WordleBot's marks
    | (?<!\S) (?: :[a-z_]{2,32}: | @\w{2,32} | /assist ) (?!\S)
    | (?<![\w.-]) [a-z.-]{1,30}\.(?:com|io|org)\b (?:/[\w/\#-]{0,40})?   # A link with no https://
    | \b(?:grid|guesses): | \(assumed\)                   # Copied from the bot
    | \b\d[\d,]{0,6}[ ]words (?:[ ]left\b|(?=\)))
    | ^[ |:]{0,4}-{3,}[ :]{0,3}\|[-|: ]*$                 # The rule under a table's heading
    """,
    re.MULTILINE | re.VERBOSE,
)
# Keyboards turn -- into a dash, and Discord offers letters as emoji.
_TYPED_AS = str.maketrans(
    {"—": "--", "–": "-", "\u20e3": ". ", SCORE: " ", LEAD_IN: " "}
    | {chr(0x1F1E6 + n): chr(97 + n) for n in range(26)}
)
_LABEL = r"(?:guess|row|round|try|turn|word|attempt|line)[ ]?\#?"
_COLOURED_ROW_NUMBER = rf"{_LABEL}\d\d?(?:[.):]|(?=[ ]\D))|[(\[]?\d\d?[.):\]](?![\d.])|\#\d\d?\b"
# Where replies are numbers too, "guess 1" and "(2)" may be rows, so fewer forms are numbering.
_BEFORE_ONE_ROW = r"(?=[ -]{1,3}\w{3,10}\W{1,3}\d[\d ,/)]*$)"
_NUMERIC_ROW_NUMBER = rf"{_LABEL}\d\d?:|\d\d?[.):](?![\d.])|\#\d\d?\b|\d\d?{_BEFORE_ONE_ROW}"

# Mastermind's black or red peg is a green, and its white peg a yellow.
_GREEN = r"(?:(?:g|greens?|b|blacks?|reds?|bulls?)\b|[🟩🟧⚫🔴])"
_YELLOW = r"(?:(?:y|yellows?|w|whites?|cows?)\b|[🟨🟦⚪])"
_NUMBER = r"(\d\d?) ?"
_PEGS = r"(?: pegs?\b)?"
_AND = r"[ ,/&+]{0,3}(?:and )?"
_NO_MORE_TILES = r"(?![🟩🟧🟨🟦⬛⬜⚫🔴⚪])"
# In "crane 1,2 green 0,1", GREEN is a guess: the number after it counts no other colour.
_NO_GUESS = rf"(?![a-z]{{3,7}}[ :]{{1,2}}\d\d?\b(?![.):] | ?(?:{_GREEN}|{_YELLOW})))"
_GREENS, _YELLOWS = (
    f"{_NUMBER}{_NO_GUESS}{colour}{_NO_MORE_TILES}{_PEGS}" for colour in (_GREEN, _YELLOW)
)
# "2 green and 1 yellow", "1y 2g", "⚫⚪⚪" or "no pegs".
_COUNTED = re.compile(
    rf"\b(?:{_GREENS}(?:{_AND}{_YELLOWS})?|{_YELLOWS}(?:{_AND}{_GREENS})?)"
    r"|[⚫🔴⚪](?: ?[⚫🔴⚪]){0,9}"
    r"|\bno pegs\b"
)


def tidy(text: str, words: WordList, rules: Rules) -> str:
    text = without_other_games(words.lower(clean(text))).translate(_TYPED_AS)
    text = _CODE_FENCE.sub(lambda fence: fence[1] if fence[1] in words else "", text)
    text = re.sub(r"(?<=[^\W\d])\*\*(?=[^\W\d])", "", text)  # Single letters in bold.
    text = _NOISE.sub(" ", _HEADING.sub(f"\n{SCORE}\n", text))
    text = _CONTRACTION.sub("it", text)  # A short word, so that "I'm stuck" stays a sentence.
    if "wordle" not in words:
        text = re.sub(r"\bwordle\b(?: #?\d[\d,.]{2,6}\b)?", LEAD_IN, text)
    if not rules.has_tiles:
        text = _close_up(_unnumbered(text, _NUMERIC_ROW_NUMBER), r"[^\W\d_]", words.length)
        return mark_lead_ins(plain_counts(text, rules, words.length), words)
    text = _OTHER_HEADING.sub(lambda found: _heading(found, words), _BOARD_LABEL.sub(" ", text))
    text = _ANY_SCORE.sub(SCORE, text)
    check_tiles(text)
    if any(tile in text for tile in SQUARE_TILES):  # Then a lone heart is only a heart.
        text = re.sub(rf"(?<!\S)[{ROUND_TILES}](?= ?[^\W\d]|\s*\Z)", " ", text)
    text = _spelt_colours(_unnumbered(text, _COLOURED_ROW_NUMBER), words.length)
    # Dashes beside a whole reply, as in "- - gybbb", stand for solved boards and not for greys.
    whole = rf"\b[gybxwn012]{{{words.length}}}\b"
    text = re.sub(rf"(?:(?<!\S)- ){{0,7}}({whole})(?: -(?!\S)){{0,7}}", r"\1", text)
    for single in (r"[^\W\d_]", r"[gybxwn._-]", "[012]"):
        text = _close_up(text, single, words.length)
    return _PHRASE_END.sub(LEAD_IN, _LINKS.sub(LEAD_IN, mark_lead_ins(text, words)))


def _heading(found: re.Match[str], words: WordList) -> str:
    """A game's name with no result is only talk, as in "my quordle: slate …"."""
    if found["result"]:
        return f"\n{SCORE}\n"
    return found[0] if found[0] in words else LEAD_IN


def mark_lead_ins(text: str, words: WordList) -> str:
    """One that is also a word of the list, as THEN may be, is left to be a guess."""
    return _LEAD_INS.sub(lambda found: found[0] if found[0] in words else LEAD_IN, text)


def _unnumbered(text: str, row_number: str) -> str:
    """Drop row numbers: those that open a line, and those that count on from one."""
    expected: int | None = None

    def drop(found: re.Match[str]) -> str:
        nonlocal expected
        number = int("".join(filter(str.isdecimal, found[0])))
        if found["opening"] is None and number != expected:
            return found[0]
        expected = number + 1
        return " "

    pattern = (  # The "2." of "2. crane", at the start of a line or after a space.
        rf"(?m)(?:(?P<opening>^[ \t*>`|_-]{{0,8}})|(?<=[\s*]))(?:{row_number})(?=[ \t]{{0,8}}\S)"
    )
    return re.sub(pattern, drop, text)


def _spelt_colours(text: str, length: int) -> str:
    """Turn "all grey" and "yellow yellow grey grey grey" into tiles. GREEN alone is a guess."""
    name = rf"\b(?:{'|'.join(COLOUR_NAMES)})\b"
    text = re.sub(rf"\ball ({name})", lambda found: COLOUR_NAMES[found[1]] * length, text)
    row = rf"{name}(?:[ ,/-]{{1,3}}{name}){{{length - 1}}}(?![ ,/-]{{1,3}}{name})"
    return re.sub(
        row, lambda found: "".join(COLOUR_NAMES[n] for n in re.findall(name, found[0])), text
    )


def _close_up(text: str, single: str, length: int) -> str:
    """Join evenly spaced singles, as in "c-r-a-n-e" or "1 1 0 0 0", if they make whole rows."""

    def join(run: re.Match[str]) -> str:
        singles = run[0][:: len(run[1]) + 1]
        # In y-y-- the marks are grey tiles, not separators.
        marks_are_tiles = run[1] in "-." and set(singles) <= set("gy-._012")
        if len(singles) % length or marks_are_tiles:
            return run[0]
        return " ".join(singles[at : at + length] for at in range(0, len(singles), length))

    gap = r"([-.]|[ ,/|\t\]\[]{1,3})"
    return re.sub(rf"(?<![\w.-]){single}{gap}{single}(?:\1{single})+(?![\w-]|\.[\w.-])", join, text)


# Replies that are numbers, as people write them: "2y 1g", "1 black 1 white", "⚫⚪", "2/5".


def plain_counts(text: str, rules: Rules, length: int) -> str:
    """Write each such reply as the rules do, like "1,2" or "2"."""

    def written(found: re.Match[str]) -> str:
        if any(found.groups()):
            greens, yellows = found[1] or found[4] or 0, found[2] or found[3] or 0
        else:
            greens, yellows = sum(map(found[0].count, "⚫🔴")), found[0].count("⚪")
        # A yellow where the rules count none is kept, so that the row is refused, not misread.
        both = "Y" in rules.counted or int(yellows)
        return f" {greens},{yellows} " if both else f" {greens} "

    text = re.sub(r"(\d[gybw])(\d\d?[gybw])\b", r"\1 \2", text)  # "2g1y" becomes "2g 1y".
    # "greens: 2" becomes "2 greens".
    text = re.sub(r"\b(greens|yellows|blacks|whites)[:= ]{1,2}(\d\d?)\b", r"\2 \1", text)
    text = _COUNTED.sub(written, text)
    # "2/5" and "2 out of 5" become "2".
    return re.sub(rf"(?<=[1-9])/{length}\b|(?<=\d) (?:out )?of {length}\b", " ", text)

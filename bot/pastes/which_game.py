"""What a paste itself says of its game: by a heading, or by a layout that one board cannot have."""

import re

from bot.pastes.layouts import best_layout, side_by_side
from bot.pastes.replies import PastedReplies, is_win, whole_replies
from bot.pastes.rows import read_words, words_named
from bot.pastes.text import clean
from bot.pastes.tidy import OTHER_GAMES
from bot.pastes.tokens import tokenise
from bot.solver import WordList
from bot.solver.rules import BOARDS, MAX_ROWS, WORDLE

_RELATIVE = re.compile(rf"\b(?:{OTHER_GAMES})\b")  # "daily quordle 78"
_WORDLE = re.compile(r"\bwordle #?\d|(?<![\w/&])[1-6x]/6(?![\w/])")  # "wordle 1,412", or "3/6"


def game_named(text: str, words: WordList) -> str | None:
    """Such as "quordle". A name that is also a word of the list may be a guess, and is none."""
    text = clean(text).lower()
    if _WORDLE.search(text):
        return "wordle"
    return next((name for name in _RELATIVE.findall(text) if name not in words), None)


def boards_shown(text: str, guesses: str, words: WordList) -> list[int]:
    """The numbers of boards that the layout may be of. That is [1] whenever one board can be."""
    lines = whole_replies(tokenise(text, words, WORDLE), words.length, WORDLE, boards=1)
    rearranged = side_by_side(lines)  # The same lines, unless the boards come one after another.
    pasted = PastedReplies.of(rearranged)
    if not pasted.replies:
        return [1]
    if rearranged is lines and _could_be_one_board(pasted, len(words_named(lines, [], words))):
        return [1]
    named = words_named(rearranged, read_words(guesses, words), words)
    layouts = {
        boards: layout
        for boards in BOARDS[1:]
        if (layout := best_layout(pasted, boards, (), named, words))
    }
    # Prefer those with a row for each word, and then those that the paste's own gaps mark out.
    fitting = [n for n, layout in layouts.items() if len(layout.rows) == len(named)] or [*layouts]
    return [n for n in fitting if layouts[n].is_shown_by(pasted)] or fitting or [1]


def _could_be_one_board(pasted: PastedReplies, pasted_words: int) -> bool:
    """A slash option turns line ends into spaces, so replies on one line may well be rows."""
    replies, runs = pasted.replies, pasted.runs
    if pasted_words == len(replies) or max(map(len, runs)) <= 1:
        return True
    goes_on_after_a_win = any(map(is_win, replies[:-1]))
    if len(runs) > 1 or goes_on_after_a_win or len(replies) > MAX_ROWS:
        return False
    # One word and two replies are an opener, then the suggestion. With four it is Quordle's row.
    return not (pasted_words == 1 and len(replies) in BOARDS[2:])

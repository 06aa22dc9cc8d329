"""The readers and awkward fragments, for the fuzz test and the fuzz benchmark."""

from datetime import UTC, datetime

from bot.boards.board import fill_in, from_paste
from bot.pastes.recaps import read_recap
from bot.pastes.rows import read_rows
from bot.pastes.shares import read_shares
from bot.pastes.word_lists import read_word_list
from bot.solver import RULES, Solver

FRAGMENTS = [
    *"🟩🟨⬛🟧🟪 \n\t.,-_:|*`#@\\/[]\"'0129gybxé́ßİ²٣\0\ufe0f",
    *("crane", "green ", "guess 1", "Wordle ", "1,412 ", "3/6", "X/6", "🟩🟩🟩🟩🟩", "⬛🟨⬛⬛⬛"),
    *("1. ", "a ", "1 ", "1g ", ":green_square:", "http://", "<@1>", "\\u00e9", "```", "\\ud800"),
    *("yesterday's results:\n", "4/6: ", " @x", "2 day streak"),
]
_SOLVERS = {rules: Solver(["crane", "green", "slate", "toils"], rules) for rules in RULES}


def _rows(rules):
    solver = _SOLVERS[rules]
    return lambda text: fill_in(solver, from_paste(read_rows(text, "", solver.words, solver.rules)))


READERS = {
    **{f"{rules} rows": _rows(rules) for rules in RULES},
    "shares": lambda text: read_shares(text, datetime(2026, 1, 1, tzinfo=UTC)),
    "recaps": lambda text: read_recap(f"yesterday's results:\n1/6: {text}"),
    "word lists": lambda text: read_word_list(text.encode()).secrets,
}

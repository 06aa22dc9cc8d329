"""Read a paste as rows: each a word, with its reply on every board."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from bot.errors import PasteError
from bot.pastes.chat import BEFORE, Remark, part_chat, possible_guesses
from bot.pastes.layouts import Layout, Solved, best_layout, misfit, side_by_side
from bot.pastes.other_games import other_games_in
from bot.pastes.replies import TOO_MANY_ROWS, PastedReplies, whole_replies
from bot.pastes.text import clean
from bot.pastes.tidy import mark_lead_ins
from bot.pastes.tokens import Kind, Token, tokenise
from bot.solver import Rules, WordList
from bot.solver.rules import BOARDS, MAX_ROWS, Reply
from bot.solver.text import count, is_letter, quote

# Give each reply of a paste the word that stands with it.


class Pair(NamedTuple):
    word: str | None
    reply: str  # The text of its token.


def texts_of(kind: Kind, tokens: list[Token]) -> list[str]:
    return [token.text for token in tokens if token.kind is kind]


def no_reply(word: str, rules: Rules) -> PasteError:
    if rules.has_tiles:
        return PasteError(f"{quote(word)} has no colours. Put a tile for each letter after it.")
    return PasteError(f"{quote(word)} has no result. Put it after it: {word[:10]} {rules.example}")


def pair_lines(lines: list[list[Token]], rules: Rules) -> list[Pair]:
    """A word belongs to a reply on its own line; failing that, to one on the lines around."""
    rows: list[Pair] = []
    loose: list[Token] = []
    for tokens in lines:
        if texts_of(Kind.WORD, tokens) and texts_of(Kind.REPLY, tokens):
            rows += _pair(loose, rules) + _pair(tokens, rules)
            loose = []
        else:
            loose += tokens
    return rows + _pair(loose, rules)


def _pair(tokens: list[Token], rules: Rules) -> list[Pair]:
    words, replies = texts_of(Kind.WORD, tokens), texts_of(Kind.REPLY, tokens)
    if len(words) == len(replies):
        return list(map(Pair, words, replies))
    if not words:
        return [Pair(None, reply) for reply in replies]
    if len(words) > len(replies):
        doubled = [a.text for a, b in itertools.pairwise(tokens) if a.kind is b.kind is Kind.WORD]
        raise no_reply(doubled[0] if tokens[-1].kind is Kind.REPLY else words[-1], rules)
    if tokens[0].kind is Kind.REPLY or tokens[-1].kind is Kind.WORD:
        raise PasteError(
            f"I cannot tell which row {quote(words[0])} belongs to. Give every row its word, "
            "or put each row on a line of its own."
        )
    if not rules.has_tiles:  # A stray number is likelier than a row left without its word.
        raise PasteError(f"That is {count(len(words), 'word')} with {len(replies)} results.")
    rows, waiting = [], []
    for token in tokens:
        if token.kind is Kind.WORD:
            waiting.append(token.text)
        else:
            rows.append(Pair(waiting.pop(0) if waiting else None, token.text))
    if waiting:
        raise no_reply(waiting[0], rules)
    return rows


# Read a paste as rows: make whole replies, share them among the boards, give each row its word.


class PastedRow(NamedTuple):
    word: str | None  # None stands for "the word you suggested".
    replies: tuple[Reply | None, ...]  # One for each board. None if it was solved earlier.


class NoRepliesError(PasteError):
    """The text has no tiles or numbers at all."""


class DoubtfulWordsError(PasteError):
    """Some rows have no word, unless `words` from the chat beside them were meant for them."""

    def __init__(self, rows: list[PastedRow], words: list[str]) -> None:
        asked = ", ".join(map(quote, words[:6]))
        super().__init__(f"I cannot tell if {asked} is what you played, or only a remark.")
        self.rows, self.words = rows, words


def read_words(text: str, words: WordList) -> list[str]:
    """Words given apart from their colours, with any separators, row numbers and lead-ins."""
    runs = itertools.groupby(mark_lead_ins(words.lower(clean(text)), words), is_letter)
    found = ["".join(run) for letters, run in runs if letters]
    return [word for word in found if word != "i" and not (word.isdigit() and len(word) < 3)]


def read_rows(
    text: str,
    guesses: str,
    words: WordList,
    rules: Rules,
    boards: int = 1,
    solved: Sequence[Solved] = (),
) -> list[PastedRow]:
    """The rows of `text`. Words missing from it are taken in order from `guesses`.

    Rows that carry on from earlier ones may leave out the boards of any one set in `solved`.
    """
    given = read_words(guesses, words)
    lines = whole_replies(tokenise(text, words, rules, boards), words.length, rules, boards)
    lines = side_by_side(lines) if boards > 1 else lines
    pasted = PastedReplies.of(lines)
    if not pasted.replies:
        for other, _ in other_games_in(clean(text)):
            raise PasteError(
                f"This is not a Wordle grid. It is from {other}, which has no words to guess."
            )
        lone = [word for line in lines for word in texts_of(Kind.WORD, line)] + given
        if lone and (lone[0] in words or sum(map(len, lines)) <= 1):
            raise NoRepliesError(no_reply(lone[0], rules))
        example = "🟨⬛⬛🟩⬛, or crane YBBGB" if rules.has_tiles else f"crane {rules.example}"
        raise NoRepliesError(f"I found no rows in that. A row looks like {example}.")
    if rules.coloured and not given:
        _check_width(pasted.replies_to_a_word, boards)
    named = words_named(lines, given, words) if boards > 1 else []
    layout = best_layout(pasted, boards, solved, named, words)
    if layout is None:
        raise PasteError(misfit(pasted, boards))
    if len(layout.rows) > MAX_ROWS:
        raise PasteError(TOO_MANY_ROWS)

    lines = _with_row_indexes(lines, pasted, layout)
    lines, remarks, doubtful = part_chat(lines, words, by_layout=not given)
    pairs = [(int(index), word) for word, index in pair_lines(lines, rules)]
    rows = [PastedRow(None, replies) for replies in layout.rows]
    for index, word in pairs:
        rows[index] = _with_word(rows, index, word) if word else rows[index]
    rows = give_words(rows, given)
    if doubtful := sorted({pairs[at][0] for at in doubtful}):
        sure = [row._replace(word=None) if at in doubtful else row for at, row in enumerate(rows)]
        raise DoubtfulWordsError(sure, [rows[at].word or "" for at in doubtful])
    _ask_about([remark for remark in remarks if not rows[pairs[remark.row][0]].word], rows, words)
    return rows


def _check_width(width: int, boards: int) -> None:
    """More replies to each word than there are boards must not pass for rows without words."""
    has = f"Each word has colours for {width} boards"
    if width > boards > 1:
        raise PasteError(f"{has}, but this game has {boards}.")
    if width > boards and width not in BOARDS:
        raise PasteError(f"{has}, but a game has 1, 2, 4 or 8. Give the solved boards too.")


def words_named(lines: list[list[Token]], given: list[str], words: WordList) -> list[str]:
    """The guesses that a paste seems to name, each once, before it is known whose they are."""
    kept = part_chat(lines, words, by_layout=False).lines
    pasted = [word for line in kept for word in texts_of(Kind.WORD, line)]
    return list(dict.fromkeys([*pasted, *given]))


def _with_row_indexes(
    lines: list[list[Token]], pasted: PastedReplies, layout: Layout
) -> list[list[Token]]:
    """Put one token in place of each row's replies, so that it takes one word like any reply.

    The token holds the row's index. A row has another wherever its word may be given again.
    """
    indexes = enumerate(layout.row_of)
    placed: set[int] = set()
    changed: list[list[Token]] = []
    for line in lines:
        changed.append([])
        for token in line:
            if token.kind is not Kind.REPLY:
                changed[-1].append(token)
                continue
            at, index = next(indexes)
            if at in pasted.word_gaps:
                placed.clear()
            if index not in placed and index < len(layout.rows):
                placed.add(index)
                changed[-1].append(Token(Kind.REPLY, str(index)))
    return changed


def _ask_about(remarks: list[Remark], rows: list[PastedRow], words: WordList) -> None:
    """Before the rows' words are assumed, make sure that the player was not giving them."""
    blanks = sum(not row.word for row in rows)
    maybe = possible_guesses(remarks, words)
    if len(maybe) >= blanks > 0:
        raise DoubtfulWordsError(rows, maybe[-blanks:])
    # A lone word after a bare grid is likelier "thanks" than a guess with a letter too many.
    in_place = (tokens for _, side, tokens in remarks if side == BEFORE or blanks < len(rows))
    slips = [t.text for t, *rest in in_place if not rest and abs(len(t.text) - words.length) == 1]
    if len(slips) >= blanks > 0:
        raise PasteError(words.fault(slips[0]))


def give_words(rows: list[PastedRow], given: list[str]) -> list[PastedRow]:
    """Words go in order to the rows that have none, or if there are more of them, to all rows."""
    if len(given) > len(rows):
        raise PasteError(f"That is {count(len(given), 'word')} for {count(len(rows), 'row')}.")
    blanks = [index for index, row in enumerate(rows) if not row.word]
    filled = list(rows)
    for index, word in zip(
        blanks if len(given) <= len(blanks) else range(len(rows)), given, strict=False
    ):
        filled[index] = _with_word(rows, index, word)
    return filled


def _with_word(rows: list[PastedRow], index: int, word: str) -> PastedRow:
    pasted, replies = rows[index]
    if pasted and pasted != word:
        raise PasteError(f"Row {index + 1} has two words: {quote(pasted)} and {quote(word)}.")
    return PastedRow(word, replies)

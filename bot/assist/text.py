"""A puzzle as text: its rows, with advice or hints."""

from collections.abc import Iterable, Sequence

from bot.assist.hints import HINTS, boards_named
from bot.assist.puzzle import Entry, Puzzle, PuzzleRow, Replies
from bot.assist.step import Advised, Need, Question
from bot.core.game import Game
from bot.core.text import advice_notices, advice_risk, escape, percent, reply_text, tiles
from bot.solver import Advice, BoardAdvice
from bot.solver.rules import hard_mode_fault
from bot.solver.text import count

_MOST_LISTED = 12  # Candidates. More would push the rows off a phone's screen.
_MOST_IN_A_CAPTION = 3
# What the Hint button tells next, after each number of hints.
_NEXT_HINT = ("how many words are left", "a fact about the letters", "a letter worth trying")

_PAIR = 2
_MOST_TILES = 80  # Eight lines of Quordle. More would push the controls off a phone's screen.
_MOST_LISTED_PER_BOARD = 6  # Candidates of a board that was lost.
_SOLVED = "▪️"  # In place of each tile of a board that was solved earlier.

_SEND_MORE = "Scroll down, and **Paste** another screenshot. I number the boards as they come."


def _listed(puzzle: Puzzle, words: Iterable[str]) -> str:
    """Such as "CRANE, MOIST"."""
    return ", ".join(map(puzzle.game.words.capitals, words))


def row_lines(
    puzzle: Puzzle, high_contrast: bool, pointed_at: int = 0, board: int | None = None
) -> list[str]:
    """The rows of one `board`, or else of them all."""
    if board is None and any(len(row.replies) > 1 for row in puzzle.rows):
        return overview(puzzle, high_contrast, pointed_at)
    lines = []
    for number, row in enumerate(puzzle.rows, 1):
        mark = " *(unsure)*" if row.doubtful else " *(assumed)*" if row.assumed and row.word else ""
        if reply := row.replies[board or 0]:
            line = row_line(puzzle, row, (reply,), high_contrast)
            lines.append(line + (" ◀" if number == pointed_at else mark))
    return lines


def board_text(advised: Advised, high_contrast: bool, notes: Sequence[str]) -> str:
    """`notes` say what has just happened. The next step comes last, right above the controls."""
    puzzle, advice = advised.puzzle, advised.advice
    if puzzle.game.boards > 1 and not puzzle.over:
        rows = in_play(advised, high_contrast)
    else:
        rows = row_lines(puzzle, high_contrast)
    hints = [f"💡 {hint}" for hint in puzzle.hints if puzzle.hints_only]
    if puzzle.over:
        lines = [ending(puzzle), *rows, *_what_was_left(puzzle, advice), *notes]
    elif not puzzle.shows_guess:
        lines = [_hint_heading(puzzle), *rows, *hints, escape(puzzle.rating), *notes]
    elif puzzle.hints_only:  # The player asked to see the guess, and no more than that.
        lines = [*_heading(puzzle, advice), *rows, *hints, escape(puzzle.rating), *notes]
    else:
        warnings = advice_notices(advice, len(puzzle.rows), puzzle.game.limit)
        lines = [*_heading(puzzle, advice), *_outlook(advised), *rows, *warnings, *notes]
    if not puzzle.over:
        lines += [_hard_mode_warning(puzzle), *_next_step(advised, high_contrast)]
    return "\n".join(filter(None, lines))


def ending(puzzle: Puzzle) -> str:
    rows, limit = len(puzzle.rows), puzzle.game.limit
    if puzzle.lost:
        return "# Out of guesses"
    return f"# Solved in {rows}" + (" 🎉" if rows <= limit else f", past the limit of {limit}")


def caption(advised: Advised, board: int) -> str:
    """Above the tiles of one of several boards."""
    puzzle, words = advised.puzzle, advised.advice.boards[board].candidates
    name = f"{mark(board)} Board {board + 1}"
    if puzzle.hints_only or puzzle.words_never_shown or not 1 < len(words) <= _MOST_IN_A_CAPTION:
        return name
    return f"{name}: {_listed(puzzle, words)}"


def _what_was_left(puzzle: Puzzle, advice: Advice) -> list[str]:
    if puzzle.words_never_shown:
        return []
    if puzzle.game.boards > 1:
        return outcomes(puzzle, advice)
    if puzzle.solved or puzzle.hints_only or not advice.candidates:
        return []
    words = _listed(puzzle, advice.candidates)
    return [f"It was probably {words}." if advice.remaining == 1 else f"It could be: {words}"]


def _heading(puzzle: Puzzle, advice: Advice) -> list[str]:
    upper = puzzle.game.words.capitals
    suggested = upper(advice.guess or "")
    assumed = _listed(puzzle, puzzle.words_never_shown)
    if puzzle.next_word not in ("", advice.guess):
        mine = f"If you played {assumed}, I" if assumed else "I"
        return [f"# {upper(puzzle.next_word)}", f"Your word. {mine} would play {suggested}."]
    return [f"## If you played {assumed}: {suggested}" if assumed else f"# {suggested}"]


def _outlook(advised: Advised) -> list[str]:
    """What the suggestion promises."""
    puzzle, advice = advised.puzzle, advised.advice
    if puzzle.next_word not in ("", advice.guess):
        return []
    if puzzle.words_never_shown:
        return ["Colours alone do not show your words."]
    if puzzle.game.boards > 1:
        return [_outlook_on_several(puzzle, advice), *advice_risk(advice)]
    if advice.remaining == 1:
        only = "The only likely word left" if advised.others_fit else "The only word left"
        assumed = _listed(puzzle, (row.word for row in puzzle.rows if row.assumed))
        return [f"{only}, if you played {assumed}." if assumed else f"{only}."]
    chance = "this narrows them down"
    if advice.chance:
        chance = f"{percent(advice.chance)} that this is it"
    label, words = "Or try", [word for word, chance in advice.alternatives if chance]
    if 0 < len(advice.candidates) <= _MOST_LISTED:
        label, words = "Could be", list(advice.candidates)
    others = f"{label}: {_listed(puzzle, words)}" if words else ""
    return [f"**{count(advice.remaining, 'word')}** left · {chance}", others, *advice_risk(advice)]


def _outlook_on_several(puzzle: Puzzle, advice: Advice) -> str:
    if not puzzle.rows:
        return f"**{count(advice.boards[0].remaining, 'word')}** left on each board"
    turn = f"Guess {len(puzzle.rows) + 1} of {puzzle.game.limit}"
    if sure := [at for at, board in enumerate(advice.boards) if board.chance == 1]:
        return f"{turn} · it solves {boards_named(sure)}"
    if advice.chance:
        return f"{turn} · {percent(advice.chance)} to solve a board"
    return f"{turn} · this narrows them down"


def _hint_heading(puzzle: Puzzle) -> str:
    if puzzle.next_word:
        return f"## Your word: {puzzle.game.words.capitals(puzzle.next_word)}"
    if assumed := _listed(puzzle, puzzle.words_never_shown):
        return f"## If you played {assumed}: hints"
    return "## Hints, no spoilers"


def _hard_mode_warning(puzzle: Puzzle) -> str:
    """A word that was only tried has the same warning in its rating."""
    if not (puzzle.game.hard and puzzle.next_word) or puzzle.rating:
        return ""
    upper = puzzle.game.words.capitals
    fault = hard_mode_fault(puzzle.next_word, puzzle.boards[0], upper)
    return f"⚠️ Hard mode does not allow {upper(puzzle.next_word)}: {fault}." if fault else ""


def _next_step(advised: Advised, high_contrast: bool) -> list[str]:
    puzzle = advised.puzzle
    if not (puzzle.shows_guess or puzzle.next_word):
        if not puzzle.rows and not puzzle.hints:
            return ["**Paste** a screenshot of your game, then ask for a **Hint**."]
        if len(puzzle.hints) < len(HINTS):
            return [f"**Hint** tells you {_NEXT_HINT[len(puzzle.hints)]}."]
        return ["**Reveal** shows the best guess."]
    if not puzzle.game.rules.has_tiles:
        return ["Play it, then pick its result:"]
    elsewhere = entered_elsewhere(advised.entry, high_contrast)
    if not puzzle.knows_taps:
        return [*elsewhere, "Play it. Tap a tile to change it:"]
    return elsewhere if puzzle.game.boards > 1 else ["Play it, then match its colours:"]


# Several boards as text. A phone has room for two side by side, with their word.


def mark(board: int) -> str:
    """A board's number, from its index, as a keycap. A plain "1." would start a list."""
    return f"{board + 1}\ufe0f\u20e3"


def side_by_side(game: Game, replies: Replies, high_contrast: bool) -> str:
    filler = _SOLVED * game.words.length
    return " ".join(reply_text(game.rules, it, high_contrast) if it else filler for it in replies)


def row_line(puzzle: Puzzle, row: PuzzleRow, replies: Replies, high_contrast: bool) -> str:
    """Some of a row's replies, and its word."""
    shown = side_by_side(puzzle.game, replies, high_contrast)
    return f"{shown}  {_word(puzzle, row)}" if row.word else shown


def overview(puzzle: Puzzle, high_contrast: bool, pointed_at: int = 0) -> list[str]:
    """Every row, in pairs of boards. If that is too long: the words, and just one row."""
    boards = range(len(puzzle.rows[0].replies))
    if _all_rows_fit(puzzle):
        lines = []
        for pair in _pairs(boards):
            lines.append(boards_named(pair).capitalize())
            lines += _rows_of(puzzle, pair, high_contrast, pointed_at)
    else:
        number = pointed_at or len(puzzle.rows)
        words = " ".join(_word(puzzle, row) if row.word else "?" for row in puzzle.rows)
        replies = puzzle.rows[number - 1].replies
        lines = [words, f"Row {number}:", *_numbered(replies, boards, high_contrast)]
    return [*lines, *_assumed(puzzle)]


def in_play(advised: Advised, high_contrast: bool) -> list[str]:
    """Each pair of boards under its words left. If that is too long, only those being tapped in."""
    puzzle, entry = advised.puzzle, advised.entry
    if not puzzle.rows:
        return []
    boards = range(puzzle.game.boards)
    with_rows, others = _pairs(boards), []
    if not _all_rows_fit(puzzle):
        with_rows = [entry.pages[entry.page]]
        others = _pairs([board for board in boards if board not in with_rows[0]])
    lines = [_words_left(advised, pair) for pair in others]
    for pair in with_rows:
        most_rows = _MOST_TILES // (len(pair) * puzzle.length) - len(others[1:])
        lines += [_words_left(advised, pair), *_rows_of(puzzle, pair, high_contrast)[-most_rows:]]
    return lines if puzzle.words_never_shown else [*lines, *_assumed(puzzle)]


def outcomes(puzzle: Puzzle, advice: Advice) -> list[str]:
    """For a game that is over: a line for each board."""
    return [f"{mark(at)} {_outcome(puzzle, board)}" for at, board in enumerate(advice.boards)]


def entered_elsewhere(entry: Entry, high_contrast: bool) -> list[str]:
    """The colours that Submit would send for the boards whose tiles are not in view."""
    here = entry.pages[entry.page]
    elsewhere = sorted(board for boards in entry.pages for board in boards if board not in here)
    if not (elsewhere and entry.may_submit):
        return []
    return ["Submit also sends:", *_numbered(entry.tiles, elsewhere, high_contrast)]


def _all_rows_fit(puzzle: Puzzle) -> bool:
    return len(puzzle.rows) * len(puzzle.rows[0].replies) * puzzle.length <= _MOST_TILES


def _pairs(boards: Sequence[int]) -> list[Sequence[int]]:
    return [boards[at : at + _PAIR] for at in range(0, len(boards), _PAIR)]


def _rows_of(
    puzzle: Puzzle, boards: Sequence[int], high_contrast: bool, pointed_at: int = 0
) -> list[str]:
    """Until the last of those boards was solved."""
    lines = []
    for number, row in enumerate(puzzle.rows, 1):
        if any(replies := tuple(row.replies[board] for board in boards)):
            line = row_line(puzzle, row, replies, high_contrast)
            lines.append(f"{line} ◀" if number == pointed_at else line)
    return lines


def _word(puzzle: Puzzle, row: PuzzleRow) -> str:
    return f"**{escape(puzzle.game.words.capitals(row.word[:20]))}**"


def _assumed(puzzle: Puzzle) -> list[str]:
    words = [_word(puzzle, row) for row in puzzle.rows if row.assumed and row.word]
    return [f"I assumed {', '.join(words)}."] if words else []


def _numbered(replies: Replies, boards: Iterable[int], high_contrast: bool) -> list[str]:
    """The replies of some boards, each after its number, two to a line."""
    parts = [mark(at) + tiles(reply, high_contrast) for at in boards if (reply := replies[at])]
    return [" ".join(parts[at : at + _PAIR]) for at in range(0, len(parts), _PAIR)]


def _words_left(advised: Advised, boards: Sequence[int]) -> str:
    """Of a pair of boards, placed as they are. A word is named only once it is the last."""
    puzzle, parts = advised.puzzle, []
    for at in boards:
        board = advised.advice.boards[at]
        left = f"**{count(board.remaining, 'word')}**"
        if board.solved_in:
            left = f"✅ {puzzle.game.words.capitals(board.candidates[0])}"
        elif puzzle.hints_only or puzzle.words_never_shown:
            left = f"Board {at + 1}"
        elif board.remaining == 1:
            left = f"only {puzzle.game.words.capitals(board.candidates[0])}"
        parts.append(f"{mark(at)} {left}")
    return " · ".join(parts)


def _outcome(puzzle: Puzzle, board: BoardAdvice) -> str:
    words = _listed(puzzle, board.candidates)
    if board.solved_in:
        return f"✅ {words}, in {board.solved_in}"
    if puzzle.hints_only:
        return "not solved"
    left = f"**{count(board.remaining, 'word')}** left"
    return f"{left}: {words}" if 0 < len(board.candidates) <= _MOST_LISTED_PER_BOARD else left


# A puzzle as text while it is being changed, or asked about.


def editing_text(
    puzzle: Puzzle, high_contrast: bool, number: int = 0, board: int | None = None
) -> str:
    """While a row is picked to be changed, then its board if it has several, then its colours."""
    how = "Tap a tile to change its colour, and Save:"
    if not puzzle.game.rules.has_tiles:
        how = "Pick its result:"
    title = f"## Row {number}" if number else "## Which row is wrong?"
    if number and puzzle.game.boards > 1 and board is None:  # The buttons show the colours.
        word = escape(puzzle.game.words.capitals(puzzle.rows[number - 1].word[:20]))
        return f"{title} {word}\nWhich board's colours are wrong?"
    if board is not None:
        title += f", board {board + 1}"
    lines = [title, *row_lines(puzzle, high_contrast, number, board)]
    return "\n".join([*lines, "", how] if number else lines)


def question_text(question: Question, high_contrast: bool) -> str:
    draft, text = question.puzzle, escape(question.text)
    if question.need in (Need.INPUT, Need.GAME):
        return f"⚠️ {text}"
    if question.need is Need.BOARDS:
        return "\n".join([f"⚠️ {text} {_SEND_MORE}", "", *row_lines(draft, high_contrast)])
    rows = row_lines(draft, high_contrast, question.number, question.board)
    if question.need is Need.WINNING_WORDS:
        return "\n".join([ending(draft), *rows, "", "For a review, I need the words you played."])
    offers = question.corrections and draft.game.rules.has_tiles
    offer = ["", "Was one tile wrong? These would fit:"] if offers else []
    return "\n".join([f"⚠️ {text}", "", *rows, *offer])

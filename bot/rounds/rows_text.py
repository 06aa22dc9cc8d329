"""A round's rows as text: in place of its picture, or as that picture's description."""

from bot.core.text import count_emoji, name, reply_text
from bot.rounds.alphabet import letters
from bot.rounds.modes import is_solved
from bot.rounds.round import PlayedTurn, Round
from bot.solver.rules import Board, Reply

_COLOURS = {"G": "green", "Y": "yellow", "B": "grey"}
_ALT_TEXT_LIMIT = 1024  # Discord's own.
_MOST_UNTRIED = 50  # So that the message stays within its limit.
# All of Quordle's. The rest of `MOST_EMOJI` is for the ticks of solved boards, and for names.
_TILES_ON_A_PAGE = 160
_TILES_IN_A_LINE = 10  # With a word after them, on a phone.


def discord_length(text: str) -> int:
    """In the stricter reading of Discord's limits, by which most tiles count as two."""
    return len(text.encode("utf-16-le")) // 2


def fits_side_by_side(round_: Round) -> bool:
    """Whether each turn takes one line. If not, the colours are on a page of their own."""
    return round_.game.boards == 1 or round_.game.boards * round_.game.words.length <= (
        _TILES_IN_A_LINE
    )


def rows_text(round_: Round, high_contrast: bool, *, pictured: bool, page: int = 0) -> list[str]:
    """Beside a picture, only what that leaves out: who played what."""
    game = round_.game

    def tiles(reply: Reply | None) -> str:
        return reply_text(game.rules, reply, high_contrast) if reply else "➖" * game.words.length

    def line(turn: PlayedTurn) -> str:
        who = f" · {name(turn.player.name)}" if round_.mode.anyone_guesses else ""
        word = game.words.capitals(turn.word)
        return f"{' '.join(map(tiles, turn.replies))}  **{word}**{who}"

    if pictured:
        return _who_played_what(round_)
    if fits_side_by_side(round_):
        return list(map(line, round_.turns))
    if round_.is_open:
        return [*_by_word(round_, high_contrast, page), *_who_played_what(round_)]
    played = _who_played_what(round_) or [_words(round_)]
    return list(filter(None, [*played, _solved_text(round_)]))


def _words(round_: Round) -> str:
    return " ".join(round_.game.words.capitals(turn.word) for turn in round_.turns)


def _who_played_what(round_: Round) -> list[str]:
    """One line for a shared round, such as "Ann: CRANE, PLUMB · Bob: MOIST"."""
    if not (round_.mode.anyone_guesses and round_.turns):
        return []
    parts = []
    for user_id, raw in dict(turn.player for turn in round_.turns).items():
        letters_only = "".join(c for c in raw if not count_emoji(c))  # The tiles need the room.
        words = [turn.word for turn in round_.turns if turn.player.id == user_id]
        shown = ", ".join(map(round_.game.words.capitals, words))
        parts.append(f"{name(letters_only, user_id)}: {shown}")
    return [" · ".join(parts)]


def _solved_text(round_: Round) -> str:
    capitals = round_.game.words.capitals
    solved = [
        f"✅\u00a0{capitals(board[-1].guess)}\u00a0in\u00a0{len(board)}"
        for board in round_.boards
        if is_solved(round_.game, board)
    ]
    return "  ".join(solved)


def _boards_across(round_: Round) -> int:
    return max(1, _TILES_IN_A_LINE // round_.game.words.length)


def text_pages(round_: Round) -> list[list[int]]:
    """The places of the unsolved boards on each page, where their colours need pages."""
    if fits_side_by_side(round_) or not round_.turns or not round_.is_open:
        return []
    game, across = round_.game, _boards_across(round_)
    unsolved = [at for at, board in enumerate(round_.boards) if not is_solved(game, board)]
    room = _TILES_ON_A_PAGE // (len(round_.turns) * game.words.length)
    if len(unsolved) <= room:
        return [unsolved]
    size = room - room % across  # Only the last page has a line that is not full.
    return [unsolved[start : start + size] for start in range(0, len(unsolved), size)]


def _by_word(round_: Round, high_contrast: bool, page: int) -> list[str]:
    """The colours of the boards that are still open, with each guess once."""
    game, across, pages = round_.game, _boards_across(round_), text_pages(round_)
    shown = pages[page % len(pages)] if pages else []
    lines: list[str] = []
    for start in range(0, len(shown), across):
        group = shown[start : start + across]
        numbers = " and ".join(str(at + 1) for at in group)
        lines.append(f"**Board{'s' if len(group) > 1 else ''} {numbers}**")
        for turn in round_.turns:
            tiles = (reply_text(game.rules, turn.replies[at] or "", high_contrast) for at in group)
            lines.append(f"{' '.join(tiles)} {game.words.capitals(turn.word)}")
    return list(filter(None, [*lines, _solved_text(round_)]))


def untried_text(round_: Round) -> str:
    words, tried = round_.game.words, {letter for turn in round_.turns for letter in turn.word}
    untried = sorted(set(letters(words)) - tried)
    shown = " ".join(map(words.capitals, untried[:_MOST_UNTRIED]))
    return f"Not tried: {shown}{' …' if len(untried) > _MOST_UNTRIED else ''}"


def secrets_text(round_: Round) -> str:
    """What was not found, for a round that has ended without a win."""
    if not round_.secrets:
        return "I had not settled on a word"
    missed = [
        round_.game.words.capitals(secret)
        for secret, board in zip(round_.secrets, round_.boards, strict=True)
        if not is_solved(round_.game, board)
    ]
    return f"{'It was' if round_.game.boards == 1 else 'Missed:'} {', '.join(missed)}"


def alt_text(round_: Round) -> str:
    game = round_.game

    def colours(reply: Reply) -> str:
        return " ".join(_COLOURS[mark] for mark in reply) if game.rules.has_tiles else reply

    def spoken(board: Board) -> str:
        return " ".join(f"{game.words.capitals(word)}: {colours(reply)}." for word, reply in board)

    boards = [
        (f"Board {number}. " if game.boards > 1 else "") + spoken(board)
        for number, board in enumerate(round_.boards, 1)
    ]
    text = " ".join(boards) if round_.turns else "An empty board."
    if len(text) <= _ALT_TEXT_LIMIT:
        return text
    if game.boards == 1:
        return f"…{text[1 - _ALT_TEXT_LIMIT :]}"  # The latest rows matter most.
    more = " Press Text for their colours." if round_.is_open else ""
    return f"{game.boards} boards, after {_words(round_)}.{more}"

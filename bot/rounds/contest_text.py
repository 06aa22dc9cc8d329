"""The public message of a race or a challenge. While it is open, it has no letters."""

from collections.abc import Sequence
from enum import IntEnum

from bot.core.game import Game
from bot.core.text import MOST_EMOJI, count_emoji, name, reply_text
from bot.rounds.contest import Contest, seconds, standing
from bot.rounds.round import NOBODY, PlayedTurn, Round, State
from bot.rounds.rows_text import discord_length
from bot.rounds.text import countdown, game_flags
from bot.solver.text import count

MESSAGE_LIMIT = 2000  # Half of what Discord allows, and already several screens of a phone.
_TILES_IN_A_LINE = 15  # In small text, on a phone.


class _Detail(IntEnum):
    """How much is shown of each player's rows. A message shows the most that it has room for."""

    ALL_ROWS = 2
    LAST_ROW = 1
    NO_TILES = 0


def _tiles(
    game: Game, turns: Sequence[PlayedTurn], detail: _Detail, high_contrast: bool
) -> list[str]:
    if detail is _Detail.NO_TILES or not turns:
        return []
    boards = [[r for turn in turns if (r := turn.replies[at])] for at in range(game.boards)]
    all_rows = detail is _Detail.ALL_ROWS and game.boards == 1
    replies = boards[0] if all_rows else [board[-1] for board in boards]
    rows = [reply_text(game.rules, reply, high_contrast) for reply in replies]
    across = max(1, _TILES_IN_A_LINE // game.words.length)
    return ["-# " + "\u2003".join(rows[at : at + across]) for at in range(0, len(rows), across)]


def _words(game: Game, turns: Sequence[PlayedTurn]) -> list[str]:
    return [" ".join(game.words.capitals(turn.word) for turn in turns)] if turns else []


def _status(entry: Round) -> str:
    played, (minutes, rest) = len(entry.turns), divmod(seconds(entry), 60)
    status = {
        State.OPEN: f"on guess {played + 1}",
        State.WON: f"solved in {played}" + (f" · {minutes}:{rest:02}" if entry.mode.timed else ""),
        State.LOST: "out of guesses",
        State.GIVEN_UP: "gave up",
        State.EXPIRED: "did not finish",
        State.CANCELLED: "did not finish",
    }[entry.state]
    return f"{status} 💡" if entry.assisted else status


def _players(
    contest: Contest, detail: _Detail, high_contrast: bool, *, with_words: bool
) -> list[str]:
    """A block of lines for each player, best first, and at the end one for Winnow."""
    game, winners = contest.game, [] if contest.is_open else contest.winners
    games = [
        (f"{'🏆 ' if e in winners else ''}**{name(e.starter.name)}** · {_status(e)}", e.turns)
        for e in sorted(contest.entries, key=standing)
    ]
    if not contest.is_open:
        games.append((f"🤖 **Winnow** · solved in {len(contest.bot_turns)}", contest.bot_turns))
    return [
        "\n".join(
            [heading, *_tiles(game, turns, detail, high_contrast)]
            + (_words(game, turns) if with_words else [])
        )
        for heading, turns in games
    ]


def _heading(contest: Contest) -> list[str]:
    mode, game = contest.mode, contest.game
    by = f" from {name(contest.starter.name)}" if mode.word_is_set else ""
    parts = [f"**{mode.title}{by}**", *game_flags(game, contest.usual_words, mode.ranked)]
    if not contest.is_open:
        return [" · ".join([*parts, "over"])]
    if not mode.timed:
        aim = f"Find their word of {game.words.length} letters, on a board that only you see."
        return [" · ".join(parts), aim]
    same = "word" if game.boards == 1 else f"{game.boards} words"
    aim = f"The same {same} for all, on private boards. Fewest guesses wins, then time."
    return [" · ".join([*parts, f"ends {countdown(contest.ends)}"]), aim]


def _waiting(contest: Contest) -> list[str]:
    is_alone = contest.is_open and contest.mode.timed and len(contest.entries) == 1
    return ["-# Waiting for someone to race."] if is_alone else []


def _outcome(contest: Contest) -> str:
    secrets = ", ".join(map(contest.game.words.capitals, contest.secrets))
    was = f"{'It was' if contest.game.boards == 1 else 'They were'} {secrets}"
    winners = [name(entry.starter.name) for entry in contest.winners]
    if not contest.mode.timed or not winners or len(contest.entries) == 1:
        return was
    tied = " and ".join(winners) if len(winners) == 2 else count(len(winners), "player")
    return f"{winners[0]} wins. {was}" if len(winners) == 1 else f"{tied} tie. {was}"


def _fits(text: str) -> bool:
    return discord_length(text) <= MESSAGE_LIMIT and count_emoji(text) <= MOST_EMOJI


def contest_text(contest: Contest, high_contrast: bool) -> tuple[str, bool]:
    """The message, and whether it had room for every player."""
    heading, ending = _heading(contest), _waiting(contest)
    if not contest.is_open:
        heading.insert(0, f"### {_outcome(contest)}")
    for detail in _Detail:
        players = _players(contest, detail, high_contrast, with_words=not contest.is_open)
        text = "\n".join(heading + players + ending)
        if _fits(text):
            return text, True
    shown = len(players)
    while not _fits(text):
        shown -= 1
        text = "\n".join([*heading, *players[:shown], f"…and {len(players) - shown} more", *ending])
    return text, False


def word_pages(contest: Contest) -> list[str]:
    """Everyone's words, for someone who knows the secret, in as few messages as fit."""
    secrets = ", ".join(map(contest.game.words.capitals, contest.secrets))
    pages = [f"It {'is' if contest.is_open else 'was'} **{secrets}**."]
    blocks = _players(contest, _Detail.NO_TILES, False, with_words=True)
    for block in blocks or ["Nobody has tried it yet."]:
        if _fits(f"{pages[-1]}\n{block}"):
            pages[-1] += f"\n{block}"
        else:
            pages.append(block)
    return pages


def finish_notice(contest: Contest, entry: Round) -> str:
    """Tells a challenge's setter how a try ended."""
    setter = "" if contest.starter.id == NOBODY else f"<@{contest.starter.id}> "
    return f"{setter}**{name(entry.starter.name)}** tried the challenge: {_status(entry)}."


def setters_line(contest: Contest) -> str:
    """For its setter alone, as it has the word."""
    word = contest.game.words.capitals(contest.secrets[0])
    return f"**{word}** in <#{contest.channel_id}> · {count(len(contest.entries), 'player')}"

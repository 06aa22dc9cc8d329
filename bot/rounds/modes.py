"""The modes of a round, and the hosts that give its replies."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from bot.core.game import Game, Variant
from bot.errors import RoundError
from bot.solver import adversary
from bot.solver.rules import Board, Reply, Word

Replies = tuple[Reply | None, ...]  # One for each board, or None for a board already solved.

# Given the game, the secrets drawn for the round, the boards so far and a guess: the replies.
# A round stores them, so a host is asked once for each guess and need not use the secrets.
Host = Callable[[Game, Sequence[Word], Sequence[Board], Word], Replies]


# Hosts: what gives a round its replies.


def is_solved(game: Game, board: Board) -> bool:
    return bool(board) and game.rules.wins(board[-1])


def fixed_secrets(
    game: Game, secrets: Sequence[Word], boards: Sequence[Board], guess: Word
) -> Replies:
    """The honest host: each board has a secret, which never changes."""
    return tuple(
        None if is_solved(game, board) else game.rules.score(guess, secret)
        for secret, board in zip(secrets, boards, strict=True)
    )


def dodging(game: Game, secrets: Sequence[Word], boards: Sequence[Board], guess: Word) -> Replies:
    """Absurdle's host has no secret: it gives the reply that keeps the most candidates."""
    return tuple(adversary.reply(game.words, game.rules, board, guess) for board in boards)


# The modes: who plays a round, and who sees it. All that differs between them is in `MODES`.


class OnePer(Enum):
    """How many rounds of a mode there may be."""

    CHANNEL = auto()  # One open round in each channel or thread.
    PLAYER = auto()  # One open round for each player in each server.
    PLAYER_AND_DAY = auto()  # One attempt a day, open or not, at a secret that the server shares.
    PLAYER_AND_CONTEST = auto()  # One attempt, open or not, at the secret of a `Contest`.


@dataclass(frozen=True, kw_only=True)
class Mode:
    name: str  # In /play and in the database.
    summary: str  # Beside the name in /play.
    title: str  # Of one round.
    one_per: OnePer
    anyone_guesses: bool = False  # Otherwise only its starter may.
    private: bool = True  # Only its starter sees the board.
    needs_server: bool = False
    only_rules: str | None = None
    several_boards: bool = False  # It may be played on more than one.
    hints: bool = True  # Its board has a Hint button.
    ranked: bool = True  # Its results are recorded.
    posts_grid: bool = False  # At the end, the channel sees the tiles with no letters.
    timed: bool = False  # A contest against the clock. Otherwise one lasts until it is idle.
    word_is_set: bool = False  # A contest whose starter chooses the secret, and does not play.
    host: Host = fixed_secrets

    @property
    def daily(self) -> bool:
        return self.one_per is OnePer.PLAYER_AND_DAY

    @property
    def contest(self) -> bool:
        return self.one_per is OnePer.PLAYER_AND_CONTEST

    @property
    def one_attempt(self) -> bool:
        """Whether others get the same secret, so that nobody may start again."""
        return self.daily or self.contest

    @property
    def adversary(self) -> bool:
        return self.host is dodging

    def slot(
        self, guild_id: int, channel_id: int, user_id: int, day: date, contest_id: int = 0
    ) -> str:
        """The place that a round started there and then would take. It holds one round."""
        ids = {
            OnePer.CHANNEL: [channel_id],
            OnePer.PLAYER: [guild_id, user_id],
            OnePer.PLAYER_AND_DAY: [guild_id, user_id, day.toordinal()],
            OnePer.PLAYER_AND_CONTEST: [contest_id, user_id],
        }[self.one_per]
        return " ".join([self.name, *map(str, ids)])


TOGETHER = Mode(
    name="together",
    summary="everyone in this channel",
    title="Shared round",
    one_per=OnePer.CHANNEL,
    anyone_guesses=True,
    private=False,
    needs_server=True,
    several_boards=True,
)
SOLO = Mode(
    name="solo",
    summary="a private board",
    title="Solo round",
    one_per=OnePer.PLAYER,
    several_boards=True,
)
DAILY = Mode(
    name="daily",
    summary="the server word, the same for everyone today",
    title="Server word",
    one_per=OnePer.PLAYER_AND_DAY,
    needs_server=True,
    only_rules="wordle",
    posts_grid=True,
)
RACE = Mode(
    name="race",
    summary="the same word for all, fewest guesses wins",
    title="Race",
    one_per=OnePer.PLAYER_AND_CONTEST,
    needs_server=True,
    several_boards=True,
    hints=False,
    timed=True,
)
CHALLENGE = Mode(
    name="challenge",
    summary="set a word for your friends",
    title="Challenge",
    one_per=OnePer.PLAYER_AND_CONTEST,
    needs_server=True,
    only_rules="wordle",
    ranked=False,
    word_is_set=True,
)
ABSURD = Mode(
    name="absurd",
    summary="Absurdle, where the word dodges you",
    title="Absurdle",
    one_per=OnePer.PLAYER,
    only_rules="wordle",
    host=dodging,
)
# Buttons name a mode by its place here, so add a new one at the end.
MODES = {mode.name: mode for mode in (TOGETHER, SOLO, DAILY, RACE, CHALLENGE, ABSURD)}


def mode_for(variant: Variant, chosen: Mode | None, guild_id: int) -> Mode:
    """The mode in which /play starts a game. `chosen` is its `mode` option, if that was given."""
    if not variant.adversary:
        return chosen or (TOGETHER if guild_id else SOLO)
    if chosen not in (None, SOLO):
        raise RoundError(f"{variant.name} is played alone. Leave out the mode.")
    return ABSURD

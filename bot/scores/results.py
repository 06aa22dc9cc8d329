"""One player's result in one game."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple, Self

from bot.core.player import Player
from bot.rounds.round import Round, State
from bot.scores.sources import Source, source_of
from bot.shares.grids import UNKNOWN
from bot.shares.site import Share

TAKE_BACK_FOR = timedelta(hours=1)  # Also how long a score follows its message.


@dataclass(frozen=True)
class Result:
    guild_id: int
    user_id: int
    source: str
    number: int  # A puzzle's number, or a round's id.
    day: date
    won: bool
    spent: int  # Guesses, mistakes, hints or seconds. In a shared round, everyone's guesses.
    own_guesses: int = 0  # In a round.
    rules: str = "wordle"
    hard: bool = False
    assisted: bool = False
    bot_guesses: int | None = None  # In a round.
    from_recap: bool = False  # The score is the Wordle app's.
    grid: str = ""  # The rows of a share, space-separated: see `bot.shares.grids`.
    boards: int = 1
    late: bool = False  # A replay, or shared after the puzzle was over: it is on the card only.
    recorded_at: int = 0  # When its player shared it, in Unix seconds. 0 if that is not known.
    message_id: int = 0  # Of their share, if that was a message.
    words: str = ""  # The guesses, space-separated, if the share gave them.
    claimed: int | None = None  # The score of their share, where the app's worse one stands.

    @property
    def kind(self) -> Source:
        return source_of(self.source, self.boards)

    @property
    def has_colours(self) -> bool:
        return bool(self.grid) and UNKNOWN not in self.grid

    @property
    def score(self) -> int:
        return self.spent if self.won else self.kind.loss

    @property
    def own_score(self) -> int | None:
        """As anyone but the Wordle app gave it."""
        return self.claimed if self.from_recap else self.score

    @property
    def label(self) -> str:
        return self.kind.scoring.text(self.score)

    def with_score(self, score: int) -> Self:
        worst = self.kind.scoring.worst
        return replace(self, won=score <= worst, spent=min(score, worst))

    def may_take_back(self, now: datetime) -> bool:
        """Whether its player still may. A manager always can."""
        return not self.from_recap and now.timestamp() < self.recorded_at + TAKE_BACK_FOR.seconds


def of_share(guild_id: int, user_id: int, share: Share) -> Result:
    site = share.site
    return Result(
        guild_id=guild_id,
        user_id=user_id,
        source=site.name,
        number=share.puzzle,
        day=site.day_of(share.puzzle),
        won=True,
        spent=0,
        hard=share.hard,
        grid=" ".join(share.grid),
        words=" ".join(share.words),
        boards=site.boards,
        late=share.replay,
    ).with_score(share.score)


# What may become of a score that is offered for recording.


class Verdict(Enum):
    RECORDED = auto()
    REPEAT = auto()
    CONFLICT = auto()  # A different score came first, and stays.
    OVERRULED = auto()  # The Wordle app's record of that game is worse, and stands.
    REMOVED = auto()  # A manager removed this very score.
    WITHDRAWN = auto()  # Its player did.
    SWITCHED_OFF = auto()  # The server does not track that game.


class Recorded(NamedTuple):
    verdict: Verdict
    player: Player
    offered: Result
    kept: Result | None = None  # What is on record now.

    @property
    def counts(self) -> bool:
        return self.verdict in (Verdict.RECORDED, Verdict.REPEAT)


# What a hosted round adds to its players' records.


def players_of(ended: Round, quitter_id: int = 0) -> Counter[Player]:
    """Who gets a result, with the number of guesses that each made.

    Giving up costs only whoever did it. Where others get the same secret it does so even before
    the first guess, as it shows that secret.
    """
    if not ended.ranked or ended.state is State.CANCELLED:
        return Counter()
    if not ended.turns:
        saw_the_secret = ended.state is State.GIVEN_UP and ended.mode.one_attempt
        return Counter({ended.starter: 0} if saw_the_secret else {})
    guessers = ended.guesses_by_player
    if ended.state is State.GIVEN_UP:
        return Counter({player: n for player, n in guessers.items() if player.id == quitter_id})
    return guessers


def of_round(ended: Round, player: Player, own_guesses: int, last_day: date) -> Result:
    """A daily or a race counts on its own day, however late it ends."""
    return Result(
        guild_id=ended.guild_id,
        user_id=player.id,
        source=ended.mode.name,
        number=ended.contest_id or ended.id,
        day=ended.day if ended.mode.one_attempt else last_day,
        won=ended.state is State.WON,
        spent=len(ended.turns),
        own_guesses=own_guesses,
        rules=ended.game.rules_name,
        boards=ended.game.boards,
        hard=ended.game.hard,
        assisted=ended.assisted,
        bot_guesses=ended.bot_guesses,
    )

"""One player's result in one game."""

from dataclasses import dataclass
from datetime import date

from bot.pastes.shares import Share, day_of
from bot.rounds.round import Mode, Round, State

NYT = "nyt"
LOSS = 7  # What a lost game counts as in a mean.


@dataclass(frozen=True)
class Result:
    guild_id: int
    user_id: int
    source: str
    game: int  # A round's id, or a puzzle's number.
    day: date
    won: bool
    guesses: int  # In the game, by anyone.
    own_guesses: int
    rules: str = "wordle"
    hard: bool = False
    assisted: bool = False
    bot_guesses: int | None = None
    from_recap: bool = False

    @property
    def score(self) -> int:
        return self.guesses if self.won else LOSS

    @property
    def label(self) -> str:
        return f"{self.guesses if self.won else 'X'}/6"


def of_round(ended: Round, last_day: date) -> list[Result]:
    """A result for everyone who guessed. A daily counts on its own day, however late it ends."""
    return [
        Result(
            ended.guild_id,
            player.id,
            ended.mode,
            ended.id,
            ended.day if ended.mode is Mode.DAILY else last_day,
            ended.state is State.WON,
            len(ended.turns),
            own_guesses,
            ended.rules_name,
            ended.hard,
            ended.assisted,
            ended.bot_guesses,
        )
        for player, own_guesses in ended.guesses_by_player.items()
    ]


def of_share(guild_id: int, user_id: int, share: Share, from_recap: bool = False) -> Result:
    guesses = share.guesses or 6
    return Result(
        guild_id,
        user_id,
        NYT,
        share.puzzle,
        day_of(share.puzzle),
        share.guesses is not None,
        guesses,
        guesses,
        hard=share.hard,
        from_recap=from_recap,
    )

"""A race or a challenge: one set of secrets, which each player tries in a round of their own."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from typing import Self

from bot.core.game import Game
from bot.core.player import Player
from bot.errors import RoundError
from bot.rounds.modes import Mode
from bot.rounds.round import PlayedTurn, Round, State, read_word
from bot.solver import is_offensive
from bot.solver.rules import Word

MOST_PLAYERS = 50


def race_time(game: Game) -> timedelta:
    """Ten minutes for Wordle, and one more for each further guess that is allowed."""
    return timedelta(minutes=game.limit + 4)


def word_to_set(game: Game, typed: str) -> Word:
    """The secret of a challenge. On a built-in list it may be any word that can be guessed."""
    word, words = read_word(game, typed), game.words
    if is_offensive(word):
        raise RoundError("That word may offend. Pick another.")
    if not word:
        raise RoundError(f"Give a word of {words.length} letters.")
    if game.own_words and len(word) == words.length and word not in words.secrets:
        raise RoundError(f"{words.capitals(word)} is not one of this list's answers.")
    if fault := words.fault(word):
        raise RoundError(fault)
    return word


def seconds(entry: Round) -> int:
    """Each player's clock starts when they join, so that coming late costs nothing."""
    return int((entry.touched - entry.began).total_seconds())


def standing(entry: Round) -> tuple[bool, bool, int, int]:
    """Sorts the best first: wins without help, by guesses and then by time."""
    if entry.state is not State.WON:
        return True, not entry.is_open, 0, 0
    return False, entry.assisted, len(entry.turns), seconds(entry) if entry.mode.timed else 0


@dataclass(frozen=True, kw_only=True)
class Contest:
    guild_id: int
    channel_id: int
    starter: Player
    mode: Mode
    game: Game
    usual_words: bool
    secrets: tuple[Word, ...] = field(repr=False)
    bot_turns: tuple[PlayedTurn, ...] = field(repr=False)  # Winnow's own game.
    began: datetime
    ends: datetime  # When it will end, or when it did.
    is_open: bool = True
    entries: tuple[Round, ...] = ()  # In the order in which the players joined.
    message_id: int | None = field(default=None, compare=False)
    id: int = 0

    @property
    def playing(self) -> list[Round]:
        return [entry for entry in self.entries if entry.is_open]

    @property
    def all_are_done(self) -> bool:
        """A race waits for a second player, and a challenge for anyone who comes by."""
        return self.mode.timed and len(self.entries) > 1 and not self.playing

    @property
    def winners(self) -> list[Round]:
        won = [e for e in self.entries if e.state is State.WON and not e.assisted]
        return [entry for entry in won if standing(entry) == min(map(standing, won))]

    def entry_of(self, user_id: int) -> Round | None:
        return next((entry for entry in self.entries if entry.starter.id == user_id), None)

    def was_set_by(self, user_id: int) -> bool:
        return self.mode.word_is_set and user_id == self.starter.id

    def new_entry(self, player: Player, day: date, now: datetime) -> Round:
        if len(self.entries) >= MOST_PLAYERS:
            raise RoundError(f"This {self.mode.name} is full: it takes {MOST_PLAYERS} players.")
        return Round(
            guild_id=self.guild_id,
            channel_id=self.channel_id,
            starter=player,
            mode=self.mode,
            game=self.game,
            usual_words=self.usual_words,
            secrets=self.secrets,
            bot_guesses=len(self.bot_turns),
            contest_id=self.id,
            setter_name=self.starter.name,
            deadline=self.ends if self.mode.timed else None,
            day=day,
            began=now,
            touched=now,
        )

    def check_may_see_words(self, user_id: int) -> None:
        entry = self.entry_of(user_id)
        knows = self.was_set_by(user_id) or (entry and not entry.is_open)
        if self.is_open and not knows:
            raise RoundError("That would give the word away. Finish your own try first.")

    def check_end(self, user_id: int, is_moderator: bool) -> None:
        """A racer who is ahead must not be able to stop the others."""
        if user_id != self.starter.id and not is_moderator:
            raise RoundError(
                f"Only whoever started this {self.mode.name}, or a moderator, ends it."
            )
        if self.mode.timed and any(entry.starter.id != user_id for entry in self.playing):
            raise RoundError("Others are still racing. It ends when they are done or time is up.")

    def ended(self, now: datetime, unfinished: State = State.EXPIRED) -> Self:
        """`unfinished` is what becomes of the rounds that are still open."""
        entries = (replace(e, state=unfinished) if e.is_open else e for e in self.entries)
        return replace(self, is_open=False, ends=min(now, self.ends), entries=tuple(entries))

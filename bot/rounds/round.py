"""A round and its moves. Each move returns a new round or raises `RoundError`."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from enum import StrEnum
from typing import NamedTuple, Self

from bot.core import own_lists
from bot.core.game import Game
from bot.core.player import Player
from bot.errors import RoundError
from bot.pastes.text import plain
from bot.rounds.modes import Mode, Replies, is_solved
from bot.rounds.setup import SHOWN_WORDS
from bot.solver import Row, is_offensive
from bot.solver.rules import Board, Word, hard_mode_fault

NOBODY = 0  # Stands for a player who has deleted their data.
TURN_WAIT = timedelta(minutes=2)  # When taking turns, before one player may guess twice in a row.
LATE_START = timedelta(minutes=2)  # Whoever joins a race with less left plays it unranked.


class State(StrEnum):
    OPEN = "open"
    WON = "won"
    LOST = "lost"
    GIVEN_UP = "given up"
    EXPIRED = "expired"
    CANCELLED = "cancelled"  # Its channel was deleted. Nobody gets a result.


WINNOW = Player(NOBODY, "Winnow")  # Plays the solver's own games.


class PlayedTurn(NamedTuple):
    player: Player
    word: Word
    replies: Replies


def read_word(game: Game, typed: str) -> Word:
    """The letters that were typed, as the game's list writes them.

    Accents may be left out, if only one of its words then fits.
    """
    words = game.words
    word = words.read(plain(typed))
    if word not in words:
        alike = own_lists.alike_but_for_accents(words, word)
    elif not words.alphabet.isascii() and own_lists.allows_wordles(words):
        # An English list gains Wordle's words, which give way to its own: CREPE to CRÊPE.
        alike = [it for it in own_lists.alike_but_for_accents(words, word) if it in words.secrets]
    else:
        return word
    return alike[0] if len(alike) == 1 else word


def word_fault(game: Game, word: Word) -> str | None:
    """Why `word` cannot be guessed at any point of that game, or None if it can."""
    words = game.words
    if not word:
        return f"A guess is a word of {words.length} letters."
    if not game.own_words or word in words or len(word) != words.length:
        return words.fault(word)
    unlisted = f"{words.capitals(word)} is not in this round's list."
    if alike := own_lists.alike_but_for_accents(words, word):
        return f"{unlisted} Did you mean {' or '.join(map(words.capitals, alike[:3]))}?"
    if not game.any_guess:
        return unlisted
    if not own_lists.is_in_script(words, word):
        return f"{words.capitals(word)} is not in this round's alphabet."
    return None


def _allowing(game: Game, guesses: Iterable[Word]) -> Game:
    """The solver knows only listed words, so its list gains any others that were guessed."""
    unlisted = [word for word in guesses if word not in game.words] if game.any_guess else []
    if not unlisted:
        return game
    return replace(game, own_words=own_lists.also_allowing(game.own_words, unlisted))


@dataclass(frozen=True, kw_only=True)
class Round:
    guild_id: int  # 0 in direct messages.
    channel_id: int  # A private round follows its player to wherever they last guessed.
    starter: Player
    mode: Mode
    game: Game
    day: date  # When it began, in the server's time zone.
    began: datetime
    touched: datetime
    secrets: tuple[Word, ...] = field(default=(), repr=False)  # One for each board.
    usual_words: bool = True  # It is on the server's own choice of list, and that is long enough.
    takes_turns: bool = False
    contest_id: int = 0  # Of its race or challenge.
    setter_name: str = field(default="", compare=False)  # Of whoever set a challenge's word.
    deadline: datetime | None = None
    bot_guesses: int = 0  # How many the solver needs against this round's host.
    turns: tuple[PlayedTurn, ...] = ()
    state: State = State.OPEN
    assisted: bool = False
    advised: tuple[Player, ...] = ()  # Who has had a hint or advice on it, onlookers included.
    message_id: int | None = field(default=None, compare=False)  # Of a public round's board.
    id: int = 0

    @property
    def boards(self) -> tuple[Board, ...]:
        return tuple(
            tuple(Row(turn.word, reply) for turn in self.turns if (reply := turn.replies[board]))
            for board in range(self.game.boards)
        )

    @property
    def rows(self) -> Board:
        """Of a round with one board."""
        (board,) = self.boards
        return board

    @property
    def secret(self) -> Word:
        """Of a round with one board."""
        (secret,) = self.secrets
        return secret

    @property
    def played(self) -> tuple[tuple[Word, Replies], ...]:
        """The turns as the solver takes them."""
        return tuple((turn.word, turn.replies) for turn in self.turns)

    @property
    def solver_game(self) -> Game:
        """The game in which the solver can follow those turns."""
        return _allowing(self.game, (turn.word for turn in self.turns))

    @property
    def shown_words(self) -> Sequence[Word]:
        """Where the secret is on a list that is short enough to show: that list."""
        game = self.game
        if game.rules.secrets_only:
            return game.words.secrets
        is_short = game.boards == 1 and len(game.words.guesses) <= SHOWN_WORDS
        return sorted(it for it in game.words.guesses if not is_offensive(it)) if is_short else ()

    @property
    def slot(self) -> str | None:
        """The place that it keeps from other rounds. An only attempt keeps it after its end."""
        if not (self.is_open or self.mode.one_attempt):
            return None
        ids = self.guild_id, self.channel_id, self.starter.id
        return self.mode.slot(*ids, self.day, self.contest_id)

    @property
    def is_open(self) -> bool:
        return self.state is State.OPEN

    @property
    def began_late(self) -> bool:
        return self.deadline is not None and self.deadline - self.began < LATE_START

    @property
    def ranked(self) -> bool:
        return self.mode.ranked and self.usual_words and not self.began_late

    @property
    def guesses_by_player(self) -> Counter[Player]:
        names = {player.id: player for player, _, _ in self.turns}
        return Counter(names[player.id] for player, _, _ in self.turns if player.id != NOBODY)

    @property
    def helped_players(self) -> list[Player]:
        return [player for player in self.advised if self.is_player(player.id)]

    def is_player(self, user_id: int) -> bool:
        return user_id in (self.starter.id, *(turn.player.id for turn in self.turns))

    def is_in_view(self, guild_id: int, channel_id: int) -> bool:
        """A shared round is played in its channel, and a private one anywhere in its server."""
        return guild_id == self.guild_id and (self.mode.private or channel_id == self.channel_id)

    def check_access(self, user_id: int) -> None:
        if not self.mode.anyone_guesses and user_id != self.starter.id:
            raise RoundError("That round is someone else's. Start your own with /play.")

    def check_open(self, user_id: int) -> None:
        self.check_access(user_id)
        if not self.is_open:
            raise RoundError("That round is over. Start another with /play.")

    def check_turn(self, user_id: int, now: datetime) -> None:
        self.check_open(user_id)
        wait = (self.touched + TURN_WAIT - now).total_seconds()
        if self.takes_turns and self.turns and self.turns[-1].player.id == user_id and wait > 0:
            raise RoundError(
                "It is someone else's turn. "
                f"If nobody takes it, you may go again in {math.ceil(wait)} seconds."
            )

    def guess(self, player: Player, typed: str, now: datetime) -> Self:
        self.check_turn(player.id, now)
        word = read_word(self.game, typed)
        if fault := self.fault(word):
            raise RoundError(f"{fault} That cost no turn.")
        after = self.with_turn(player, word)
        return replace(after, touched=now, assisted=self.assisted or bool(after.helped_players))

    def with_turn(self, player: Player, word: Word) -> Self:
        """The round once the host has replied to `word`, which is not checked."""
        game = _allowing(self.solver_game, [word])
        replies = self.mode.host(game, self.secrets, self.boards, word)
        after = replace(self, turns=(*self.turns, PlayedTurn(player, word, replies)))
        if all(is_solved(self.game, board) for board in after.boards):
            return replace(after, state=State.WON)
        return replace(after, state=State.LOST) if len(after.turns) >= self.game.limit else after

    def fault(self, word: Word) -> str | None:
        """Why `word` cannot be the next guess, or None if it can."""
        words = self.game.words
        if fault := word_fault(self.game, word):
            return fault
        if word in (turn.word for turn in self.turns):
            return f"{words.capitals(word)} was already played."
        if self.game.hard and (fault := hard_mode_fault(word, self.rows)):
            return f"Hard mode: {fault}."
        return None

    def may_give_up(self, user_id: int, is_moderator: bool) -> bool:
        return user_id == self.starter.id or is_moderator

    def check_give_up(self, user_id: int, is_moderator: bool) -> None:
        self.check_open(user_id)
        if not self.may_give_up(user_id, is_moderator):
            raise RoundError("Only the player who started this round or a moderator can give up.")

    def give_up(self, user_id: int, is_moderator: bool, now: datetime) -> Self:
        self.check_give_up(user_id, is_moderator)
        return replace(self, state=State.GIVEN_UP, touched=now)

    def check_hint(self, user_id: int) -> None:
        self.check_open(user_id)
        if not self.mode.hints:
            raise RoundError(f"A {self.mode.name} has no hints.")
        if not self.is_player(user_id):
            raise RoundError("Only this round's players can take a hint. Guess first to join them.")

    def advise(self, player: Player) -> Self:
        """Note a hint or advice. An onlooker's makes it assisted only if they go on to guess."""
        if not self.is_open or player.id in dict(self.advised):
            return self
        assisted = self.assisted or self.is_player(player.id)
        return replace(self, advised=tuple(sorted((*self.advised, player))), assisted=assisted)

    def aged(self, now: datetime, idle: timedelta) -> Self:
        """The round as it stands at `now`: expired, if it is out of time or has long been idle."""
        stale = now - self.touched >= idle or (self.deadline and now >= self.deadline)
        return replace(self, state=State.EXPIRED) if stale and self.is_open else self


# Tell whether rows that were given to /assist or /review are those of an open round.
#
# The round's secret plays no part in this. If it did, a player could test words against it, by
# seeing whether they were told that the round is assisted.


def is_copy(round_: Round, boards: Sequence[Board], wordless: bool) -> bool:
    """Whether advice on `boards` would be advice on the round."""
    if not round_.turns:
        return False
    return round_.boards == tuple(boards) or any(
        _share_rows(mine, theirs, wordless) for mine in round_.boards for theirs in boards
    )


def _share_rows(mine: Board, theirs: Board, wordless: bool) -> bool:
    """Any two games may have a row in common, so it takes two."""
    if min(len(mine), len(theirs)) < 2:
        return False
    same_grid = [row.reply for row in mine] == [row.reply for row in theirs]
    return set(mine) <= set(theirs) or set(theirs) <= set(mine) or (wordless and same_grid)

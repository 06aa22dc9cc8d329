"""Set a round up: check the options of /play, and draw the secrets."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from bot.core.game import Game
from bot.errors import RoundError
from bot.rounds.modes import Mode
from bot.solver import RULES, Solver
from bot.solver.playout import play_all
from bot.solver.rules import Word, check_boards, check_hard_mode
from bot.solver.words import OWN, built_in, own, read

SHOWN_WORDS = 40  # On a board, to guess from. More would not fit a phone's screen.


# What a player asks of /play, and whether those options go together.


@dataclass(frozen=True)
class Setup:
    mode: Mode
    rules: str = "wordle"
    hard: bool | None = None  # None: as the player's settings say.
    boards: int = 1
    # A list's name, its words, or an earlier game whose list to use again. None: the server's.
    words: str | Game | None = None
    takes_turns: bool = False

    def check(self, guild_id: int) -> None:
        mode = self.mode
        if mode.needs_server and not guild_id:
            raise RoundError(
                f"A {mode.name} round needs a server. Here you can play solo: just /play."
            )
        too_many_boards = self.boards > 1 and not mode.several_boards
        if too_many_boards or mode.only_rules not in (None, self.rules):
            raise RoundError(
                f"A {mode.name} round is always Wordle. For another game, leave out the mode."
            )
        if self.words and mode.daily:
            raise RoundError(
                "The server word comes from the server's list, so that everyone gets the same one."
            )
        if self.takes_turns and not mode.anyone_guesses:
            raise RoundError("Taking turns needs a shared board. Choose mode:together.")
        check_hard_mode(RULES[self.rules], bool(self.hard))
        check_boards(RULES[self.rules], bool(self.hard), self.boards, mode.adversary)

    def game(self, plays_hard: bool) -> Game:
        """On the classic list. `plays_hard` is the starter's setting, which binds nobody else."""
        alone = not (self.mode.anyone_guesses or self.mode.contest)
        game = Game(
            word_list="classic",
            rules_name=self.rules,
            boards=self.boards,
            adversary=self.mode.adversary,
            familiar=True,
        )
        habit = plays_hard and alone and game.can_be_hard
        return replace(game, hard=habit if self.hard is None else self.hard)


# Draw secrets, from the operating system's secure random source.


@cache
def _likely_secrets(list_name: str) -> tuple[Word, ...]:
    """A built-in list's secrets, less those that are on it only in case."""
    return tuple(sorted(set(built_in(list_name).clean_secrets) & set(read("likely"))))


def pool(game: Game) -> Sequence[Word]:
    """The words that may be a round's secret. None is offensive."""
    if game.word_list in ("classic", "nyt"):
        return _likely_secrets(game.word_list)
    return game.words.clean_secrets


def draw(game: Game) -> tuple[Word, ...]:
    """A different secret for each board. An adversary has none."""
    drawn: list[Word] = []
    for _ in range(0 if game.adversary else game.boards):
        drawn.append(secrets.choice([word for word in pool(game) if word not in drawn]))
    return tuple(drawn)


def draw_daily(words: Sequence[Word], earlier: Sequence[Word]) -> Word:
    """A secret not yet used in this pass through `words`. `earlier` is oldest first."""
    known = set(words)
    earlier = [word for word in earlier if word in known]
    used = set(earlier[len(earlier) - len(earlier) % len(words) :])
    return secrets.choice([word for word in words if word not in used])


def with_short_list(game: Game) -> Game:
    """Where guesses must be secrets: the game on a few words, any of which the solver can find."""
    if not game.rules.secrets_only:
        return game
    words = pool(game)
    size = min(SHOWN_WORDS, len(words))
    while True:
        drawn = sorted(secrets.SystemRandom().sample(words, size))
        if not play_all(Solver(drawn, game.rules_name, familiar=True)).losses:
            return replace(game, word_list=OWN, own_words=own(drawn).text, any_guess=False)
        size -= 1  # Among words that are much alike, only a shorter list can be won.

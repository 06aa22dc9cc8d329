"""One description of a game, for puzzles, rounds, reviews and the bench alike."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from bot.core import own_lists
from bot.solver import RULES, Rules, Solver, WordList
from bot.solver.rules import guess_limit
from bot.solver.words import OWN, built_in


@dataclass(frozen=True, kw_only=True)
class Game:
    """It is stored as JSON, so a new field needs a default but no migration."""

    word_list: str = "nyt"  # The name of a built-in list, or `OWN`.
    own_words: str = field(default="", repr=False)  # When the list is `OWN`: its `WordList.text`.
    list_name: str = field(default="", compare=False)  # What the list was saved as, if it was.
    # The member who saved or pasted the list, if one did. The game goes with their data.
    list_owner: int = field(default=0, compare=False)
    is_server_default: bool = field(default=False, compare=False)  # The list was, at the start.
    list_number: int = field(default=0, compare=False)  # Of the saved list, which may be renamed.
    # A round on an own list takes any word of its length and script as a guess.
    any_guess: bool = field(default=False, compare=False)
    # How a list that was just given was read. It is not stored, so it is shown only once.
    list_note: str = field(default="", compare=False, repr=False)
    not_todays: bool = field(default=False, compare=False)  # The player has said so of a puzzle.
    rules_name: str = "wordle"
    hard: bool = False
    boards: int = 1  # How many secrets each guess is played against.
    adversary: bool = False  # The host keeps no secret, and dodges each guess, as Absurdle's does.
    familiar: bool | None = None  # Advise only words that people know. None: on for nyt alone.
    revision: int = 0  # Of the stored history of answers. 0 is the shipped history alone.

    @property
    def rules(self) -> Rules:
        return RULES[self.rules_name]

    @property
    def limit(self) -> int:
        return guess_limit(self.rules, self.boards, self.adversary)

    @property
    def words(self) -> WordList:
        """Cheap enough for any move: lists in use are kept."""
        if self.word_list == OWN:
            return own_lists.from_text(self.own_words)
        return built_in(self.word_list)

    @property
    def can_be_hard(self) -> bool:
        return self.boards == 1 and self.rules.coloured

    @property
    def is_unusual(self) -> bool:
        """Whether it is other than Wordle on one of the built-in lists."""
        is_wordle = (self.rules_name, self.boards, self.adversary) == ("wordle", 1, False)
        return self.word_list == OWN or not is_wordle

    def with_words(
        self,
        words: WordList,
        name: str = "",
        *,
        owner: int = 0,
        is_server_default: bool = False,
        note: str = "",
    ) -> Self:
        return replace(
            self,
            word_list=words.name,
            own_words=words.text,
            list_name=name,
            list_owner=owner,
            list_note=note,
            is_server_default=is_server_default,
        )

    def with_list_of(self, other: "Game") -> Self:
        return self.with_words(
            other.words,
            other.list_name,
            owner=other.list_owner,
            is_server_default=other.is_server_default,
            note=other.list_note,
        )

    def shares_rows_with(self, other: Self) -> bool:
        """Whether rows played in one game mean the same in the other."""
        return (self.own_words, self.rules_name, self.boards, self.adversary) == (
            other.own_words,
            other.rules_name,
            other.boards,
            other.adversary,
        )

    def solver(
        self, strategy: str = "best", *, use_book: bool = True, history: Iterable[str] | None = None
    ) -> Solver:
        """`history` is the answers that `revision` stands for, which only storage knows."""
        return Solver(
            self.words,
            self.rules_name,
            self.hard,
            strategy,
            use_book=use_book,
            history=history,
            familiar=self.familiar,
            boards=self.boards,
            adversary=self.adversary,
        )


# The games that a player can name: Wordle, and those with other boards, rules or another host.


class Variant(NamedTuple):
    name: str
    summary: str  # Beside the name, among the choices of the `game` option.
    boards: int = 1
    adversary: bool = False
    rules_name: str = "wordle"

    @property
    def key(self) -> str:
        """The value of the `game` option, such as "guess-the-word"."""
        return self.name.lower().replace(" ", "-")


WORDLE = Variant("Wordle", "one word")
ABSURDLE = Variant("Absurdle", "the word dodges you", adversary=True)
VARIANTS = {
    variant.key: variant
    for variant in (
        WORDLE,
        Variant("Dordle", "two words at once", boards=2),
        Variant("Quordle", "four words at once", boards=4),
        Variant("Octordle", "eight words at once", boards=8),
        ABSURDLE,
        Variant("Mastermind", "only how many greens and yellows", rules_name="counts"),
        Variant("Guess the Word", "only how many letters are in place", rules_name="matches"),
    )
}
# By their number of boards: the games whose tiles are Wordle's and whose secrets are fixed.
WITH_BOARDS = {
    variant.boards: variant
    for variant in VARIANTS.values()
    if variant.rules_name == WORDLE.rules_name and not variant.adversary
}


def variant_of(game: Game) -> Variant:
    """The terminal can set Absurdle's host to any rules, and that is still Absurdle."""
    if game.adversary:
        return ABSURDLE
    return next(
        variant
        for variant in VARIANTS.values()
        if (variant.boards, variant.rules_name) == (game.boards, game.rules_name)
    )


def played_as(game: Game, variant: Variant, wordle: Game) -> Game:
    """`game` as another variant. `wordle` has the player's usual list and hard mode for Wordle.

    The other games use the classic list, with no hard mode. A list that was not the usual one
    must have been chosen, so it stays.
    """
    was = variant_of(game)
    if variant == was:
        return game
    before, after = (wordle if it == WORDLE else Game(word_list="classic") for it in (was, variant))
    game = replace(
        game,
        boards=variant.boards,
        adversary=variant.adversary,
        rules_name=variant.rules_name,
        hard=after.hard,
    )
    is_usual = game.word_list == before.word_list != OWN
    return game.with_words(after.words) if is_usual else game

"""The options that a player typed, laid over those of their open board or their defaults."""

from dataclasses import dataclass, replace

from bot.boards.board import Options
from bot.errors import PasteError
from bot.pastes.word_lists import read_word_list
from bot.services.workers import Workers
from bot.solver import LISTS, RULES
from bot.solver.strategies import suits
from bot.solver.words import OWN, built_in


@dataclass(frozen=True)
class Choices:
    """None means "not given"."""

    word_list: str | None = None  # A list's name, or its words.
    file: bytes | None = None
    rules: str | None = None
    hard: bool | None = None
    strategy: str | None = None

    async def over(self, base: Options, workers: Workers, user_id: int) -> Options:
        rules = RULES[self.rules or base.rules]
        # What was only inherited gives way to the rules; what was asked for gets an error.
        options = replace(
            base,
            rules=rules.name,
            hard=(base.hard and rules.coloured) if self.hard is None else self.hard,
            strategy=self.strategy or (base.strategy if suits(base.strategy, rules) else "best"),
        )
        name = (self.word_list or "").strip().lower()
        if name and self.file is not None:
            raise PasteError("Give a list or a file, not both.")
        if self.file is None and (name in LISTS or name.isalnum()):
            return replace(options, word_list=built_in(name).name, own_words="")
        source = name if self.file is None else self.file
        if source == "":
            return options
        words = await workers.solve(
            user_id, lambda: read_word_list(source), heavy=len(source) > 5000
        )
        return replace(options, word_list=OWN, own_words=" ".join(words.secrets))

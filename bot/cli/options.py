"""Options and input that several commands share."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from bot import screenshots
from bot.cli.history import stored_history
from bot.core.game import ABSURDLE, WITH_BOARDS, WORDLE, Game, Variant
from bot.errors import PasteError
from bot.pastes.files import decode, read_file
from bot.pastes.text import MAX_CHARACTERS
from bot.pastes.word_lists import MAX_BYTES, encoding_note, notes, read_word_list
from bot.solver import LISTS, RULES, STRATEGIES, Solver, WordList
from bot.solver.rules import check_boards
from bot.solver.turns import Turn
from bot.solver.words import built_in

PasteArgument = Annotated[
    list[str] | None,
    typer.Argument(metavar="[TEXT|-]", help="Rows, like 'crane BYBGB', or - for standard input."),
]
Image = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A screenshot of the game: PNG, JPEG or WebP.")
]
Guesses = Annotated[str, typer.Option(help="The words played, if the rows have none.")]
ListName = Annotated[
    str | None,
    typer.Option(
        "--list",
        metavar="NAME|FILE",
        help=f"{', '.join(LISTS)}, or a file of words. Default: nyt for Wordle, else classic.",
    ),
]
RulesName = Annotated[str, typer.Option(help=f"{', '.join(RULES)}.")]
StrategyName = Annotated[str, typer.Option(help=f"{', '.join(STRATEGIES)}.")]
Hard = Annotated[bool, typer.Option("--hard", help="Hard mode: every hint must be used.")]
Familiar = Annotated[
    bool | None, typer.Option(help="Keep to words that people know. Default: only for nyt.")
]
Boards = Annotated[
    int | None,
    typer.Option(metavar="N", help="2, 4 or 8 for Dordle, Quordle or Octordle."),
]
Adversary = Annotated[bool, typer.Option("--adversary", help="Against Absurdle's host.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]

_STYLES = {"G": "bold white on green", "Y": "bold black on yellow", "B": "bold white on grey35"}


def word_list(name: str) -> WordList:
    if name.lower() in LISTS:
        return built_in(name.lower())
    try:
        reading = read_word_list(read_file(name, MAX_BYTES))
    except OSError as error:
        raise PasteError(
            f"The list {name} cannot be read: {error.strerror}. Give {', '.join(LISTS)} or a file."
        ) from error
    print(*notes(reading), *encoding_note(reading), sep="\n", file=sys.stderr)
    return reading.words


def game(list_name: str, rules: str, hard: bool, familiar: bool | None) -> Game:
    return Game(rules_name=rules, hard=hard, familiar=familiar).with_words(word_list(list_name))


def variant_game(
    list_name: str | None, rules: str, hard: bool, familiar: bool | None, variant: Variant
) -> Game:
    usual = "nyt" if variant == WORDLE else "classic"
    plain = game(list_name or usual, rules, hard, familiar)
    return replace(plain, boards=variant.boards, adversary=variant.adversary)


def chosen_variant(boards: int | None, adversary: bool) -> Variant | None:
    if boards is None and not adversary:
        return None
    boards = 1 if boards is None else boards
    check_boards(RULES["wordle"], False, boards, adversary)
    return ABSURDLE if adversary else WITH_BOARDS[boards]


def how_to_choose(variants: Sequence[Variant]) -> str:
    flags = ("--adversary" if it.adversary else f"--boards {it.boards}" for it in variants)
    ways = (f"{flag} for {it.name}" for flag, it in zip(flags, variants, strict=True))
    return f"Add {', or '.join(ways)}."


def solver_for(game: Game, strategy: str = "best") -> Solver:
    """With the history of answers that the bot on this machine has, where that matters."""
    return game.solver(strategy, history=stored_history() if game.word_list == "nyt" else None)


def read_text(parts: list[str] | None) -> str:
    """The arguments, or standard input when asked for or piped in."""
    for part in parts or ():
        if part.startswith("--") and part[2:].replace("-", "").strip("gybxwn012._?"):
            raise PasteError(f"There is no option {part}. See --help.")
    if parts != ["-"] and (parts or sys.stdin.isatty()):
        return " ".join(parts or ())
    most = 4 * MAX_CHARACTERS + 4  # Bytes, in the widest encoding.
    data = sys.stdin.buffer.read(most + 1)
    if len(data) > most:
        raise PasteError(f"That is more than {MAX_CHARACTERS:,} characters, which is the limit.")
    return decode(data).text


def read_image(path: Path | None) -> bytes | None:
    if path is None:
        return None
    try:
        return read_file(path, screenshots.MAX_BYTES)
    except OSError as error:
        raise PasteError(f"The picture {path} cannot be read: {error.strerror}.") from error


def row_text(solver: Solver, turn: Turn) -> Text:
    """The word on its colours, then the reply in plain letters for a terminal without colour.

    With several boards the word is plain, and each reply is on its colours.
    """
    word, reply = solver.words.capitals(turn.guess), turn.replies[0] or ""
    if solver.boards > 1:
        replies = (_on_colours(it, it) if it else Text("·" * len(word)) for it in turn.replies)
        return Text(" ").join([Text(word, "bold"), *replies])
    shown = _on_colours(word, reply) if solver.rules.has_tiles else Text(word, "bold")
    return Text.assemble(shown, f" {reply}")


def _on_colours(text: str, colours: str) -> Text:
    return Text.assemble(*zip(text, map(_STYLES.__getitem__, colours), strict=True))


def per_board(values: Sequence[str | None]) -> str | list[str | None] | None:
    """For JSON: a reply or a secret; or, with several boards, a list of them."""
    return values[0] if len(values) == 1 else list(values)

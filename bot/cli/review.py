"""`winnow review`."""

import json
from dataclasses import replace
from itertools import zip_longest
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from bot.assist.review import Played, ReviewQuestion, review_step
from bot.assist.review_text import each_left, remarks, score
from bot.cli import options
from bot.core.game import WORDLE, Variant
from bot.errors import PasteError
from bot.solver import Solver, Turn
from bot.solver.review import Review


def review(
    text: options.PasteArgument = None,
    image: options.Image = None,
    guesses: options.Guesses = "",
    secret: Annotated[
        str, typer.Option(help="The answer or answers, if you lost or gave no tiles.")
    ] = "",
    word_list: options.ListName = None,
    rules: options.RulesName = "wordle",
    hard: options.Hard = False,
    familiar: options.Familiar = None,
    boards: options.Boards = None,
    adversary: options.Adversary = False,
    as_json: options.Json = False,
) -> None:
    """Rate a finished game for skill and luck."""

    def solver_of(variant: Variant) -> Solver:
        return options.solver_for(options.variant_game(word_list, rules, hard, familiar, variant))

    variant = options.chosen_variant(boards, adversary)
    solver = solver_of(variant or WORDLE)
    paste = "" if not text and (image or (guesses and secret)) else options.read_text(text)
    played = Played(paste, guesses, secret, options.read_image(image), chosen=variant is not None)
    found = review_step(solver, played)
    if isinstance(found, ReviewQuestion) and found.certain:
        solver = solver_of(found.variants[0])
        found = review_step(solver, replace(found.played, chosen=True))
    if isinstance(found, ReviewQuestion):
        lines = [found.text]
        if found.variants:
            lines += [options.how_to_choose(found.variants)]
        elif found.shows_rows:
            lines += [
                "I read these rows. Put them right, and give them as text:",
                found.played.text,
            ]
        elif found.yes:
            lines += [f"If so, add: --secret {found.played.secret}"]
        raise PasteError("\n".join(lines))
    if as_json:
        print(json.dumps(_as_data(solver, found)))
        return
    Console().print(_as_table(solver, found))
    for index, remark in sorted(remarks(found, solver.words.capitals).items()):
        print(f"{solver.words.capitals(found.moves[index].turn.guess)}: {remark}")


def _as_data(solver: Solver, found: Review) -> dict[str, object]:
    said, several = remarks(found, solver.words.capitals), len(found.secrets) > 1
    moves = [
        {
            "word": move.turn.guess,
            "reply": options.per_board(move.turn.replies),
            "before": move.judgement.candidates,
            "after": move.after,
            "bot_guess": move.judgement.best.word,
            "expected": move.judgement.played.expected,
            "bot_expected": move.judgement.best.expected,
            "skill": move.skill,
            "luck": move.luck,
            "remark": said.get(index),
            **({"left": move.left} if several else {}),
        }
        for index, move in enumerate(found.moves)
    ]
    return {
        "secret": options.per_board([secret or None for secret in found.secrets]),
        "won": found.won,
        "finished": found.finished,
        "skill": found.skill,
        "luck": found.luck,
        "moves": moves,
        "bot_rows": [
            {"word": word, "reply": options.per_board(replies)} for word, replies in found.bot_turns
        ],
    }


def _as_table(solver: Solver, found: Review) -> Table:
    """With several boards it leaves out the replies, which would not fit."""
    upper, several = solver.words.capitals, solver.boards > 1

    def shown(turn: Turn) -> Text:
        return Text(upper(turn.guess)) if several else options.row_text(solver, turn)

    def mark(value: int | None) -> str:
        return "-" if value is None else str(value)

    marks = f"skill {found.skill}, luck {mark(found.luck)}"
    title = f"{upper(' '.join(filter(None, found.secrets))) or 'Lost'}: {marks} ({score(found)})"
    table = Table(
        "You", "Words left", "Winnow's move", "Skill", "Luck", "Winnow's game", title=title
    )
    for move, bot_row in zip_longest(found.moves, found.bot_turns):
        theirs = shown(bot_row) if bot_row else ""
        if move:
            words = f"{move.judgement.candidates:,} → {move.after:,}"
            words = " ".join(each_left(move)) if several else words
            skill, luck = mark(move.skill), mark(move.luck)
            table.add_row(
                shown(move.turn),
                words,
                upper(move.judgement.best.word),
                skill,
                luck,
                theirs,
            )
        else:
            table.add_row("", "", "", "", "", theirs)
    return table

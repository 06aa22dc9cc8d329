"""`winnow bench`."""

import json
import os
import sys
import time
from collections.abc import Sequence
from datetime import UTC, date, datetime
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer
from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Table

from bot.cli import options
from bot.core.game import WORDLE
from bot.errors import PasteError
from bot.history import days
from bot.solver import STRATEGIES
from bot.solver.backtest import play_days
from bot.solver.history import SHIPPED_UNTIL
from bot.solver.playout import play_all
from bot.solver.strategies import suits
from bot.solver.text import count
from bot.solver.trials import drawn_secrets, play_games


def bench(
    strategy: Annotated[
        list[str] | None,
        typer.Option(
            help="Repeat it or use commas for several; all for every one. [default: best]"
        ),
    ] = None,
    word_list: Annotated[
        str,
        typer.Option(
            "--list",
            metavar="NAME|FILE",
            help="nyt, classic, all, or a file of words. Default: classic, or nyt with --answers.",
        ),
    ] = "",
    rules: options.RulesName = "wordle",
    hard: options.Hard = False,
    familiar: options.Familiar = None,
    boards: options.Boards = None,
    adversary: options.Adversary = False,
    games: Annotated[
        int | None,
        typer.Option(min=1, max=100_000, help="With --boards: games to draw. Default: 1,000."),
    ] = None,
    seed: Annotated[int | None, typer.Option(help="With --boards: draws other games.")] = None,
    opener: Annotated[str, typer.Option(help="Open with this word.")] = "",
    answers: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Play these dated answers (CSV or JSON), knowing those up to two days before.",
        ),
    ] = None,
    stale: Annotated[
        bool, typer.Option("--stale", help="With --answers: know only the shipped history.")
    ] = False,
    book: Annotated[bool, typer.Option(help="Use the opening books.")] = True,
    threads: Annotated[int, typer.Option(min=1, max=64)] = min(os.cpu_count() or 1, 4),
    as_json: options.Json = False,
) -> None:
    """Play every secret of a list, real puzzles or drawn games, and compare strategies."""
    if stale and not answers:
        raise PasteError("--stale needs --answers FILE.")
    variant = options.chosen_variant(boards, adversary) or WORDLE
    if answers and variant != WORDLE:
        raise PasteError(f"--answers plays Wordle, not {variant.name}.")
    if (games, seed) != (None, None) and variant.boards == 1:
        raise PasteError("--games and --seed need --boards 2, 4 or 8.")
    puzzles = _puzzles(answers) if answers else {}
    list_name = word_list or ("nyt" if answers else "classic")
    game = options.variant_game(list_name, rules, hard, familiar, variant)
    make = partial(game.solver, use_book=book)
    words = make().words
    # Absurdle's host uses no chance, so one game tells all.
    trials: list[Sequence[str]] = [()] if adversary else []
    if game.boards > 1:
        trials += drawn_secrets(make(), games or 1000, seed or 0)
    names = ",".join(strategy or ["best"]).replace(",", " ").split()
    if "all" in names:
        names = [name for name in STRATEGIES if suits(name, game.rules, game.boards)]
    solvers = [make(name) for name in names]
    lines = []
    errors = Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as progress:
        for solver in solvers:
            task = progress.add_task(solver.strategy, total=len(puzzles or trials or words.secrets))
            advance = partial(progress.advance, task)
            started = time.perf_counter()
            first = words.lower(opener) or solver.choose(*solver.positions())
            if puzzles:
                until = SHIPPED_UNTIL if stale else date.max
                tally = play_days(partial(make, solver.strategy), puzzles, first, until, advance)
            elif trials:
                tally = play_games(solver, trials, first, threads, advance)
            else:
                tally = play_all(solver, first, threads, advance)
            figures = ("games", "total", "mean", "weighted_mean", "worst", "losses", "distribution")
            lines.append(
                {"strategy": solver.strategy, "opener": first}
                | {figure: getattr(tally, figure) for figure in figures}
                | ({"standard_error": tally.standard_error} if game.boards > 1 else {})
                | {"seconds": round(time.perf_counter() - started, 3)}
            )
    if as_json:
        print(json.dumps(lines))
    else:
        console = Console()
        console.width = console.width if console.is_terminal else 200
        weighted = not puzzles and not trials and len(set(words.weights)) > 1
        console.print(_as_table(lines, weighted))


def _puzzles(path: Path) -> days.Answers:
    from bot.history.answer_files import read_answer_file  # Late, as it loads dateutil.

    given = read_answer_file(path)
    puzzles = days.finished(given, datetime.now(UTC))
    if not puzzles:
        raise PasteError("None of those puzzles is over yet in every time zone.")
    if unfinished := len(given) - len(puzzles):
        print(f"Left out {count(unfinished, 'puzzle')} not yet over everywhere.", file=sys.stderr)
    shipped_days = (SHIPPED_UNTIL - min(puzzles)).days + 1
    if shipped_days > sum(day <= SHIPPED_UNTIL for day in puzzles):
        print(
            f"The file lacks days before {SHIPPED_UNTIL}. Their answers are in the shipped "
            "history, so the puzzles before them are played knowing too much.",
            file=sys.stderr,
        )
    return puzzles


def _as_table(lines: list[dict[str, Any]], weighted: bool) -> Table:
    table = Table("Strategy", "Opener", box=box.MARKDOWN, show_edge=False)
    kinds = {"Mean": "mean", "Weighted": "weighted_mean"} if weighted else {"Mean": "mean"}
    for heading in ("Total", *kinds, "Worst", "Losses"):
        table.add_column(heading, justify="right")
    table.add_column("Won in 1, 2, …")
    table.add_column("Time", justify="right")
    for line in lines:
        means = [f"{line[key]:.4f}" for key in kinds.values()]
        if "standard_error" in line:
            means[0] = f"{line['mean']:.3f} ± {line['standard_error']:.3f}"
        spread = " ".join(str(line["distribution"].get(n, 0)) for n in range(1, line["worst"] + 1))
        table.add_row(
            *(line["strategy"], line["opener"], f"{line['total']:,}", *means),
            *(str(line["worst"]), str(line["losses"]), spread, f"{line['seconds']:.1f} s"),
        )
    return table

"""`winnow assist`."""

import json
import sys
from collections.abc import Callable
from functools import cache

from rich.console import Console

from bot.assist.inputs import Input, Look, SetRows
from bot.assist.pasting import AsChosen, Continue, NewGameError, Paste
from bot.assist.puzzle import Puzzle
from bot.assist.reading import only_words
from bot.assist.step import Advised, Need, Outcome, Question, step
from bot.cli import options
from bot.core import text as render
from bot.core.game import ABSURDLE, WITH_BOARDS, WORDLE, Game, Variant, variant_of
from bot.errors import NAMED, PasteError
from bot.solver import Advice, BoardAdvice, Solver, Turn
from bot.solver.text import count

_SetUp = Callable[[Variant], tuple[Game, Solver]]  # By the options that were given.


def assist(
    text: options.PasteArgument = None,
    image: options.Image = None,
    guesses: options.Guesses = "",
    word_list: options.ListName = None,
    rules: options.RulesName = "wordle",
    strategy: options.StrategyName = "best",
    hard: options.Hard = False,
    familiar: options.Familiar = None,
    boards: options.Boards = None,
    adversary: options.Adversary = False,
    as_json: options.Json = False,
) -> None:
    """Get the next guess. With no input on a terminal, it is interactive."""

    @cache
    def set_up(variant: Variant) -> tuple[Game, Solver]:
        game = options.variant_game(word_list, rules, hard, familiar, variant)
        return game, options.solver_for(game, strategy)

    variant = options.chosen_variant(boards, adversary)
    puzzle = Puzzle(game=set_up(variant or WORDLE)[0], strategy=strategy)
    if not (text or image or guesses or as_json) and sys.stdin.isatty():
        _converse(set_up, puzzle, chosen=variant is not None)
        return
    paste = options.read_text(text) if text or not image else ""
    picture = options.read_image(image)
    advised = _advised(_step(set_up, puzzle, Paste(paste, guesses, picture, variant is not None)))
    if as_json:
        print(json.dumps(_as_data(advised)))
        return
    if (read_as := variant_of(advised.puzzle.game)) != variant_of(puzzle.game):
        print(f"Read as {read_as.name}.")
    _print(set_up, advised)


def _solver(set_up: _SetUp, puzzle: Puzzle) -> Solver:
    return set_up(ABSURDLE if puzzle.game.adversary else WITH_BOARDS[puzzle.game.boards])[1]


def _step(set_up: _SetUp, puzzle: Puzzle, given: Input) -> Outcome:
    """As a new game, if the input does not continue this one or shows itself to be another."""
    try:
        outcome = step(_solver(set_up, puzzle), puzzle, given)
    except NewGameError as new:
        return _step(set_up, puzzle.with_rows(()), new.paste)
    if isinstance(outcome, Question) and outcome.certain:
        return _step_as(set_up, outcome, outcome.variants[0])
    return outcome


def _step_as(set_up: _SetUp, asked: Question, variant: Variant) -> Outcome:
    game, solver = set_up(variant)
    return step(solver, Puzzle(game=game, strategy=asked.puzzle.strategy), AsChosen(asked.puzzle))


def _advised(outcome: Outcome) -> Advised:
    """A terminal has no buttons, so a question becomes an error that says how to answer it."""
    if isinstance(outcome, Advised):
        return outcome
    if outcome.need is Need.WINNING_WORDS:
        boards = (BoardAdvice(1, (), 0.0, False, len(rows)) for rows in outcome.puzzle.boards)
        return Advised(outcome.puzzle, Advice(None, 1, 0.0, boards=tuple(boards)), outcome.how)
    if outcome.need is Need.GAME:
        raise PasteError(f"{outcome.text} {options.how_to_choose(outcome.variants)}")
    lines = [outcome.text]
    lines += [f"It would fit with row {n} as {w} {reply}." for n, w, reply in outcome.corrections]
    if outcome.need is Need.BOARDS or any(row.doubtful for row in outcome.puzzle.rows):
        mend = "the unsure words with --guesses"
        if outcome.need is Need.BOARDS:
            mend = "a picture of all the boards"
        elif any(row.unsure_colours for row in outcome.puzzle.rows):
            mend = "a clearer picture"
        lines += [f"I read the rows below. Give {mend}, or the rows as text."]
        lines += [
            f"Row {number}: {row.word} {' '.join(filter(None, row.replies))}"
            + (" (unsure)" if row.doubtful else "")
            for number, row in enumerate(outcome.puzzle.rows, 1)
        ]
    raise PasteError("\n".join(lines))


def _as_data(advised: Advised) -> dict[str, object]:
    rows, advice = advised.puzzle.rows, advised.advice
    several = {"boards": [board._asdict() for board in advice.boards]}
    return {
        "rows": [
            {"word": r.word or None, "reply": options.per_board(r.replies), "assumed": r.assumed}
            for r in rows
        ],
        "guess": advice.guess,
        "remaining": advice.remaining,
        "expected": advice.expected,
        "solved": advice.solved,
        "widened": advice.widened,
        "alternatives": [alternative._asdict() for alternative in advice.alternatives],
        "candidates": advice.candidates,
        **(several if len(advice.boards) > 1 else {}),
    }


def _print(set_up: _SetUp, advised: Advised) -> None:
    puzzle, advice = advised.puzzle, advised.advice
    solver, upper = _solver(set_up, puzzle), puzzle.game.words.capitals
    console = Console(highlight=False, markup=False, soft_wrap=True)
    for row in puzzle.rows:
        shown = options.row_text(solver, Turn(row.word or "?" * puzzle.length, row.replies))
        console.print(shown + (" (assumed)" if row.assumed and row.word else ""))
    if advice.guess is None:
        console.print(f"Solved in {len(puzzle.rows)}.", style="bold")
        return
    if assumed := ", ".join(map(upper, puzzle.words_never_shown)):
        console.print(f"If you played {assumed} (if not, give your words with --guesses):")
    console.print(f"Next guess: {upper(advice.guess)}", style="bold")
    notes = render.advice_notices(advice, len(puzzle.rows), puzzle.game.limit)
    if puzzle.next_word:
        notes.append(f"Now give the colours of {upper(puzzle.next_word)}.")
    lines = [render.advice_headline(advice), *render.advice_details(advice, upper)]
    if solver.boards > 1:
        lines = [f"Board {n}: {_left(board, upper)}" for n, board in enumerate(advice.boards, 1)]
        lines += [f"About {advice.expected:.1f} guesses to go.", *render.advice_risk(advice)]
    for line in (*lines, *notes):
        console.print(line.replace("**", ""))


def _left(board: BoardAdvice, upper: Callable[[str], str]) -> str:
    words = ", ".join(map(upper, board.candidates))
    if board.solved_in:
        return f"{words}, solved in {board.solved_in}"
    return f"{count(board.remaining, 'word')} left" + (f": {words}" if words else "")


def _converse(set_up: _SetUp, puzzle: Puzzle, chosen: bool) -> None:
    example = " ".join([puzzle.game.rules.example] * puzzle.game.boards)
    print(f"Type the reply to my word ({example}), or your word and its reply; or undo, new, quit.")
    states = [_advised(_step(set_up, puzzle, Look()))]  # Undo goes back through them.
    asked: Question | None = None
    _print(set_up, states[-1])
    while not states[-1].advice.solved:
        try:
            line = input("> ").strip()
        except EOFError:
            return
        if line.lower() in ("quit", "exit", "q"):
            return
        try:
            if line.lower() == "undo":
                states, asked = states[:-1] or states, None
            else:
                outcome = _answer(set_up, states[-1].puzzle, asked, line, chosen)
                asked = outcome if isinstance(outcome, Question) else None
                states.append(_advised(outcome))
        except NAMED as error:
            print(error, file=sys.stderr)
        else:
            _print(set_up, states[-1])


def _answer(
    set_up: _SetUp, puzzle: Puzzle, asked: Question | None, line: str, chosen: bool
) -> Outcome:
    """To a line. Words alone answer the last question."""
    if line.lower() == "new":
        return _step(set_up, puzzle, SetRows())
    if asked:
        about_rows = asked.need not in (Need.INPUT, Need.GAME)
        if about_rows and only_words(_solver(set_up, puzzle), line):
            return _step(set_up, asked.puzzle, Continue(Paste(guesses=line)))
    return _step(set_up, puzzle, Continue(Paste(line, chosen=chosen), at_prompt=True))

"""`winnow history`. It imports what it needs late, so that `winnow assist` starts quickly."""

import sys
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from bot.cli.hosting import no_database
from bot.errors import HostError
from bot.history import days
from bot.solver.history import SHIPPED_UNTIL, History, shipped
from bot.solver.text import count, upper
from bot.solver.vocabulary import grades

_MOST_GAPS_IN_A_ROW = 10

app = typer.Typer(help="Add past New York Times answers, for better advice.", no_args_is_help=True)
Create = Annotated[bool, typer.Option("--create", help="Make the database if there is none.")]


def stored_answers() -> days.Answers:
    from bot.core.settings import load_settings
    from bot.history import store as history_store

    return history_store.peek(load_settings().database_path)


def stored_history() -> History:
    """The history that the bot on this machine has. Advice does not fail for want of it."""
    try:
        return shipped().union(stored_answers().values())
    except HostError as error:
        print(f"{error} Only the shipped history is used.", file=sys.stderr)
        return shipped()


def staleness(answers: days.Answers) -> str:
    """Completes "The history …"."""
    ends = f"ends on {max(answers, default=SHIPPED_UNTIL)}"
    missing = len(days.missing(answers, datetime.now(UTC)))
    return f"{ends} and is " + (
        f"stale: it lacks {count(missing, 'day')}" if missing else "up to date"
    )


@app.command()
def update(
    pause: Annotated[float, typer.Option(min=0, max=60, help="Seconds between requests.")] = 0.25,
    create: Create = False,
) -> None:
    """Fetch the missing answers from the New York Times. It is safe while the bot runs."""
    import asyncio

    from bot.core.settings import load_settings

    database = _database(create)
    url, missing = load_settings().answer_feed_url, _missing()
    if missing:
        print(f"Asking {url} for {count(len(missing), 'day')}.", flush=True)
        try:
            asyncio.run(_fetch(database, url, missing, pause))
        finally:
            print(f"Added {count(len(set(missing) - set(_missing())), 'answer')}.")
    print(f"The history {staleness(stored_answers())}.")
    if set(missing) & set(_missing()):
        raise typer.Exit(1)


def _missing() -> list[date]:
    return days.missing(stored_answers(), datetime.now(UTC))


async def _fetch(database: Path, url: str, missing: list[date], pause: float) -> None:
    """Each answer is stored as it comes, so stopping loses none."""
    import asyncio

    from bot.history import feed
    from bot.history import store as history_store

    errors, gaps = Console(stderr=True, markup=False, highlight=False, soft_wrap=True), 0
    for day in track(missing, "", console=errors, transient=True, disable=not errors.is_terminal):
        try:
            word = await feed.fetch_patiently(url, day, first_wait=4 * pause)
        except feed.GapError as error:
            errors.print(str(error))
            if (gaps := gaps + 1) == _MOST_GAPS_IN_A_ROW:
                raise HostError("Too many in a row. Check ANSWER_FEED_URL.") from error
        except feed.FeedError as error:
            raise HostError(f"{error} Run this again later to carry on.") from error
        else:
            gaps = 0
            history_store.add_beside_bot(database, {day: word})
        await asyncio.sleep(pause)


@app.command("import")
def import_(file: Path, create: Create = False) -> None:
    """Add the dated answers in FILE, which is CSV or JSON. It is safe while the bot runs."""
    from bot.history import store as history_store
    from bot.history.answer_files import read_answer_file

    given = read_answer_file(file)
    database = _database(create)
    over = days.finished(given, datetime.now(UTC))
    wanted = {day: word for day, word in over.items() if day > SHIPPED_UNTIL}
    known = stored_answers()
    changes = {day: word for day, word in wanted.items() if known.get(day) != word}
    history_store.add_beside_bot(database, changes)
    corrected = changes.keys() & known.keys()
    print(f"Added {count(len(changes) - len(corrected), 'answer')}.")
    for day in sorted(corrected):
        print(f"Changed {day} from {upper(known[day])} to {upper(changes[day])}.")
    if had := len(wanted) - len(changes):
        print(f"The history already had {count(had, 'day')}.")
    _report_shipped_days({day: word for day, word in over.items() if day not in wanted})
    if unfinished := len(given) - len(over):
        print(f"Left out {count(unfinished, 'puzzle')} not yet over in every time zone.")
    for day, word in changes.items():
        if word not in grades():
            print(f"{upper(word)} of {day} is on no list. If it is a slip, import the day again.")
    print(f"The history {staleness(known | changes)}.")


def _report_shipped_days(given: days.Answers) -> None:
    """The shipped answers have no dates, so only a word that is none of them is seen to differ."""
    if given:
        print(
            f"Left out {count(len(given), 'day')} up to {SHIPPED_UNTIL}, "
            "as Winnow ships with those answers."
        )
    for day, word in given.items():
        if word not in shipped():
            print(f"{upper(word)} of {day} contradicts them: it was not an answer by then.")


def _database(create: bool) -> Path:
    """The database, named and ready to write. One that is missing is not made unasked.

    It may well be that the bot uses another, which a .env in some other folder names.
    """
    from bot.core import database_file
    from bot.core.settings import load_settings

    settings = load_settings()
    path, is_named = settings.database_path, "database_path" in settings.model_fields_set
    is_new = not database_file.exists(path)
    if is_new and not (create or is_named):
        raise HostError(f"{no_database(path)} To make a new one there, add --create.")
    database_file.prepare(path)
    print(f"Made the database {path}." if is_new else f"Using the database {path}.", flush=True)
    return path

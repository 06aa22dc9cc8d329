"""The host's commands. They import what they need late, so that `winnow assist` starts quickly."""

import importlib.util
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from bot import memory
from bot.core import logs
from bot.errors import HostError

_IF_ANOTHER = (
    "If the bot uses another, run this as the bot's user, in the folder with its .env, "
    "or set DATABASE_PATH."
)


def demo(
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="Default: any free one.")
    ] = None,
) -> None:
    """Try the real bot in a simulated Discord, in your browser. It needs no token."""
    if importlib.util.find_spec("simcord") is None:
        raise HostError("The demo needs the demo extra. From a checkout: pip install '.[demo]'")
    import asyncio

    from bot.demo import run_demo

    logs.set_up("WARNING")
    asyncio.run(run_demo(port))


def setup() -> None:
    """Ask for the token, configure the application, write .env and print the invite link."""
    from bot.cli.first_run import set_up

    logs.set_up("ERROR")
    set_up()


def run() -> None:
    """Run the bot on Discord. In a terminal, with no token yet, it begins with setup."""
    memory.use_one_heap()

    import asyncio

    from bot.app import create_bot, serve
    from bot.core.settings import load_settings

    if not load_settings().discord_token.get_secret_value() and sys.stdin and sys.stdin.isatty():
        setup()
    settings = load_settings()
    logs.set_up(settings.log_level, settings.discord_token.get_secret_value())
    if sys.platform == "win32":
        asyncio.run(serve(create_bot(settings)))
    else:
        import uvloop  # It takes a tenth less of the event loop's time than asyncio's own.

        uvloop.run(serve(create_bot(settings)))


def doctor() -> None:
    """Check the settings, the database and the data files. It changes nothing."""
    from bot.cli.checks import run_checks

    if not run_checks():
        raise typer.Exit(1)


def no_database(path: Path) -> str:
    return f"There is no database at {path}. {_IF_ANOTHER}"


def _unwind_on_signals() -> None:
    """End as on Ctrl+C, which removes temporary files, when asked to stop or the terminal goes."""
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)  # Windows has no SIGHUP.
        if number and signal.getsignal(number) is not signal.SIG_IGN:  # As under nohup.
            signal.signal(number, lambda received, _: sys.exit(128 + received))


def backup(
    file: Path, force: Annotated[bool, typer.Option("--force", help="Replace FILE.")] = False
) -> None:
    """Copy the database to FILE. It is safe while the bot runs."""
    from bot.core import database_file
    from bot.core.settings import load_settings

    _unwind_on_signals()
    path = load_settings().database_path
    if not database_file.exists(path):
        raise HostError(no_database(path))
    database_file.inspect(path)
    database_file.back_up(path, file, overwrite=force)
    print(f"Copied {path} to {file}.")


def restore(file: Path) -> None:
    """Put the backup FILE in the database's place. Stop the bot first."""
    from bot.core.settings import load_settings
    from bot.privacy import restoring
    from bot.solver.text import count

    _unwind_on_signals()
    path = load_settings().database_path
    restored = restoring.restore(file, path)
    print(f"Restored {path} from {file}.")
    if restored.old:
        print(f"The old database is now {restored.old}.")
    else:
        print(f"There was no database there before. {_IF_ANOTHER}")
    if restored.deleted_again:
        members = count(restored.deleted_again, "member")
        print(f"Left out {members} who deleted their data after the backup was made.")
    if restored.deletions_unknown:
        print(
            "The old one is too damaged to say who deleted their data after the backup was made. "
            "Anyone who did is back, and must delete it again in /settings."
        )

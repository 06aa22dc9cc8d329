"""The `winnow` command."""

import gc
import io
import os
import sys

import typer

# NumPy reads this when it is imported. Otherwise it starts a thread for each core, and they spin
# for a tenth of a second. Winnow's matrices are too small to gain from them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from bot.cli import assist, bench, history, hosting, review
from bot.errors import NAMED, HostError

app = typer.Typer(
    help="Winnow, the Wordle bot for Discord. To look around without a token: winnow demo",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # They can show local variables, and so the token.
)
for _command in (assist.assist, review.review):
    # A reply such as -y--- is text, not an option.
    app.command(context_settings={"ignore_unknown_options": True})(_command)
for _other in (
    bench.bench,
    hosting.demo,
    hosting.setup,
    hosting.run,
    hosting.doctor,
    hosting.backup,
    hosting.restore,
):
    app.command()(_other)
app.add_typer(history.app, name="history")


def main() -> None:
    """Exit with 2 for bad input, and 1 for a fault of the machine or its settings."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # Not every terminal can show tiles.
    gc.freeze()  # What has been imported stays, so no collection need look at it, even at exit.
    try:
        app(prog_name="winnow")
    except NAMED as error:
        print(error, file=sys.stderr)
        sys.exit(1 if isinstance(error, HostError) else 2)

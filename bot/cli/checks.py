"""The checks of `winnow doctor`. Each returns what it found, or raises a named error."""

from datetime import UTC, datetime

from bot import screenshots
from bot.cli.history import staleness, stored_answers
from bot.core import database_file
from bot.core.settings import Settings, env_files, load_settings, read_env_file
from bot.core.solvers import warm_up_fully
from bot.errors import NAMED, HostError
from bot.history import days
from bot.solver import book
from bot.solver.vocabulary import DATA
from bot.solver.words import LISTS, built_in


def _settings() -> str:
    load_settings()
    found = env_files()
    unknown = {name.upper() for path in found for name in read_env_file(path)}
    unknown -= {name.upper() for name in Settings.model_fields}
    note = f"; not settings, so ignored: {', '.join(sorted(unknown))}" if unknown else ""
    return f"read from the environment{''.join(f' and {path}' for path in found)}{note}"


def _token() -> str:
    if not load_settings().discord_token.get_secret_value():
        raise HostError("DISCORD_TOKEN is not set. Run: winnow setup")
    return "set; only Discord can tell if it is right"


def _database() -> str:
    path = load_settings().database_path
    database_file.check_writable(path)
    if not path.exists():
        return f"{path} will be made at the first start"
    return f"{path} is sound, format {database_file.inspect(path)}"


def _data() -> str:
    if stale := [book.title(start) for start in book.starts() if not book.look_up(start)]:
        raise HostError(
            f"The word lists and books in {DATA} do not match ({', '.join(stale)}). "
            "Reinstall, or after changing a list run: make books"
        )
    sizes = ", ".join(f"{name} has {len(built_in(name).secrets):,} secrets" for name in LISTS)
    return f"{DATA} is sound; {sizes}"


def _history() -> str:
    """A stale history is no fault: advice is only a little worse for it."""
    settings, answers = load_settings(), stored_answers()
    if settings.answer_feed:
        return f"{staleness(answers)}; the bot fetches answers from {settings.answer_feed_url}"
    if days.missing(answers, datetime.now(UTC)):
        return f"{staleness(answers)}; set ANSWER_FEED=true, or run: winnow history update"
    return f"{staleness(answers)}; set ANSWER_FEED=true to keep it so"


def _solver() -> str:
    warm_up_fully()
    return "compiled and giving advice"


def _screenshots() -> str:
    screenshots.warm_up()
    return "the reader and its libraries load"


def run_checks() -> bool:
    sound = True
    checks = {
        "Settings": _settings,
        "Token": _token,
        "Database": _database,
        "Data": _data,
        "History": _history,
        "Solver": _solver,
        "Screenshots": _screenshots,
    }
    for title, check in checks.items():
        try:
            print(f"ok    {title}: {check()}")
        except NAMED as error:
            print(f"FAIL  {title}: {error}")
            sound = False
    return sound

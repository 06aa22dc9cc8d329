"""Slash options that several commands share."""

from collections.abc import Iterable, Mapping

from discord import app_commands

from bot.core.game import VARIANTS
from bot.lists.saved import SavedList, folded
from bot.solver import LISTS
from cogs.shared.actions import MENU_LIMIT

LIST_LABELS = {name: f"{name}: {purpose}" for name, purpose in LISTS.items()}
# A round's secret is drawn by Winnow, so there a list is only the words that it is drawn from.
ROUND_LIST_LABELS = {
    "classic": "classic: Wordle's original answers",
    "nyt": "nyt: those, and other words that the Times might pick",
    "all": "all: any word that Wordle accepts",
}


def choices(labels: Mapping[str, str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=label, value=value) for value, label in labels.items()]


def game_choices() -> list[app_commands.Choice[str]]:
    return choices({key: f"{game.name}: {game.summary}" for key, game in VARIANTS.items()})


def suggest_lists(
    text: str, saved: Iterable[SavedList], built_in: Mapping[str, str]
) -> list[app_commands.Choice[str]]:
    """Suggestions rather than fixed choices, so that words can be pasted instead."""
    labels = {one.label: one.label for one in saved} | dict(built_in)
    wanted = folded(text)
    fitting = {
        value: label for value, label in labels.items() if wanted in folded(label.partition(":")[0])
    }
    return choices(fitting)[:MENU_LIMIT]


def list_name(text: str | None) -> str | None:
    """Discord sends a suggestion's label, not its value, when it is typed over or re-run."""
    labels = [*LIST_LABELS.items(), *ROUND_LIST_LABELS.items()]
    typed = (text or "").strip().lower()
    return next((name for name, label in labels if typed in (name, label.lower())), text)

"""Saved lists, as /lists shows them and as files."""

import json
from collections.abc import Sequence

from bot.core import own_lists
from bot.core.text import escape
from bot.lists.saved import FEWEST_RANKED, Owner, SavedList
from bot.pastes.list_tables import names_the_words
from bot.pastes.word_lists import some
from bot.solver import WordList
from bot.solver.text import count

HOW_TO_USE = "Choose a list with `list` in /play, /assist, /hint or /review."
_MOST_NAMED = 50  # Offensive words, so that the page fits a message.


def overview(lists: dict[Owner, list[SavedList]], *, is_manager: bool) -> str:
    lines = []
    for owner, saved in lists.items():
        title = "This server's" if owner.guild_id else "Yours"
        lines.append(f"\n**{title}** ({len(saved)} of {owner.most_lists})")
        lines += (
            f"- {escape(one.name)} · {_size(one)}{' · ⭐ default' if one.is_default else ''}"
            for one in saved
        )
        if not saved and owner.guild_id:
            who = "Add" if is_manager else "A manager can add"
            lines.append(f"{who} words for rounds here: a theme, or another language.")
        elif not saved:
            lines.append("Save the words of a game that you play elsewhere, to get help with it.")
    return "## Word lists" + "\n".join(lines)


def _size(saved: SavedList) -> str:
    return f"{count(saved.secrets, 'word')} of {saved.length} letters"


def page(saved: SavedList, words: WordList, notes: Sequence[str], *, is_drawn: bool) -> str:
    """It shows some of the words, and so is only for the list's owner.

    `is_drawn` is whether its rounds can have a picture.
    """
    lines = list(map(escape, notes or [f"{_size(saved)}: {some(words, words.secrets)}."]))
    if saved.any_guess:
        lines.append(f"In a round, any word of {saved.length} letters can be guessed.")
    elif own_lists.allows_wordles(words):
        lines.append(f"{len(words.guesses):,} words can be guessed, with all of Wordle's.")
    elif saved.others:
        lines.append(f"{count(saved.others, 'more word')} can be guessed.")
    else:
        lines.append("Only these words can be guessed. **Guesses** allows more.")
    if offensive := words.secrets[len(words.clean_secrets) :]:
        shown = ", ".join(map(words.capitals, offensive[:_MOST_NAMED]))
        more = " and more" if len(offensive) > _MOST_NAMED else ""
        lines.append(f"Never a round's secret, as it may offend: ||{shown}||{more}.")
    if not is_drawn:
        lines.append("I cannot draw these letters, so its rounds are shown as text.")
    if saved.is_default:
        lines.append("⭐ New rounds and the server word use this list.")
        if len(words.clean_secrets) < FEWEST_RANKED:
            lines.append(f"They are unranked, as it has fewer than {FEWEST_RANKED} words.")
    return "\n".join([f"## {escape(saved.name)}", *(f"- {line}" for line in lines)])


def _as_data(words: WordList) -> dict[str, list[str]]:
    return {"secrets": list(words.secrets), "guesses": list(own_lists.other_guesses(words))}


def list_file(words: WordList) -> tuple[str, bytes]:
    """A name and contents. Giving the file back makes the same list."""
    # In plain text, a first word such as GUESS would be taken for a heading.
    if len(words.guesses) == len(words.secrets) and not names_the_words(words.secrets[0]):
        return "words.txt", "\n".join([*words.secrets, ""]).encode()
    return "words.json", json.dumps(_as_data(words), ensure_ascii=False, indent=0).encode()

"""The questions of `winnow setup`."""

import asyncio
import sys

import typer

from bot.app import application
from bot.app.connecting import PORTAL, is_well_formed
from bot.core.settings import bare_token, load_settings, write_env_file

_TOKEN = f"""Winnow needs the token of a Discord application.
  1. At {PORTAL}, choose New Application.
  2. Under Bot, choose Reset Token, and copy it."""
_CHAT = """
Winnow can record Wordle shares as they are posted, and import a channel's history. For that,
Discord sends it the text of messages in the channels that it can see (Message Content). It keeps
only scores, from the channels that a server's manager picks."""
_FEED = """
Winnow advises better if it knows which answers have been used. For that it asks
{url} for each finished puzzle, one a day once it has caught up.
It sends nothing about your servers or players."""


def set_up() -> None:
    """Nothing is written or changed until every question has been answered."""
    settings = load_settings()
    print(_TOKEN)
    token, found = _ask_for_token(settings.discord_token.get_secret_value())
    print(f"That is the token of {found.name}.")
    print(_CHAT)
    reads = _ask("Record shares from chat? (recommended)", settings.message_content_intent)
    print(_FEED.format(url=settings.answer_feed_url))
    feed_so_far = settings.answer_feed if "answer_feed" in settings.model_fields_set else None
    feed = _ask("Keep the answer history current? (recommended)", feed_so_far)
    needs_flag = reads and not found.reads_messages
    also = ", and switch on Message Content" if needs_flag else ""
    print(
        f"\nWinnow can set the scopes and permissions with which {found.name} is installed{also}."
    )
    may_edit = _ask("Change the application now?")

    _save(token, reads, feed)
    by_hand = []
    if not (may_edit and asyncio.run(application.allow_installing(token, reads))):
        by_hand.append(application.installing_by_hand(reads))
    if needs_flag and not (may_edit and asyncio.run(application.allow_reading_messages(token))):
        by_hand.append(application.READING_MESSAGES_BY_HAND)
    if by_hand:
        print("Discord refused a change." if may_edit else "The application is unchanged.")
        print(f"Set this by hand at {PORTAL}/{found.id}, then start Winnow again:")
        print(*(f"  - {step}" for step in by_hand), sep="\n")
    else:
        print("The application is set up.")
    print(
        f"\nInvite Winnow to your server:\n{application.invite_url(found.id, reads)}\n", flush=True
    )


def _ask(question: str, so_far: bool | None = None) -> bool:
    """Enter keeps an earlier answer, and otherwise says yes."""
    return typer.confirm(question, default=so_far is not False)


def _ask_for_token(so_far: str) -> tuple[str, application.Application]:
    prompt = "Paste the token (it stays hidden)"
    if so_far:
        prompt += ", or press Enter to keep the one that is set"
    while True:
        typed = typer.prompt(
            prompt, default=so_far or None, show_default=False, hide_input=sys.stdin.isatty()
        )
        token = bare_token(typed)
        if not (token and is_well_formed(token)):
            print("That has spaces or other stray characters. Copy the token alone.")
        elif found := asyncio.run(application.look_up(token)):
            return token, found
        else:
            print("Discord rejected that. Use the token under Bot, not the client secret or an id.")


def _save(token: str, reads: bool, feed: bool) -> None:
    values = {
        "DISCORD_TOKEN": token,
        # Left empty, it follows the application's switch, so the bot starts even while that is off.
        "MESSAGE_CONTENT_INTENT": "" if reads else "false",
        "ANSWER_FEED": "true" if feed else "false",
    }
    print(f"\nSaved in {write_env_file(values)}.")
    now = load_settings()
    in_force = (
        now.discord_token.get_secret_value() == token,
        (now.message_content_intent is not False) == reads,
        now.answer_feed == feed,
    )
    for name, is_in_force in zip(values, in_force, strict=True):
        if not is_in_force:
            print(
                f"{name} is also set in the environment or a .env, which overrides this. Unset it."
            )

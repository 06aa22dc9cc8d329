"""`winnow setup`, against the stand-in for Discord."""

import asyncio
import io
import logging
import os
import pty
import sys
import termios
from pathlib import Path

import discord
import pytest

from bot.cli import main
from bot.core.settings import load_settings
from tests.loopback import TOKEN, Loopback
from tests.loopback.api import Fault

ENV = Path(".env")
MESSAGE_CONTENT, MEMBERS = 1 << 19, 1 << 15  # The application's limited flags.
REVIEWED_MESSAGE_CONTENT = 1 << 18
WITH_REACTIONS, WITHOUT_REACTIONS = 274878008384, 274878008320  # Permissions.


@pytest.fixture
async def portal(monkeypatch):
    async with Loopback() as stand_in, asyncio.timeout(120):
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://{stand_in.address}/api")
        yield stand_in


@pytest.fixture
def setup(portal, monkeypatch, capsys):
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(sys, "argv", ["winnow", "setup"])

    def run():
        with pytest.raises(SystemExit) as exit_:
            main()
        return exit_.value.code, "".join(capsys.readouterr())

    async def answer(*lines):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return await asyncio.to_thread(run)

    return answer


def saved():
    settings = load_settings()
    token = settings.discord_token.get_secret_value()
    return token, settings.message_content_intent, settings.answer_feed


def installs(portal):
    config = portal.api.application["integration_types_config"]
    return [config[kind]["oauth2_install_params"] for kind in "01"]


async def test_the_recommended_answers_set_everything_up(portal, setup):
    portal.api.application["flags"] = MEMBERS
    code, said = await setup(f' "Bot {TOKEN}" ', "", "", "")
    assert (code, saved(), ENV.stat().st_mode & 0o777) == (0, (TOKEN, None, True), 0o600)
    assert portal.api.application["flags"] == MEMBERS | MESSAGE_CONTENT
    assert installs(portal) == [
        {"scopes": ["applications.commands", "bot"], "permissions": WITH_REACTIONS},
        {"scopes": ["applications.commands"], "permissions": 0},
    ]
    assert f"client_id=1&scope=bot+applications.commands&permissions={WITH_REACTIONS}" in said
    assert ("www.nytimes.com" in said, TOKEN in said, "by hand" in said) == (True, False, False)


async def test_no_is_kept_to_and_is_the_default_next_time(portal, setup):
    for answers in ((TOKEN, "n", "n", "y"), ("", "", "", "")):
        assert (await setup(*answers))[0] == 0
        assert (saved(), "flags" in portal.api.application) == ((TOKEN, False, False), False)
        assert installs(portal)[0]["permissions"] == WITHOUT_REACTIONS
    await setup("", "y", "y", "y")
    assert saved() == (TOKEN, None, True)


async def test_without_consent_the_application_is_left_alone(portal, setup):
    before = dict(portal.api.application)
    _, said = await setup(TOKEN, "y", "y", "n")
    assert portal.api.application == before
    assert all(step in said for step in ("User Install", "View Channels", "Content Intent"))


@pytest.mark.parametrize("refused", [0, 1])
async def test_a_refused_step_names_its_switch_and_stops_nothing_else(portal, setup, refused):
    faults = iter([Fault(403) if step == refused else None for step in range(2)])
    portal.api.fault = lambda request, _: next(faults) if request.method == "PATCH" else None
    code, said = await setup(TOKEN, "y", "y", "y")
    assert (code, saved(), "oauth2/authorize" in said) == (0, (TOKEN, None, True), True)
    named = ["Under Installation" in said, "switch on Message Content Intent" in said]
    assert named == [refused == 0, refused == 1]


async def test_an_intent_that_discord_has_granted_is_not_asked_for(portal, setup):
    portal.api.application["flags"] = REVIEWED_MESSAGE_CONTENT
    await setup(TOKEN, "y", "y", "y")
    assert portal.api.application["flags"] == REVIEWED_MESSAGE_CONTENT


async def test_a_wrong_token_is_asked_for_again(setup):
    code, said = await setup("", "my tökén", "a.client.secret", TOKEN, "", "", "")
    assert (code, saved()[0]) == (0, TOKEN)
    assert ("stray characters" in said, "Discord rejected" in said) == (True, True)


async def test_giving_up_half_way_changes_nothing(portal, setup):
    before = dict(portal.api.application)
    code, _ = await setup(TOKEN, "y")
    assert (code, ENV.exists(), portal.api.application) == (1, False, before)


async def test_it_says_when_discord_cannot_be_reached(portal, setup):
    await portal.__aexit__()
    code, said = await setup(TOKEN)
    assert (code, "Discord cannot be reached" in said, ENV.exists()) == (1, True, False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
async def test_the_other_lines_of_an_existing_file_stay(setup, encoding):
    lines = ["DISCORD_TOKEN=old", "# Für später", "DATABASE_PATH=spaß.db", "LOG_LEVEL=DEBUG"]
    ENV.write_text("\r\n".join(lines), encoding=encoding)
    ENV.chmod(0o644)
    await setup(TOKEN, "", "", "")
    assert ENV.read_text(encoding).splitlines()[:4] == [f"DISCORD_TOKEN={TOKEN}", *lines[1:]]
    assert (saved(), ENV.stat().st_mode & 0o777) == ((TOKEN, None, True), 0o600)


async def test_it_writes_to_the_file_in_use(setup, tmp_path):
    (in_use := tmp_path / "config/winnow/.env").parent.mkdir(parents=True)
    in_use.touch()
    await setup(TOKEN, "", "", "")
    assert (saved()[0], ENV.exists()) == (TOKEN, False)


async def test_a_file_that_cannot_be_written_is_named(setup):
    ENV.mkdir()
    code, said = await setup(TOKEN, "", "", "")
    assert (code, ".env cannot be written" in said) == (1, True)


async def test_it_warns_of_another_file_that_switches_chat_off(setup, tmp_path):
    (other := tmp_path / "config/winnow/.env").parent.mkdir(parents=True)
    other.write_text("MESSAGE_CONTENT_INTENT=false")
    ENV.touch()
    assert "MESSAGE_CONTENT_INTENT is also set" in (await setup(TOKEN, "y", "", ""))[1]


async def test_it_warns_of_a_variable_that_overrides_the_file(setup, monkeypatch):
    monkeypatch.setenv("MESSAGE_CONTENT_INTENT", "false")
    _, said = await setup(TOKEN, "y", "", "")
    assert "MESSAGE_CONTENT_INTENT is also set in the environment" in said


async def test_run_in_a_terminal_goes_from_no_token_to_reading_messages(portal, tmp_path):
    keyboard, terminal = pty.openpty()
    # In a session of its own, it cannot reach the terminal of whoever runs the tests.
    how = {"stdin": terminal, "stdout": terminal, "start_new_session": True}
    screen = asyncio.StreamReader()
    pipe, _ = await asyncio.get_running_loop().connect_read_pipe(
        lambda: asyncio.StreamReaderProtocol(screen), os.fdopen(keyboard, "rb")
    )
    async with (
        portal.bot(tmp_path / "db", environment={"DISCORD_TOKEN": ""}, **how),
        asyncio.timeout(120),
    ):
        await screen.readuntil(b"copy it.")  # Prompts may go to standard error.
        while termios.tcgetattr(terminal)[3] & termios.ECHO:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        os.write(keyboard, f"{TOKEN}\n".encode())
        shown = await screen.readuntil(b"manager picks.")
        os.write(keyboard, b"y\nn\ny\n")
        await portal.ready.wait()
    pipe.close()
    os.close(terminal)
    assert (portal.intents.message_content, TOKEN.encode() in shown) == (True, False)


@pytest.mark.parametrize(("flags", "setting"), [(0, ""), (MESSAGE_CONTENT, "false")])
async def test_messages_are_not_read_unless_both_allow_it(portal, tmp_path, flags, setting):
    portal.api.application["flags"] = flags
    async with portal.bot(tmp_path / "db", environment={"MESSAGE_CONTENT_INTENT": setting}):
        await portal.ready.wait()
    assert (portal.intents.message_content, "not recorded from chat" in portal.log) == (False, True)

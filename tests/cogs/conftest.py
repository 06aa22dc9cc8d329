import logging
import secrets

import pytest
import simcord

from bot.app import create_bot
from tests.cogs import guards
from tests.cogs.world import World


@pytest.fixture
async def world(request, monkeypatch, caplog, empty_database):
    if request.node.get_closest_marker("reads_messages"):
        monkeypatch.setenv("MESSAGE_CONTENT_INTENT", "true")
    breaches = guards.install(monkeypatch)
    env = simcord.Env(create_bot(), settle_timeout=60)
    await env.start()
    yield World(env)
    await env.shutdown()
    assert breaches == []
    if not request.node.get_closest_marker("logs_errors"):
        env.raise_errors()
        assert [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []


@pytest.fixture
def known_secret(monkeypatch):
    """So that a secret such as GUESS cannot turn up in a message by chance."""
    monkeypatch.setattr(secrets, "choice", lambda words: "proxy" if "proxy" in words else words[0])

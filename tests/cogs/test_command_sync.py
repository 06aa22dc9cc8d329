import discord
import pytest

from tests.cogs.world import HOUR


@pytest.mark.logs_errors
async def test_a_refused_list_of_commands_is_offered_until_discord_takes_it(
    world, monkeypatch, caplog
):
    real_sync, attempts = discord.app_commands.CommandTree.sync, []

    async def sync(tree):
        attempts.append("refused")
        synced = await real_sync(tree)
        attempts[-1] = "taken"
        return synced

    monkeypatch.setattr(discord.app_commands.CommandTree, "sync", sync)
    world.env.inject_error("PUT", "/applications/*/commands", status=400, code=30034, times=2)
    await world.restart()
    assert "30034" in caplog.text
    await world.env.advance_time(HOUR)
    assert attempts == ["refused", "refused", "taken"]

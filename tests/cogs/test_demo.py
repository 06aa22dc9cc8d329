"""What a newcomer finds in `make demo`."""

import discord
import simcord

from bot.app import create_bot
from bot.demo.scene import set_scene
from tests.cogs.world import answer, choose, live, press, words_on


async def test_the_scene_holds_what_its_welcome_promises(tmp_path, monkeypatch):
    monkeypatch.setenv("MESSAGE_CONTENT_INTENT", "true")
    stand_in = discord.Client(intents=discord.Intents(guilds=True))
    async with simcord.run(stand_in, settle_timeout=60) as env:
        channel, visitor, _, screenshot = await set_scene(env, create_bot(), tmp_path)
        shown = [live(env, channel.id, it.id) for it in channel.history(viewer=visitor)]
        welcome, post, challenge, race, ranks, card, picture, _, hint = shown
        assert (await visitor.click(welcome, label="Set up")).modal
        assert "**Connections** 👑" in post.content
        assert "A weak opener" in (await press(visitor, card, "Coach")).content
        assert "Connections" in (await choose(visitor, ranks, "connections", menu="Wordle")).content
        assert await picture.attachments[0].read() == screenshot.read_bytes()
        assert words_on(hint) == ["crane", "pilot"]
        assert "could be the answer" in (await press(visitor, hint, "Hint")).content
        assert "guess 1 of 6" in (await press(visitor, race, "Join")).content
        assert "guess 1 of 6" in (await press(visitor, challenge, "Try it")).content
        board = answer(await visitor.slash(channel, "play", mode="solo", list="español"))
        assert ("Español" in board.content, len(board.attachments)) == (True, 1)

"""The server that a visitor walks into. Its members use the bot as real ones would."""

from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import discord
import simcord

from bot.app import Winnow
from bot.core.player import Player
from bot.demo.samples import add_reviews, add_samples, show_daily_post
from bot.demo.screenshot import phone_screenshot
from bot.solver import Row

_SAMPLE_ROWS = (Row("crane", "BBBBB"), Row("pilot", "BYBYG"))
_SPANISH = """
árbol avión baile barco campo cañón cielo dueño fuego jamón lápiz leche limón
madre mundo noche otoño playa queso ratón reloj señor sueño tigre verde
"""
_WELCOME = """\
This is Winnow in a simulated Discord. Players marked (sample) are made up.
- Winnow has read the screenshot above. Press **Hint** below, or give your own to **/assist**.
- Above it are the leaderboard and your card. Press **Coach**, or pick Connections in a menu.
- Further up are a race, a challenge, the daily post and Winnow's welcome, with **Set up**.
- Or type **/play**, **/stats** or **/help**, and press the arrow.\
"""


class Scene(NamedTuple):
    channel: simcord.ChannelHandle
    visitor: simcord.MemberActor
    friend: simcord.MemberActor
    screenshot: Path


async def set_scene(env: simcord.Env, bot: Winnow, folder: Path) -> Scene:
    """`env` must not be running `bot` yet: its clock starts on a fixed day, and is first set."""
    await env.advance_time(max(0, (datetime.now(UTC) - env.now()).total_seconds()))
    guild = env.create_guild("Winnow demo")
    channel = guild.create_text_channel("wordle", topic="A simulated server")
    manager = guild.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
    visitor = guild.add_member(env.create_user("Visitor"), roles=[manager])
    friend = guild.add_member(env.create_user("Friend (sample)"), roles=[manager])
    await env.restart_bot(bot)
    assert bot.user is not None
    await bot.user.edit(username="Winnow")
    await env.advance_time(2)  # The timers' loop wakes, and sends the welcome.
    await add_samples(bot.services, env, guild, friend)
    await add_reviews(bot.services, guild.id, Player(visitor.id, visitor.name))
    await bot.services.server_settings.track(guild.id, [channel.id])
    await show_daily_post(bot.services, guild, channel)
    await env.advance_time(2)

    scene = Scene(channel, visitor, friend, folder / "sample.png")
    await _save_list(scene)
    await _start_contests(scene)
    await _open_card(scene)
    await _read_screenshot(scene)
    return scene


async def _save_list(scene: Scene) -> None:
    panel = (await scene.friend.slash(scene.channel, "lists")).response
    assert panel is not None
    form = await scene.friend.click(panel, label="Add for this server")
    await scene.friend.submit_modal(form, {"name": "Español", "text": _SPANISH})


async def _start_contests(scene: Scene) -> None:
    friend, channel = scene.friend, scene.channel
    form = await friend.slash(channel, "play", mode="challenge")
    await friend.submit_modal(form, {"text": "grain"})
    await friend.slash(channel, "play", mode="race")
    await friend.slash(channel, "guess", word="adieu")


async def _open_card(scene: Scene) -> None:
    leaderboard = (await scene.visitor.slash(scene.channel, "stats")).response
    assert leaderboard is not None
    await scene.visitor.click(leaderboard, label="My card")


async def _read_screenshot(scene: Scene) -> None:
    """The page opens on the bot's last message, so the welcome goes just above that."""
    picture = (scene.screenshot.name, phone_screenshot(_SAMPLE_ROWS))
    scene.screenshot.write_bytes(picture[1])
    await scene.visitor.send(scene.channel, attachments=[picture])
    await scene.friend.send(scene.channel, _WELCOME)
    await scene.visitor.slash(scene.channel, "hint", screenshot=picture)

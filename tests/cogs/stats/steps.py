"""What members and managers do with scores. SimCord starts at midnight UTC on 1 January 2026."""

from bot.core.player import Player
from bot.scores.service import Origin
from bot.shares.reading import read_shares
from bot.solver.rules import colours
from tests.cogs.world import answer, choose, controls, press, use
from tests.examples import emoji, share

TODAY, DAY = 1657, 24 * 3600  # That Thursday's Wordle.


def played(*words, puzzle=TODAY, star=""):
    """The share of a game that was won with those words."""
    rows = (emoji(colours(word, words[-1])) for word in words)
    return "\n".join([f"Wordle {puzzle:,} {len(words)}/6{star}", *rows])


def recap(streak, *lines):
    heading = f"**Your group is on a {streak} day streak!** 🔥 Here are yesterday's results:"
    return "\n".join([heading, *lines])


def scores(world):
    """Each as its player's id, its puzzle, and its guesses or 0 for a loss."""
    return set(world.sql("SELECT user_id, number, won * spent FROM results"))


def rows(board):
    return [line for line in board.content.splitlines() if not line.startswith(("#", "-#"))]


def options(message, menu=0):
    return [option["value"] for option in controls(message)[menu]["options"]]


async def submit(world, player, *shares):
    return await world.slash(player, "submit", result=" ".join(shares).replace("\n", " "))


async def has_shared(world, player, *shares):
    """Each on its own day, before the test began."""
    recording, now = world.env.bot.services.recording, world.env.now()
    for found in read_shares("\n".join(shares), now).shares:
        day = found.site.day_of(found.puzzle)
        posted = Origin(min(now, now.replace(day.year, day.month, day.day)))
        await recording.shares(world.guild.id, Player(player.id, player.name), [found], posted)


async def has_played(world, player, *guesses, ago=0):
    """A Wordle for each day up to that one, the latest first. None is a loss."""
    await has_shared(world, player, *(share(TODAY - n, it) for n, it in enumerate(guesses, ago)))


async def record(world, actor, message):
    return answer(await actor.context_menu(world.channel, "Record Wordle score", message))


async def fill(actor, message, label, **values):
    return answer(await actor.submit_modal(await use(actor, message, label), values))


async def server_settings(world):
    return await press(world.boss, await world.slash(world.boss, "settings"), "Server settings")


async def tool(world, label):
    return await press(world.boss, await server_settings(world), label)


async def track(world, channel=None):
    panel = await server_settings(world)
    return await choose(world.boss, panel, channel or world.channel, menu="Channels to record")


async def import_history(world, channel=None):
    asked = await tool(world, "Import a channel")
    return (await choose(world.boss, asked, channel or world.channel, menu="Import")).content


async def scores_of(world, player):
    return await choose(world.boss, await tool(world, "Correct a score"), player, menu="A member")


async def remove_score(world, player, puzzle):
    listed = await scores_of(world, player)
    await choose(world.boss, listed, f"nyt {puzzle}", menu="The score")
    return await press(world.boss, listed, "Remove")


async def switch_on_post(world, hour=1, zone="UTC", channel=None):
    panel = await server_settings(world)
    if "Daily post: at" in panel.content:
        panel, label = await press(world.boss, panel, "Daily post"), "Change"
    else:
        label = "Daily post"
    values = {"channel": [channel or world.channel], "hour": [str(hour)], "zone": zone}
    return await fill(world.boss, panel, label, **values)


async def delete_data(world, member):
    asked = await press(member, await world.slash(member, "settings"), "Delete my data")
    return await press(member, asked, "Yes, delete it all")

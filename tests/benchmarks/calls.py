"""How many calls to Discord each common action takes, in SimCord."""

import asyncio
import tempfile
from pathlib import Path

import simcord

from bot.app import create_bot
from bot.core.settings import Settings
from tests.benchmarks.measure import finish, report
from tests.cogs.stats.steps import played
from tests.cogs.world import World, answer, controls, press, row
from tests.examples import MISSES

# Any other action takes one.
MOST = {
    "/play, shared": 3,  # The board is the channel's own message. Then "thinking" comes and goes.
    "/guess, shared": 2,  # The new board at the bottom, and deleting the old.
    "/guess, solo": 2,  # The new board, and deleting the old.
}


def most(reads_messages):
    """Without Message Content a shared board cannot be the answer, so one more call gives that."""
    return MOST if reads_messages else MOST | {"/guess, shared": 3}


async def count_calls(world):
    """By the name of each action."""
    ann, counts = world.ann, {}

    async def counted(name, action):
        before = len(world.env.http_requests)
        outcome = await action
        counts[name] = len(world.env.http_requests) - before
        return outcome

    await counted("/help", world.slash(ann, "help"))
    board = await counted("/assist", world.slash(ann, "assist", grid=row("crane")))
    await counted("A tap", ann.click(board, custom_id=controls(board)[0]["custom_id"]))
    await counted("Got it", press(ann, board, "Got it"))
    await counted("/hint", world.slash(world.bob, "hint", grid=row("crane")))
    receipt = await counted("/submit", world.slash(ann, "submit", result=played("adieu", "moist")))
    form = await counted("Opening a form", ann.click(receipt, label="Review"))
    await counted("A review", ann.submit_modal(form, {"text": "adieu moist"}))
    board = await counted("/stats", world.slash(ann, "stats"))
    await counted("My card", press(ann, board, "My card"))
    for mode, name in (("together", "shared"), ("solo", "solo")):
        world.channel = world.guild.create_text_channel(name)
        board = answer(await counted(f"/play, {name}", ann.slash(world.channel, "play", mode=mode)))
        form = await ann.click(board, label="Guess")
        await counted(f"A guess by form, {name}", ann.submit_modal(form, {"text": MISSES[0]}))
        await counted(f"/guess, {name}", ann.slash(world.channel, "guess", word=MISSES[1]))
    return counts


async def main(folder, reads):
    print(f"\nWith{'' if reads else 'out'} Message Content")
    settings = Settings(database_path=folder / "db", message_content_intent=reads)
    async with simcord.run(create_bot(settings)) as env:
        for name, calls in (await count_calls(World(env))).items():
            report(name, calls, at_most=most(reads).get(name, 1))


if __name__ == "__main__":
    for reads_messages in (True, False):
        with tempfile.TemporaryDirectory() as temporary:
            asyncio.run(main(Path(temporary), reads_messages))
    finish()

"""A simulated server, and ways to look at it as a player would."""

import re
import sqlite3
from contextlib import closing

import discord
from simcord.components import walk_components
from simcord.results import ResponseMessage

from bot.app import create_bot
from bot.solver.rules import colours
from tests.examples import emoji

HOUR = 3600


class World:
    def __init__(self, env):
        self.env = env
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("wordle")
        self.set_joined("2025-01-01T00:00:00+00:00")  # So long ago that no welcome is due.
        self.ann, self.bob = self.member("Ann"), self.member("Bob")
        rights = discord.Permissions(manage_guild=True, manage_messages=True)
        self.boss = self.member("Boss", roles=[self.guild.create_role("Boss", permissions=rights)])

    def set_joined(self, when):
        """When the bot joined the server, as it will see at its next start."""
        self.env.backend.guilds[self.guild.id].members[self.env.bot.user.id].joined_at = when

    def member(self, name, **details):
        return self.guild.add_member(self.env.create_user(name), **details)

    async def slash(self, actor, name, **options):
        return answer(await actor.slash(self.channel, name, **options))

    async def fill(self, actor, message, label, text):
        """Press a button, and answer the form that it opens."""
        return answer(await actor.submit_modal(await use(actor, message, label), {"text": text}))

    async def press_id(self, actor, custom_id, text="A message"):
        """Press a button with that id, such as an earlier release left in the channel."""
        view = discord.ui.View(timeout=None)
        view.add_item(discord.ui.Button(label="Old", custom_id=f"winnow:{custom_id}")).stop()
        message = await self.env.bot.get_channel(self.channel.id).send(text, view=view)
        return await actor.click(message, label="Old")

    async def restart(self):
        await self.env.restart_bot(create_bot())

    def public(self):
        found = (m for m in self.channel.history() if m.author.bot and not m.flags.ephemeral)
        return [live(self.env, self.channel.id, message.id) for message in found]

    def seen_by(self, viewer):
        """All that is on that player's screen, top to bottom. Each message follows its edits."""
        messages = self.channel.history(viewer=viewer)
        return [live(self.env, self.channel.id, message.id) for message in messages]

    def sql(self, query):
        with closing(sqlite3.connect(self.env.bot.settings.database_path)) as connection:
            return connection.execute(query).fetchall()

    @property
    def secret(self):
        return self.sql("SELECT secrets FROM rounds ORDER BY id DESC")[0][0]

    @property
    def results(self):
        return self.sql("SELECT user_id, source, won, spent, own_guesses, assisted FROM results")


class Seen(ResponseMessage):
    """A message whose `content` is all its text, also if that lies in Components V2."""

    @property
    def content(self):
        parts = (part["content"] for part in walk_components(self.components) if "content" in part)
        return super().content or "\n".join(parts)


def answer(result):
    """The last message that an interaction made or changed."""
    assert result.acknowledged
    if made := result.followups[-1] if result.followups else result.response:
        return live(result._env, made.channel_id, made.id)
    # A shared board is an ordinary message, which takes the place of the answer.
    env, channel_id = result._env, result._interaction.channel_id
    public = [m.id for m in env.backend.messages[channel_id].values() if m.visible_to(None)]
    return live(env, channel_id, max(public)) if public else None


def live(env, channel_id, message_id):
    return Seen(env, env.backend.get_message(channel_id, message_id))


async def use(actor, message, label):
    """Press the button with that label, or else pick it from the menu of rare actions."""
    if message.flags.components_v2 and label in more(message):
        return await actor.select(message, [more(message)[label]], custom_id="winnow:more")
    return await actor.click(message, label=label)


async def press(actor, message, label):
    return answer(await use(actor, message, label))


async def confirm(actor, message, label):
    """Press a button that asks first, and say yes."""
    question = await press(actor, message, label)
    return await press(actor, question, labels(question)[0])


async def choose(actor, message, value, *, menu):
    """Pick from the menu whose prompt or chosen option holds `menu`."""
    (found,) = (
        control
        for control in controls(message)
        if menu in (control.get("placeholder") or "")
        or any(menu in o["label"] and o.get("default") for o in control.get("options", ()))
    )
    return answer(await actor.select(message, [value], custom_id=found["custom_id"]))


def controls(message):
    return [control for row in message.components for control in row.get("components", ())]


def labels(message):
    """Of the buttons, with None for each menu but that of rare actions."""
    return [it.get("label") for it in controls(message) if it.get("custom_id") != "winnow:more"]


def more(message):
    """The rare actions: each one's value in their menu, by its label."""
    menus = (it for it in controls(message) if it.get("custom_id") == "winnow:more")
    return {option["label"]: option["value"] for menu in menus for option in menu["options"]}


def suggestion(message):
    return re.match(r"(?:#|## If you played [\w, ]+:) (\w+)\n", message.content)[1].lower()


def words_on(message):
    return re.findall(r"[🟩🟨⬛🟧🟦]  \*\*(\w+)\*\*", message.content.lower())


def body(message):
    return message.content


SECRET = "moist"


def row(word, secret=SECRET):
    return f"{word} {emoji(colours(word, secret))}"


def tiles_on(message):
    return re.findall(r"[🟩🟨⬛🟧🟦❔]{3,}", message.content)


async def tap_to(player, message, reply):
    """Tap the letter buttons until they show `reply`."""
    for place, mark in enumerate(emoji(reply)):
        for _ in range(3):
            if (tile := controls(message)[place])["label"][0] != mark:
                await player.click(message, custom_id=tile["custom_id"])
    assert "".join(tile["label"][0] for tile in controls(message)[:5]) == emoji(reply)


def filled_in(form):
    """What a form's first field holds when it opens."""
    return form.modal["components"][0]["component"].get("value") or ""

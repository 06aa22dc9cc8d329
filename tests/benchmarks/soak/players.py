"""A player starts with a command, and then presses whatever the bot puts on the screen."""

import asyncio
import contextlib

from tests.benchmarks.soak import inputs
from tests.benchmarks.soak.record import FICKLE, KICKED, action_of, controls, round_of
from tests.benchmarks.soak.visits import VISITS
from tests.loopback import payloads
from tests.loopback.payloads import BOT_ID, Seat

PLAYERS = 24  # At a time.
SERVERS = {guild: [guild * 100 + n for n in range(6)] for guild in (1001, 1002, FICKLE, KICKED)}
_MEMBERS, _PATIENCE = 150, 4  # In each server; seconds.
# These take back what was confirmed, so they are pressed only where nothing is checked.
_DESTRUCTIVE = ("settings-delete-confirmed", "score-remove", "score-form", "server-games")
_BUTTON, _CHOICE, _USER, _CHANNEL, _FILE, _CHECKBOX = 2, 3, 5, 8, 19, 23  # Kinds of control.


class Player:
    def __init__(self, record, random):
        self.record, self.discord, self.random = record, record.discord, random
        self.seat = Seat()

    async def keep_visiting(self):
        while True:
            guild = self.random.choice(list(self.discord.servers))
            user, channel = self.member_of(guild), self.random.choice(SERVERS[guild])
            self.seat = Seat(user, guild, channel, manager=user % 3 == 0)
            if guild not in (FICKLE, KICKED) and self.random.random() < 0.1:
                self.seat = Seat(user, 0, user)
            (visit,) = self.random.choices(list(VISITS), list(VISITS.values()))
            await visit(self)

    def member_of(self, guild):
        return guild * 1000 + self.random.randrange(_MEMBERS)

    async def pause(self):
        await asyncio.sleep(self.random.uniform(0.2, 1))
        await self.discord.ready.wait()

    async def do(self, action):
        """Act after a moment's thought, and wait a while for the answer."""
        with contextlib.closing(action):
            await self.pause()
            exchange = await action
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(exchange.done.wait(), _PATIENCE)
        return exchange

    async def command(self, name, **options):
        return await self.do(self.discord.command(self.seat, name, options))

    async def say(self, content, *, reply_to=None, **fields):
        if reply_to:
            reference = {"message_id": reply_to["id"], "channel_id": reply_to["channel_id"]}
            fields |= {"type": 19, "message_reference": reference, "referenced_message": reply_to}
        if reply_to or f"<@{BOT_ID}>" in content:
            fields["mentions"] = [payloads.user(BOT_ID)]
        await self.pause()
        return await self.discord.add_message(self.seat, content=content, **fields)

    def latest(self, *actions):
        """The lowest message in the channel that has one of those buttons."""
        recent = list(self.discord.history[self.seat.channel].values())[:-30:-1]
        return next((message for message in recent if round_of(message, *actions)), None)

    async def press(self, message, control, text=None):
        """And send the form, if one opens."""
        if "more" in control:
            control, values = control["more"], [control["custom_id"]]
        else:
            values = self._answer(control) if control["type"] != _BUTTON else None
        exchange = await self.do(self.discord.press(self.seat, message, control, values))
        if exchange.form:
            form = exchange.form["custom_id"]
            answer = (lambda field: text) if text else (lambda field: self._answer(field, form))
            return await self.do(self.discord.submit(exchange, answer))
        return exchange

    async def press_named(self, message, action, text=None):
        named = [c for c in controls(message) if action_of(c["custom_id"]) == action]
        return await self.press(message, named[0], text) if named else None

    async def wander(self, message, presses):
        """Buttons that nobody has pressed much yet are the likeliest."""
        pressed = self.record.pressed
        for _ in range(presses):
            offered = [
                control
                for control in controls(message)
                if self.seat.guild == FICKLE or action_of(control["custom_id"]) not in _DESTRUCTIVE
            ]
            if not offered:
                return
            weights = [1 / (1 + pressed[action_of(c["custom_id"])]) for c in offered]
            (control,) = self.random.choices(offered, weights)
            pressed[action_of(control["custom_id"])] += 1
            exchange = await self.press(message, control)
            message = exchange.message if controls(exchange.message) else message

    def _answer(self, field, form=""):
        random, name = self.random, field["custom_id"]
        if field["type"] == _CHOICE:
            return [random.choice(field["options"])["value"]]
        if field["type"] in (_USER, _CHANNEL):
            user = self.member_of(self.seat.guild)
            return [str(user if field["type"] == _USER else self.seat.channel)]
        if field["type"] == _CHECKBOX:
            return random.random() < 0.5
        if field["type"] == _FILE:
            if "sheet" in form:
                return inputs.spreadsheet(random, self.seat.guild * 1000, _MEMBERS)
            is_picture = "assist" in form and random.random() < 0.3
            return random.choice(inputs.pictures()[1]) if is_picture else []
        if name == "name":
            return f"list {random.randrange(5)}"
        if name in ("day", "score"):
            return "yesterday" if name == "day" else "4"
        if name == "zone":
            return random.choice(["UTC", "Tokyo", "UTC+1", "Texas"])
        if "list-" in form:
            return " ".join(inputs.word_list(random).split()[:500])
        is_long = field.get("style") == 2
        return field.get("value") or (inputs.grid(random) if is_long else inputs.word(random))

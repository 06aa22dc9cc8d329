"""The gateway, and what Discord remembers: servers, messages and interactions."""

import asyncio
import contextlib
import itertools
import json
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import timedelta

import discord
from aiohttp import web

from tests.loopback import payloads
from tests.loopback.payloads import BOT_ID, EPHEMERAL, Seat


@dataclass
class Exchange:
    """One interaction, as Discord would see it. Its times are from `time.perf_counter`."""

    seat: Seat
    name: str
    sent: float
    original: dict | None = None  # The message that was pressed, or the first answer.
    typing: bool = False  # It asks for suggestions.
    acknowledged: float | None = None
    answered: float | None = None
    thinking: bool = False  # A placeholder is on show.
    troubled: bool = False  # One of its calls was slow or refused.
    calls: list = field(default_factory=list)  # When each came, what it was, and its fault.
    text: str = ""
    message: dict | None = None  # The last that it sent or changed.
    form: dict | None = None
    done: asyncio.Event = field(default_factory=asyncio.Event)


class Gateway:
    def __init__(self):
        self.servers = {}  # The channels of each server that the bot is in.
        self.server_of = {}  # By the id of a channel that has been used.
        self.exchanges = {}  # By token.
        self.messages = {}  # By id, private ones included.
        self.history = defaultdict(dict)  # Each channel's public messages, by id.
        self.intents = None  # Those with which the bot has connected.
        self.close_code = None  # With which to refuse the gateway.
        self.ahead = timedelta()  # How far Discord's clock is ahead of the real one.
        self.ready = asyncio.Event()
        self._serial, self._last_id, self._socket = itertools.count(1), 0, None

    def now(self):
        return discord.utils.utcnow() + self.ahead

    def new_id(self):
        self._last_id = max(self._last_id + 1, discord.utils.time_snowflake(self.now()))
        return self._last_id

    def channel(self, seat):
        latest = next(reversed(self.history[seat.channel]), None)
        return payloads.channel(seat.channel, seat.guild, latest)

    async def add_message(self, seat, **fields):
        message = payloads.message(self.new_id(), seat, **fields)
        self.messages[message["id"]], self.server_of[seat.channel] = message, seat.guild
        if not message["flags"] & EPHEMERAL:
            self.history[seat.channel][message["id"]] = message
        await self.announce("MESSAGE_CREATE", message)
        return message

    async def delete_message(self, message):
        self.messages.pop(message["id"], None)
        self.history[int(message["channel_id"])].pop(message["id"], None)
        await self.announce("MESSAGE_DELETE", message)

    async def announce(self, event, message):
        """The bot hears of every public message in a server, its own included."""
        if "guild_id" in message and not message["flags"] & EPHEMERAL:
            await self.dispatch(event, message)

    async def dispatch(self, event, data):
        if self._socket is None:
            return
        with contextlib.suppress(ConnectionError):  # The bot may have been killed.
            await self._socket.send_json({"op": 0, "t": event, "s": next(self._serial), "d": data})

    async def invite(self, guild_id, channel_ids):
        self.servers[guild_id] = channel_ids
        await self.dispatch("GUILD_CREATE", payloads.guild(guild_id, channel_ids))

    async def kick(self, guild_id):
        del self.servers[guild_id]
        await self.dispatch("GUILD_DELETE", {"id": str(guild_id)})

    async def serve_gateway(self, request):
        self._socket = socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 40_000}})
        async for frame in socket:
            sent = json.loads(frame.data)
            if sent["op"] == 1:
                await asyncio.sleep(0.05)  # discord.py misreads an instant answer as a late one.
                with contextlib.suppress(ConnectionError):
                    await socket.send_json({"op": 11})
            elif sent["op"] == 2 and self.close_code:
                await socket.close(code=self.close_code)
            elif sent["op"] == 2:
                self.intents = discord.Intents._from_value(sent["d"]["intents"])
                await self._begin_session(f"ws://{request.host}/gateway")
            elif sent["op"] == 8:
                await self._list_members(sent["d"])
        return socket

    async def _begin_session(self, url):
        session = {"session_id": "1", "resume_gateway_url": url, "shard": [0, 1]}
        guilds = [{"id": str(guild_id), "unavailable": True} for guild_id in self.servers]
        await self.dispatch("READY", {**session, "user": payloads.user(BOT_ID), "guilds": guilds})
        for server in list(self.servers.items()):
            await self.dispatch("GUILD_CREATE", payloads.guild(*server) | {"unavailable": False})
        self.ready.set()

    async def _list_members(self, asked):
        chunk = {"guild_id": asked["guild_id"], "nonce": asked["nonce"]}
        members = [payloads.member(int(user_id)) for user_id in asked.get("user_ids", ())]
        await self.dispatch(
            "GUILD_MEMBERS_CHUNK", {**chunk, "members": members, "chunk_index": 0, "chunk_count": 1}
        )

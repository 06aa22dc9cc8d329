"""The routes that the bot calls, with Discord's rules on them, and the faults of a bad day."""

import asyncio
import json
import time
from collections import deque
from datetime import timedelta
from typing import NamedTuple

from aiohttp import web
from simcord.components import walk_components

from tests.loopback import payloads
from tests.loopback.payloads import BOT_ID, EPHEMERAL, Seat

TOKEN = "not.a-real.token"
_COMPONENTS_V2 = 1 << 15
_MORE_TO_COME = "…"  # The bot fills a placeholder with this, and then answers below it.
_NONCE_LASTS = timedelta(minutes=3)
# The kinds of response to an interaction.
_MESSAGE, _THINKING, _DEFERRED_UPDATE, _UPDATE, _CHOICES, _FORM = range(4, 10)


class Fault(NamedTuple):
    status: int | None = None  # With which to refuse the call.
    seconds: float = 0  # That the reply takes.
    carried_out: bool = False  # Whether the call has its effect first, as when a reply is lost.


class RefusedError(Exception):
    """With an HTTP status, and Discord's own code."""


def _json(body, status=200):
    # discord.py wants exactly this content type, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "loopback"}
    # Without these it would send one request at a time to each route.
    limits = {"Limit": "5", "Remaining": "4", "Reset-After": "0.2"}
    headers |= {f"X-RateLimit-{name}": value for name, value in limits.items()}
    return web.Response(body=json.dumps(body), status=status, headers=headers)


async def _body(request):
    if request.content_type.startswith("multipart"):
        # The first part is the JSON. A full parse would take processor time from the bot.
        return json.loads((await request.read()).split(b"\r\n\r\n", 2)[1].split(b"\r\n")[0])
    return json.loads(await request.read() or "{}")


class Api:
    def __init__(self, gateway):
        self._discord = gateway
        # Given a request, and its interaction if it has one. Returns a `Fault`, or None.
        self.fault = lambda request, exchange: None
        self.application = dict(payloads.APPLICATION)
        self.commands = []  # As last synced.
        self.on_shown = lambda message: None  # Called with each message sent or changed.
        self.posted = []  # The channel and nonce of each message that the bot has posted.
        self.reactions = set()  # The ids of messages.
        self.invalid = []  # Calls that Discord would always refuse.
        self.global_limit = 50  # Calls a second, besides those made with an interaction's token.
        self.busiest_second = 0  # The most calls that counted towards that limit in one second.
        self._last_second = deque()  # When each of them came.
        self._nonces = {}

    async def serve(self, request):
        parts = request.match_info["path"].split("/")
        by_token = parts[0] in ("interactions", "webhooks")
        exchange = self._discord.exchanges[parts[2]] if by_token else None
        try:
            if not by_token and request.headers["Authorization"] != f"Bot {TOKEN}":
                raise RefusedError(401, 0)
            if not by_token and (wait := self._count_call()):
                return _json({"message": "No", "global": True, "retry_after": wait}, 429)
            body, fault = await _body(request), self.fault(request, exchange) or Fault()
            if exchange:
                after = round(time.perf_counter() - exchange.sent, 1)
                exchange.calls.append((after, request.method, parts[-1], *fault))
            if not fault.carried_out:
                await _suffer(fault)
            if exchange:
                reply = await self._by_token(request.method, parts, body, exchange)
            else:
                reply = await self._by_bot(request, parts, body)
            if fault.carried_out:
                await _suffer(fault)
            return _json(reply)
        except RefusedError as refusal:
            status, code = refusal.args
            return _json({"message": "No", "code": code, "retry_after": 0.2}, status)
        except ConnectionError:  # The bot was killed in the middle of its call.
            return _json({}, 400)

    def _count_call(self):
        """The seconds until the global limit has room for it, which is 0 if it has now."""
        now, recent = time.perf_counter(), self._last_second
        while recent and recent[0] <= now - 1:
            recent.popleft()
        if len(recent) >= self.global_limit:
            return recent[0] + 1 - now
        recent.append(now)
        self.busiest_second = max(self.busiest_second, len(recent))
        return 0

    async def _by_bot(self, request, parts, body):
        discord = self._discord
        match request.method, *parts:
            case "GET", "users", "@me":
                return payloads.user(BOT_ID)
            case "GET", "oauth2", *_:
                return self.application
            case "PATCH", "applications", "@me":
                self.application |= body
                return self.application
            case "GET", "gateway", *_:
                limit = {"total": 9, "remaining": 9, "reset_after": 9, "max_concurrency": 1}
                url = f"ws://{request.host}/gateway"
                return {"url": url, "shards": 1, "session_start_limit": limit}
            case "PUT", "applications", *_:
                self.commands = body
                return []
            case "POST", "users", "@me", "channels":
                return discord.channel(Seat(BOT_ID, 0, int(body["recipient_id"])))
            case "GET", _, _, *rest if "threads" in rest:
                return {"threads": [], "members": [], "has_more": False}
            case "GET", "guilds", guild_id if int(guild_id) in discord.servers:
                return payloads.guild(guild_id, ())
            case _, "channels", channel_id, *rest:
                return await self._in_channel(request, self._seat(int(channel_id)), rest, body)
        raise RefusedError(404, 10004)

    def _seat(self, channel_id):
        guild_id = self._discord.server_of.get(channel_id, 0)
        return Seat(BOT_ID, guild_id, channel_id)

    async def _in_channel(self, request, seat, parts, body):
        match request.method, *parts:
            case ["GET"]:
                return self._discord.channel(seat)
            case "GET", "messages":
                query = {name: int(value) for name, value in request.query.items()}
                low, high = query.get("after", 0), query.get("before", 2**64)
                found = self._discord.history[seat.channel].values()
                found = [message for message in found if low < int(message["id"]) < high]
                return (found[: query["limit"]] if low else found[-query["limit"] :])[::-1]
            case "POST", "messages":
                return await self._post(seat, body)
            case "PUT", "messages", message_id, "reactions", *_:
                return self.reactions.add(message_id)
            case "DELETE", "messages", message_id, "reactions", *_:
                return self.reactions.discard(message_id)
            case method, "messages", message_id:
                return await self._change(method, self._discord.messages.get(message_id), body)
        raise RefusedError(404, 0)

    async def _post(self, seat, body):
        key, now = (seat.channel, body.get("nonce")), self._discord.now()
        sent, message = self._nonces.get(key, (None, None))
        if not (sent and body.get("enforce_nonce") and now - sent < _NONCE_LASTS):
            message = await self._create(seat, body)
            self._nonces[key] = now, message
            self.posted.append(key)
        return message

    def _fields(self, body):
        components = body.get("components") or ()
        too_big = len(body.get("content") or "") > 2000 or len(components) > 5
        if body.get("flags", 0) & _COMPONENTS_V2:
            parts = list(walk_components(components))
            too_big = body.get("content") or len(parts) > 40 or len(_text_in(components)) > 4000
        if too_big:
            self.invalid.append(body)
            raise RefusedError(400, 50035)
        fields = {name: body[name] for name in ("embeds", "components") if name in body}
        if "content" in body:
            fields["content"] = body["content"] or ""
        if "attachments" in body:
            stored = {"size": 1, "url": "", "proxy_url": ""}
            fields["attachments"] = [file | stored for file in body["attachments"]]
        return fields

    async def _create(self, seat, body):
        fields = self._fields(body) | {"flags": body.get("flags", 0)}
        message = await self._discord.add_message(seat._replace(user=BOT_ID), **fields)
        self.on_shown(message)
        return message

    async def _change(self, method, message, body):
        if message is None or message["id"] not in self._discord.messages:
            raise RefusedError(404, 10008)
        if method == "DELETE":
            await self._discord.delete_message(message)
        elif method == "PATCH":
            message.update(self._fields(body))
            message["flags"] |= body.get("flags", 0) & _COMPONENTS_V2
            self.on_shown(message)
            await self._discord.announce("MESSAGE_UPDATE", message)
        return message

    async def _by_token(self, method, parts, body, exchange):
        if parts[-1] == "callback":
            return await self._respond(exchange, parts[1], body["type"], body.get("data") or {})
        if not exchange.acknowledged:
            raise RefusedError(404, 10015)
        if method == "POST" and not exchange.thinking:
            return _answered(exchange, await self._create(exchange.seat, body))
        # The first follow-up takes the place of a placeholder.
        is_original = method == "POST" or parts[-1] == "@original"
        message = exchange.original if is_original else self._discord.messages.get(parts[-1])
        await self._change(method.replace("POST", "PATCH"), message, body)
        if body.get("content") == _MORE_TO_COME:
            exchange.thinking = False
        elif method != "DELETE":
            _answered(exchange, message)
        elif is_original:  # The answer has been posted in the channel instead.
            posted = reversed(self._discord.history[exchange.seat.channel].values())
            _answered(exchange, exchange.message or next(posted, None))
        return message

    async def _respond(self, exchange, number, kind, data):
        if exchange.acknowledged:
            raise RefusedError(400, 40060)
        if time.perf_counter() - exchange.sent > 3:
            raise RefusedError(404, 10062)
        if kind in (_MESSAGE, _THINKING):
            exchange.original = await self._create(exchange.seat, data)
        elif kind == _UPDATE:
            await self._change("PATCH", exchange.original, data)
        exchange.acknowledged, exchange.thinking = time.perf_counter(), kind == _THINKING
        exchange.form = data if kind == _FORM else None
        if kind not in (_THINKING, _DEFERRED_UPDATE):
            _answered(exchange, None if kind in (_CHOICES, _FORM) else exchange.original)
        about = {"response_message_id": exchange.original["id"]} if exchange.original else {}
        about["response_message_ephemeral"] = bool(data.get("flags", 0) & EPHEMERAL)
        return {"interaction": {"id": number, "type": 2, **about}}


async def _suffer(fault):
    if fault.seconds:
        await asyncio.sleep(fault.seconds)
    if fault.status:
        raise RefusedError(fault.status, 0)


def _text_in(components):
    return "".join(part.get("content", "") for part in walk_components(components))


def text_of(message):
    return message["content"] or _text_in(message["components"])


def _answered(exchange, message):
    if message:
        exchange.message, exchange.text = message, text_of(message)
    exchange.thinking, exchange.answered = False, time.perf_counter()
    exchange.done.set()
    return message

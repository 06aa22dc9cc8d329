"""A stand-in for Discord's servers on loopback, and the real `winnow run` process pointed at it.

SimCord replaces discord.py's network layer and allows one action at a time. This leaves the layer
in, for what only a whole process shows: logging in, retries, signals, load and memory.
"""

import asyncio
import contextlib
import os
import sys
import time
from pathlib import Path

from aiohttp import web

from tests.loopback import payloads
from tests.loopback.api import TOKEN, Api
from tests.loopback.gateway import Exchange, Gateway
from tests.loopback.payloads import Seat

ROOT = Path(__file__).parents[2]
_LAUNCH = """
import sys, yarl, discord.gateway, discord.http
address = sys.argv.pop()
discord.http.Route.BASE = f"http://{{address}}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{{address}}/gateway")
{prelude}
from bot.cli import main
main()
"""
_COMMAND, _COMPONENT, _AUTOCOMPLETE, _FORM = 2, 3, 4, 5  # The kinds of interaction.
_OPTION_TYPES = {str: 3, int: 4, bool: 5, Seat: 6, bytes: 11}

_USER_MENU = 5


class Loopback(Gateway):
    """Its methods do what a user does, and return the `Exchange` without waiting for the bot."""

    def __init__(self, tls=None):
        super().__init__()
        self._tls = tls
        self.api = Api(self)
        self._files = {}  # Attachments, by id.

    async def __aenter__(self):
        app = web.Application(client_max_size=10**7)
        app.router.add_get("/gateway", self.serve_gateway)
        app.router.add_get("/files/{id}", self._serve_file)
        app.router.add_route("*", "/api/{path:.*}", self.api.serve)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, ssl_context=self._tls).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    @contextlib.asynccontextmanager
    async def bot(self, database, *, python=sys.executable, prelude="", environment=(), **how):
        """The bot's process. Its log is in `self.log` once it has ended."""
        env = {
            **os.environ,
            "DISCORD_TOKEN": TOKEN,
            "DATABASE_PATH": str(database),
            "ANSWER_FEED": "false",  # Whatever the developer's own settings say.
            **dict(environment),
        }
        self.ready.clear()
        command = python, "-c", _LAUNCH.format(prelude=prelude), "run", self.address
        process = await asyncio.create_subprocess_exec(
            *command,
            env=env,
            stderr=asyncio.subprocess.PIPE,
            **{"cwd": Path(database).parent, **how},
        )
        log = asyncio.create_task(process.stderr.read())
        try:
            yield process
        except Exception as error:
            if process.returncode is not None:
                error.add_note((await log).decode()[-3000:])
            raise
        finally:
            if process.returncode is None:
                process.terminate()
            await asyncio.wait_for(process.wait(), 30)
            self.log = (await log).decode()

    async def slash(self, name, *, user=2, guild=1, channel=10, **options):
        return await self.command(Seat(user, guild, channel), name, options)

    async def command(self, seat, name, options, *, typing=None):
        """A `Seat` as a value stands for its user. With `typing`, that option is autocompleted."""
        given, resolved = [], {"attachments": {}, "users": {}}
        for key, value in options.items():
            given.append({"name": key, "type": _OPTION_TYPES[type(value)], "value": value})
            given[-1]["focused"] = key == typing
            if isinstance(value, bytes):
                given[-1]["value"] = self._resolve_file(value, resolved)
            elif isinstance(value, Seat):
                given[-1]["value"] = str(value.user)
                resolved["users"][str(value.user)] = payloads.user(value.user)
        top, *below = name.split()
        for subcommand in below:
            given = [{"name": subcommand, "type": 1, "options": given}]
        data = {"id": "1", "name": top, "type": 1, "options": given, "resolved": resolved}
        return await self._interact(seat, name, _AUTOCOMPLETE if typing else _COMMAND, data)

    async def message_command(self, seat, name, message):
        target = {"target_id": message["id"], "resolved": {"messages": {message["id"]: message}}}
        return await self._interact(seat, name, _COMMAND, {"name": name, "type": 3, **target})

    async def press(self, seat, message, control, values=None):
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        data |= {} if values is None else {"values": values, "resolved": _users(control, values)}
        return await self._interact(seat, control["custom_id"], _COMPONENT, data, message)

    async def submit(self, opened, answer):
        """Send the form that `opened` opened. `answer` gives each field's text, file or choices."""
        fields, resolved = [], {"attachments": {}}
        for label in opened.form["components"]:
            if field := label.get("component"):
                value = answer(field)
                if isinstance(value, bytes):
                    value = [self._resolve_file(value, resolved)]
                resolved |= _users(field, value)
                filled = {"values" if isinstance(value, list) else "value": value}
                filled |= {"type": field["type"], "custom_id": field["custom_id"]}
                fields.append({"type": label["type"], "component": filled})
        data = {"custom_id": opened.form["custom_id"], "components": fields, "resolved": resolved}
        return await self._interact(opened.seat, data["custom_id"], _FORM, data, opened.original)

    async def _interact(self, seat, name, kind, data, message=None):
        self.server_of[seat.channel] = seat.guild
        interaction = payloads.interaction(self.new_id(), seat, kind, data)
        interaction |= {"channel": self.channel(seat)} | ({"message": message} if message else {})
        exchange = Exchange(seat, name, time.perf_counter(), message, kind == _AUTOCOMPLETE)
        self.exchanges[interaction["token"]] = exchange
        await self.dispatch("INTERACTION_CREATE", interaction)
        return exchange

    def attachment(self, data):
        file_id = str(self.new_id())
        self._files[file_id], url = data, f"http://{self.address}/files/{file_id}"
        kind = "image/png" if data.startswith(b"\x89PNG") else "application/octet-stream"
        file = {"id": file_id, "filename": "file", "content_type": kind, "size": len(data)}
        return file | {"url": url, "proxy_url": url}

    def _resolve_file(self, data, resolved):
        file = self.attachment(data)
        resolved["attachments"][file["id"]] = file
        return file["id"]

    async def _serve_file(self, request):
        return web.Response(body=self._files[request.match_info["id"]])


def _users(control, values):
    """What Discord adds about those who were picked in a menu of members."""
    if control["type"] != _USER_MENU:
        return {}
    return {"users": {value: payloads.user(int(value)) for value in values}}

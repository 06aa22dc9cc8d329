"""The client: its intents, its commands, the timers' loop and the work in hand."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from datetime import datetime, timedelta
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot.app import application, mentions
from bot.app.error_handler import report
from bot.app.membership import Membership
from bot.app.pacing import in_background, pacing_hook
from bot.app.replies import DISCORD_ERRORS, Responder
from bot.app.services import Services
from bot.core.limits import back_off
from bot.core.request_context import RequestContext
from bot.core.settings import Settings, load_settings
from bot.core.solvers import warm_up_fully
from bot.core.timers import Timer
from bot.errors import NAMED, BusyError

COGS = ("cogs.assist", "cogs.game", "cogs.stats")
COMMAND_SYNC = "command sync"  # A kind of timer.
_SECONDS_TO_FINISH = 5
_LONGEST_SLEEP = 3600  # Seconds.

_log = logging.getLogger(__name__)


class Winnow(commands.AutoShardedBot):
    services: Services

    def __init__(self, settings: Settings) -> None:
        # A DM, or a message that mentions the bot or replies to it, needs no Message Content.
        self._wanted = discord.Intents(guilds=True, messages=True)
        self._wanted.message_content = bool(settings.message_content_intent)
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=self._wanted,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            http_trace=pacing_hook(),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            shard_count=settings.shard_count or 1,  # Until `launch_shards` can ask Discord.
        )
        self.settings = settings
        # What each button, menu and form runs, by its name: see `cogs.shared.actions`.
        self.actions: dict[str, Callable[..., Awaitable[None]]] = {}
        self._in_hand: dict[asyncio.Future[None], asyncio.Task[Any]] = {}
        self._stopping = False
        self.tree.error(self.report)

    @property
    def invite_url(self) -> str:
        return application.invite_url(self.application_id or 0, self.intents.message_content)

    async def open(self, compiling: asyncio.Future[None] | None = None) -> None:
        """Open the database and warm the solver, unless that is done or `compiling` will do it."""
        if not self.housekeeping.is_running():
            if not compiling:
                await asyncio.to_thread(warm_up_fully)
            self.services = await Services.start(self.settings, discord.utils.utcnow)
            self.services.workers.compiling = compiling
            self.services.timers.on_set = self._wake_by
            self.services.timers.outages = DISCORD_ERRORS
            self.housekeeping.start()
            await asyncio.sleep(0)  # A task that is cancelled before it begins closes nothing.
            await Membership(self, self.services).watch()

    async def setup_hook(self) -> None:
        if self.settings.message_content_intent is None:
            # discord.py has kept this very object, and reads it when it connects, after this hook.
            self._wanted.message_content = application.may_read_messages(self.application_flags)
        await self.open()
        for cog in COGS:
            if cog not in self.extensions:
                await self.load_extension(cog)
        _keep_to_servers(self.tree)
        await self._sync_commands()
        if not self.intents.message_content:
            _log.info("Shares are not recorded from chat. To change that, run: winnow setup")
        _log.info("Invite Winnow to a server: %s", self.invite_url)

    async def _sync_commands(self) -> None:
        """Give Discord the list of commands. If it refuses, a timer tries until it has taken it."""

        async def try_again(timer: Timer) -> None:
            mentions.learn(await self.tree.sync())
            _log.info("Discord has now taken the list of commands.")

        services = self.services
        services.timers.handle(COMMAND_SYNC, try_again)
        try:
            mentions.learn(await self.tree.sync())
        except DISCORD_ERRORS as error:
            _log.error(
                "Discord did not take the list of commands, so they are missing or out of date "
                "until it does. Winnow will keep trying. The cause: %s",
                error,
            )
            async with services.db.write() as db:
                await services.timers.set(db, COMMAND_SYNC, 0, services.now() + back_off(1))

    async def launch_shards(self) -> None:
        self.shard_count = self.settings.shard_count  # type: ignore[assignment]
        await super().launch_shards()

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    @tasks.loop(seconds=_LONGEST_SLEEP)
    async def housekeeping(self) -> None:
        """The one loop that runs the timers."""
        self.housekeeping.change_interval(seconds=_LONGEST_SLEEP)
        await self.wait_until_ready()
        try:
            with in_background():
                due = await self.services.timers.start_due()
        except Exception:  # The loop must outlive a fault of the database.
            _log.exception("The timers could not be run, and will be tried again in a minute.")
            due = discord.utils.utcnow() + timedelta(minutes=1)
        if due:
            self._wake_by(due)

    def _wake_by(self, due: datetime) -> None:
        """Shorten the loop's sleep, if it would last beyond `due`."""
        loop = self.housekeeping
        if loop.next_iteration and loop.seconds and due < loop.next_iteration:
            too_long = (loop.next_iteration - due).total_seconds()
            loop.change_interval(seconds=max(1, loop.seconds - too_long))

    @housekeeping.after_loop
    async def _close_services(self) -> None:
        """The services close with the loop, whether `close` ends it or every task is cancelled."""
        await self.services.close()

    @contextlib.asynccontextmanager
    async def request_context(self, user_id: int) -> AsyncIterator[RequestContext]:
        """Around the work for a member. A stop waits for it, and deleting their data ends it."""
        task, done = asyncio.current_task(), asyncio.get_running_loop().create_future()
        assert task is not None
        self._in_hand[done] = task
        try:
            with self.services.db.requests.run(request := RequestContext(user_id)):
                yield request
        finally:
            done.set_result(None)
            del self._in_hand[done]

    @contextlib.asynccontextmanager
    async def handling(self, interaction: discord.Interaction) -> AsyncIterator[RequestContext]:
        """Around each interaction's work, which is a request whose errors are answered."""
        async with self.request_context(interaction.user.id) as request:
            interaction.extras[RequestContext] = request
            with contextlib.closing(Responder.of(interaction)) as responder:
                try:
                    yield request
                    await responder.finish()
                except (*NAMED, *DISCORD_ERRORS) as error:
                    await self.report(interaction, error)

    def admit(self) -> None:
        """Turn new work away while stopping or behind, so that what was let in can finish."""
        if self._stopping:
            raise BusyError("I am restarting. Try again in a minute.")
        self.services.db.check_not_behind()

    async def _finish_work(self) -> None:
        """Wait a little for requests and timers, then cancel the rest while Discord is open."""
        timers = self.services.timers.stop()
        if work := [*self._in_hand, *timers]:
            await asyncio.wait(work, timeout=_SECONDS_TO_FINISH)
        late = [*self._in_hand.values(), *timers]
        for task in late:
            task.cancel()
        await asyncio.gather(*late, return_exceptions=True)

    async def close(self) -> None:
        self._stopping = True
        try:
            if self.housekeeping.is_running():
                await self._finish_work()
            await super().close()
        finally:
            if task := self.housekeeping.get_task():
                self.housekeeping.cancel()
                await asyncio.wait([task])

    async def report(self, interaction: discord.Interaction, error: BaseException) -> None:
        await report(interaction, error)


def _keep_to_servers(tree: app_commands.CommandTree[Any]) -> None:
    """`guild_only` leaves the other places unset, and discord.py fills those from the defaults."""
    for command in tree.get_commands():
        if command.guild_only:
            command.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
            command.allowed_contexts = app_commands.AppCommandContext(
                guild=True, dm_channel=False, private_channel=False
            )


def create_bot(settings: Settings | None = None) -> Winnow:
    """Reads the settings. It needs no token until it starts."""
    return Winnow(settings or load_settings())

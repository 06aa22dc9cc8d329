"""The database is locked, a member deletes their data mid-way, or the bot leaves a server."""

import asyncio
import contextlib
import contextvars
from datetime import timedelta

import pytest

from bot.core.text import escape
from bot.core.workers import Workers
from bot.errors import BusyError
from bot.privacy.service import GRACE
from cogs.stats.settings import SettingsActions
from tests.cogs.world import row
from tests.examples import share

WON = "\n".join(map(row, ["crane", "moist"]))


@pytest.mark.logs_errors
class TestALockedDatabase:
    @pytest.mark.parametrize(
        ("command", "options"),
        [
            ("play", {}),
            ("assist", {"grid": row("crane")}),
            ("review", {"grid": WON}),
            ("submit", {"result": share(1412, 3)}),
            ("settings", {"hard": True}),
        ],
    )
    async def test_a_write_is_refused_with_the_cause(self, world, locked, command, options):
        with locked():
            reply = await world.slash(world.ann, command, **options)
        assert "in use by another program" in reply.content
        assert ("Nothing was changed" in reply.content, reply.ephemeral) == (True, True)
        assert not any(world.sql(f"SELECT * FROM {t}") for t in ("rounds", "puzzles", "results"))

    async def test_what_only_reads_goes_on_while_writes_queue(self, world, locked):
        panel = await world.slash(world.ann, "settings")
        queue, seconds = world.env.bot.services.db._writer.waiting, [0.0]
        queue._clock = lambda: seconds[0]
        with locked():
            await world.slash(world.ann, "settings", hard=True)
            with queue.hold():  # As a write that waits for its turn does.
                seconds[0] = 2
                assert "leaderboard" in (await world.slash(world.ann, "stats")).content
                assert (await world.ann.click(panel, label="Remind me")).modal
                assert await world.ann.autocomplete(world.channel, "settings", "timezone", "Tok")

    async def test_a_lock_that_comes_half_way_is_not_called_no_change(
        self, world, locked, monkeypatch
    ):
        member_settings = world.env.bot.services.member_settings
        prefer = member_settings.change

        async def prefer_when_locked(*arguments, **changes):
            with locked():
                await prefer(*arguments, **changes)

        monkeypatch.setattr(member_settings, "change", prefer_when_locked)
        reply = await world.slash(world.boss, "settings", timezone="Tokyo", hard=True)
        assert ("is saved" in reply.content, "Nothing" in reply.content) == (True, False)
        assert world.sql("SELECT value FROM server_settings") == [('"Asia/Tokyo"',)]


@pytest.mark.logs_errors
@pytest.mark.parametrize("error", [BusyError("Try again."), OSError(), ZeroDivisionError()])
async def test_any_fault_after_a_change_says_that_it_is_saved(world, monkeypatch, error):
    async def fail(self, interaction):
        raise error

    monkeypatch.setattr(SettingsActions, "screen", fail)
    assert "is saved" in (await world.slash(world.ann, "settings", hard=True)).content
    assert "is saved" not in (await world.slash(world.ann, "settings")).content
    with contextlib.suppress(BaseExceptionGroup):
        world.env.raise_errors()


def delete_meanwhile(world, monkeypatch, owner, name, member):
    """The member's data is deleted by another interaction, just as that call returns."""
    real = getattr(owner, name)

    async def call(*arguments, **options):
        outcome = await real(*arguments, **options)
        monkeypatch.setattr(owner, name, real)
        deletion = world.env.bot.services.erasing.forget(member.id)
        await asyncio.create_task(deletion, context=contextvars.Context())
        return outcome

    monkeypatch.setattr(owner, name, call)


@pytest.mark.parametrize(
    ("command", "options", "during"),
    [
        ("assist", {"grid": row("crane")}, "solving"),
        ("hint", {"grid": row("crane")}, "solving"),
        ("review", {"grid": WON}, "solving"),
        ("play", {"mode": "solo"}, "solving"),
        ("assist", {"grid": row("crane")}, "saved"),  # Before the help note.
        ("review", {"grid": WON}, "reviewed"),  # Before the skill.
        ("submit", {"result": share(1412, 3)}, "opted out?"),
    ],
)
async def test_nothing_is_written_after_a_deletion(world, monkeypatch, command, options, during):
    services = world.env.bot.services
    owner, name = {
        "solving": (Workers, "_run_for"),
        "saved": (services.puzzles, "command"),
        "reviewed": (services.reviews, "review"),
        "opted out?": (services.erasing, "is_opted_out"),
    }[during]
    delete_meanwhile(world, monkeypatch, owner, name, world.ann)
    assert "You deleted your data" in (await world.slash(world.ann, command, **options)).content
    tables = [table for (table,) in world.sql("SELECT name FROM sqlite_master WHERE type='table'")]
    assert [t for t in tables if str(world.ann.id) in str(world.sql(f"SELECT * FROM {t}"))] == [
        "forgotten"
    ]
    assert "deleted" not in (await world.slash(world.ann, "assist", grid=row("crane"))).content


async def test_another_members_deletion_stops_nothing(world, monkeypatch):
    delete_meanwhile(world, monkeypatch, Workers, "_run_for", world.bob)
    assert "words** left" in (await world.slash(world.ann, "assist", grid=row("crane"))).content


class TestLeavingAServer:
    @pytest.fixture(autouse=True)
    async def played(self, world):
        await world.slash(world.ann, "submit", result=share(1412, 3))
        await world.env.advance_time(2)

    async def wait(self, world, time):
        """Bring every timer that much nearer: SimCord is slow to live through a month."""
        services = world.env.bot.services
        services.timers.on_set = lambda due: None  # The loop is left asleep.
        async with services.db.write() as db:
            await db.run("UPDATE timers SET due = due - ?", (time.total_seconds(),))
        with world.env.time_context():
            await services.timers.run_due()
        await world.env.settle()

    async def test_its_data_goes_after_the_grace_period(self, world):
        await world.env.bot.get_guild(world.guild.id).leave()
        await world.env.settle()
        await self.wait(world, GRACE - timedelta(minutes=1))
        assert world.results
        await self.wait(world, timedelta(minutes=1))
        assert not world.results

    async def test_a_removal_while_the_bot_was_down_counts_from_its_start(self, world):
        del world.env.backend.guilds[world.guild.id]
        await world.restart()
        await world.env.advance_time(2)
        await self.wait(world, GRACE - timedelta(minutes=1))
        await world.restart()  # That does not begin the count again.
        await world.env.advance_time(2)
        assert world.results
        await self.wait(world, timedelta(minutes=1))
        assert not world.results

    async def test_an_invitation_ends_the_count(self, world):
        bot, guild = world.env.bot, world.env.bot.get_guild(world.guild.id)
        for event, counting in (("guild_remove", True), ("guild_join", False)):
            await asyncio.gather(*(hear(guild) for hear in bot.extra_events[f"on_{event}"]))
            assert bool(world.sql(f"SELECT * FROM timers WHERE key = {guild.id}")) == counting

    async def test_an_outage_is_no_removal(self, world):
        world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id), "unavailable": True})
        await world.env.settle()
        assert world.env.bot.get_guild(world.guild.id).unavailable
        await self.wait(world, timedelta(days=1))
        assert not world.sql(f"SELECT * FROM timers WHERE key = {world.guild.id}")

    @pytest.mark.logs_errors
    @pytest.mark.parametrize("discord_is_down", [False, True])
    async def test_nothing_goes_unless_discord_confirms_it(self, world, discord_is_down):
        world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id)})  # Untrue.
        await world.env.settle()
        if discord_is_down:
            world.env.inject_error("GET", "/guilds/*", status=503, times=None)
        await self.wait(world, GRACE)
        assert world.results


async def test_where_each_command_is_offered(world):
    (synced,) = (request.json for request in world.env.http_requests if request.method == "PUT")
    offered = {c["name"]: (c["contexts"], c["integration_types"]) for c in synced}
    server_only = {command["name"] for command in synced if not command["dm_permission"]}
    assert "Record Wordle score" in server_only
    assert [offered[name] for name in server_only] == [([0], [0])] * len(server_only)
    assert (offered["play"], offered["assist"]) == (([0, 1], [0]), ([0, 1, 2], [0, 1]))


@pytest.mark.parametrize(
    "link",
    [
        *("discordapp.com/invite/x", "ptb.DiscordApp.com/invite/x", "discord.gg/x"),
        *("discord.gift/x", "dis.gd/x", "https://example.org", "steam://run"),
    ],
)
def test_a_link_stays_text_and_looks_the_same(link):
    host = link.partition("/")[0] + "/"
    assert (host in escape(link), escape(link).replace("\u200b", "")) == (False, link)


def test_an_ordinary_dot_is_left_alone():
    assert escape("J.R. won 3/6. Try list.txt") == "J.R. won 3/6. Try list.txt"

"""Export and Delete as members use them, and old buttons in the wrong hands."""

import asyncio
import csv
import io
import json
import zipfile
from pathlib import Path

import pytest
from simcord import interactions

from bot.core import database_file
from bot.privacy import export, restoring
from tests.cogs.assist.test_lists import ANIMALS, SERVERS, add
from tests.cogs.game.playing import guess, set_word
from tests.cogs.stats.steps import (
    delete_data,
    fill,
    played,
    recap,
    remove_score,
    submit,
    switch_on_post,
    track,
)
from tests.cogs.world import HOUR, answer, body, choose, confirm, labels, more, press, row, use
from tests.examples import share

pytestmark = pytest.mark.usefixtures("known_secret")
GAME = "\n".join(map(row, ("crane", "hoist", "moist")))


async def exported_file(world, member):
    pressed = await use(member, await world.slash(member, "settings"), "Export my data")
    (file,) = pressed.response.attachments
    return file.filename, await file.read()


async def exported(world, member):
    _, contents = await exported_file(world, member)
    return json.loads(contents)


def tables(world):
    names = world.sql("SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name: set(world.sql(f"SELECT * FROM {name}")) for (name,) in names}


def on_disk():
    return b"".join(file.read_bytes() for file in Path().glob("winnow.sqlite3*"))


async def test_the_export_has_a_row_for_each_that_delete_removes(world):
    ann = world.ann
    await world.slash(world.bob, "submit", result=share(1657, 4))
    await add(world, ann)
    await world.slash(ann, "submit", result=share(1657, 3))
    await world.slash(ann, "review", grid=GAME)
    await world.slash(ann, "assist", grid=row("crane"))
    await world.slash(ann, "play")
    await world.slash(ann, "guess", word="crane")
    panel = await world.slash(ann, "settings", palette="high-contrast")
    await fill(ann, panel, "Remind me", hour=["19"], zone="Tokyo")

    mine, before = await exported(world, ann), tables(world)
    await delete_data(world, ann)
    after = tables(world)
    gone = {
        table: len(rows - after[table]) for table, rows in before.items() if rows - after[table]
    }
    assert {table: len(rows) for table, rows in mine.items()} == gone

    (result,), (review,), (reminder,) = mine["results"], mine["skills"], mine["schedules"]
    assert (result["day"], result["grid"]) == ("2026-01-01", "BYBBB BYBBB GGGGG")
    assert (review["words"], review["user_id"]) == ("crane hoist moist", str(ann.id))
    assert (reminder["hour"], reminder["zone"]) == (19, "Asia/Tokyo")
    assert mine["preferences"][0]["high_contrast"] == 1
    assert mine["rounds"][0]["began"] == "2026-01-01T00:00:00+00:00"
    assert str(world.bob.id) not in json.dumps(mine)


async def test_the_export_gives_away_no_secret_and_no_list_of_the_servers(world):
    await add(world, world.boss, SERVERS, "birds", "robin heron eagle")
    await world.slash(world.ann, "assist", list="birds")
    for mode in ("daily", "solo", "together", "race"):
        await world.slash(world.ann, "play", mode=mode)
    mine = await exported(world, world.ann)
    assert (len(mine["rounds"]), len(mine["contests"]), world.secret) == (4, 1, "proxy")
    assert not any(word in json.dumps(mine) for word in ("proxy", "heron"))


async def test_an_export_that_is_too_large_to_send_is_zipped(world, monkeypatch):
    await add(world, world.ann)
    plain = await exported(world, world.ann)
    monkeypatch.setattr(export, "_LARGEST_FILE", 100)
    name, contents = await exported_file(world, world.ann)
    assert name == "winnow-data.zip"
    assert json.loads(zipfile.ZipFile(io.BytesIO(contents)).read("winnow-data.json")) == plain


@pytest.mark.parametrize("given", ["my pets", ANIMALS + " llama otter"], ids=["saved", "pasted"])
async def test_a_members_list_goes_from_every_game_that_it_was_passed_on_to(world, given):
    ann, bob = world.ann, world.bob
    page = await add(world, ann, name="my pets")
    await world.slash(ann, "play", list=given)
    ended = await guess(world, bob, "horse")
    await press(bob, ended, "Review")
    await press(bob, ended, "Play again")
    await confirm(ann, page, "Delete")  # So only the games say whose list it was.
    assert world.sql("SELECT count(*) FROM rounds") == [(2,)]

    await delete_data(world, ann)
    assert not any(word in on_disk() for word in (b"my pets", b"zebra"))
    assert "long over" in body(await press(bob, ended, "Play again"))
    assert "my pets" not in body(await world.slash(bob, "play"))
    await world.env.advance_time(HOUR)  # No timer trips over what is gone.


async def test_contests_on_a_members_list_go_and_games_on_other_lists_stay(world):
    ann, bob = world.ann, world.bob
    await add(world, ann)
    await add(world, bob, name="zoo")  # The very same words.
    await add(world, world.boss, SERVERS, "birds", "robin heron eagle")
    await world.slash(bob, "play", mode="solo", list="zoo")
    await world.slash(ann, "play", list="birds")
    await set_word(world, ann, "tiger", list="animals")
    await world.slash(ann, "play", mode="race", list="animals")
    await world.slash(bob, "play", mode="race")
    await delete_data(world, ann)
    names = world.sql("SELECT json_extract(game, '$.list_name') FROM rounds ORDER BY id")
    assert (names, world.sql("SELECT * FROM contests")) == ([("zoo",), ("birds",)], [])
    await world.env.advance_time(HOUR)


async def test_settings_is_offered_wherever_any_command_is(world):
    (synced,) = (request.json for request in world.env.http_requests if request.method == "PUT")
    (settings,) = (command for command in synced if command["name"] == "settings")
    for key in ("contexts", "integration_types"):
        assert set(settings[key]) == {value for command in synced for value in command[key]}


@pytest.fixture
def installed_by(world, monkeypatch):
    """Say who has installed the app, which SimCord leaves out of its interactions."""
    real = interactions.base_payload

    def install(owners):
        def base_payload(*arguments, **options):
            record, payload = real(*arguments, **options)
            payload["authorizing_integration_owners"] = owners
            return record, payload

        monkeypatch.setattr(interactions, "base_payload", base_payload)

    return install


async def test_who_installed_it_for_themselves_can_export_and_delete_but_set_up_no_server(
    world, installed_by
):
    boss = world.boss
    installed_by({"1": str(boss.id)})
    await world.slash(boss, "review", grid=GAME)
    panel = await world.slash(boss, "settings")
    assert [*filter(None, labels(panel)), *more(panel)] == ["Export my data", "Delete my data"]
    assert "not added Winnow" in body(await world.slash(boss, "settings", timezone="Tokyo"))
    assert len((await exported(world, boss))["skills"]) == 1
    await delete_data(world, boss)
    assert world.sql("SELECT * FROM skills") == []
    assert "Tokyo" not in str(world.sql("SELECT * FROM server_settings"))

    installed_by({"0": str(world.guild.id), "1": str(boss.id)})
    assert "Server settings" in labels(await world.slash(boss, "settings"))


def move_to_another_server(world):
    """Returns a manager of it."""
    other = type(world)(world.env)
    world.guild, world.channel = other.guild, other.channel
    return other.boss


async def test_a_removal_is_undone_only_by_whoever_may_have_made_it(world):
    ann, boss = world.ann, world.boss
    await press(ann, await submit(world, ann, share(1656, 3)), "Take back")
    await submit(world, ann, share(1657, 4))
    await remove_score(world, ann, 1657)
    (her_own,), (a_managers,) = world.sql("SELECT id FROM removals ORDER BY id")

    async def undo(member, player, removal_id):
        return body(answer(await world.press_id(member, f"score-restore:{player}:{removal_id}")))

    assert "not yours" in await undo(world.bob, 0, her_own)
    assert "Manage Server" in await undo(world.bob, ann.id, her_own)
    assert "not yours" in await undo(ann, 0, a_managers)
    home = world.guild, world.channel
    assert "Restored:" not in await undo(move_to_another_server(world), ann.id, a_managers)
    assert world.results == []

    world.guild, world.channel = home
    assert "Restored" in await undo(ann, 0, her_own)
    assert "Restored" in await undo(boss, ann.id, a_managers)


async def test_a_list_is_out_of_reach_of_another_servers_manager(world):
    await add(world, world.boss, SERVERS)
    ((number,),) = world.sql("SELECT id FROM saved_lists")
    stranger = move_to_another_server(world)
    for action in ("list", "list-edit", "list-guesses", "list-download", "list-delete-confirmed"):
        assert "deleted." in body(answer(await world.press_id(stranger, f"{action}:1:{number}")))
    assert "deleted." in body(answer(await world.press_id(stranger, f"list-default:{number}:1")))
    assert world.sql("SELECT name, is_default FROM saved_lists") == [("animals", 0)]


async def test_after_a_restore_old_buttons_do_not_reach_even_ones_own_newer_records(
    world, monkeypatch
):
    ann, path = world.ann, world.env.bot.settings.database_path
    database_file.back_up(path, Path("backup"))

    async def make_one_of_each():
        await world.slash(ann, "submit", result=share(1657, 3))
        scores = await press(ann, await world.slash(ann, "settings"), "Remove a score")
        asked = await choose(ann, scores, "nyt 1657", menu="The score")
        return {
            "Undo": await press(ann, asked, "Remove"),
            "Download": await add(world, ann),
            "Share": await world.slash(ann, "review", grid=GAME),
            "Give up": await world.slash(ann, "play", mode="solo"),
        }

    old = await make_one_of_each()
    monkeypatch.setenv("DATABASE_PATH", "elsewhere")  # To let go of the database.
    await world.restart()
    await asyncio.to_thread(restoring.restore, Path("backup"), path)
    monkeypatch.setenv("DATABASE_PATH", str(path))
    await world.restart()
    await make_one_of_each()
    refusals = {
        "Undo": "restored already",
        "Download": "deleted",
        "Share": "gone",
        "Give up": "long over",
    }
    for label, message in old.items():
        assert refusals[label] in body(await press(ann, message, label))


@pytest.mark.reads_messages
async def test_export_then_delete(world, wordle_app):
    ann = world.member("=SUM(A1)", roles=[world.guild.roles["Boss"]])
    await track(world)
    await wordle_app.send(world.channel, recap(9, f"3/6: @Annie {world.bob.mention}"))
    await press(ann, world.public()[-1], "That's me")
    await ann.send(world.channel, played("crane", "moist") + " ||crane moist||")
    await press(ann, await submit(world, ann, share(9, 2)), "Take back")
    await world.slash(ann, "play")
    await world.slash(ann, "guess", word="aahed")
    await world.slash(ann, "guess", word="zzzzz")
    await world.slash(ann, "assist", grid="crane BBBBB")
    world.boss = ann
    await switch_on_post(world)
    panel = await world.slash(ann, "settings", hard=True)
    sheet = (await (await press(ann, panel, "Export my data")).attachments[0].read()).decode()
    lines = [(it["date"], it["puzzle"], it["guesses"]) for it in csv.DictReader(io.StringIO(sheet))]
    assert lines == [("2025-12-31", "1656", "3"), ("2026-01-01", "1657", "2")]
    new_tables = {"app_scores", "member_answers", "name_links", "post_managers", "typed_texts"}
    assert new_tables <= (await exported(world, ann)).keys()
    await press(ann, await press(ann, panel, "Delete my data"), "Cancel")
    assert len(world.results) == 3
    await delete_data(world, ann)
    traces = (str(ann.id), "SUM", "Annie", "'moist'")
    kept = [name for name, rows in tables(world).items() if any(it in str(rows) for it in traces)]
    assert kept == ["forgotten"]
    await world.slash(world.bob, "play")
    assert "someone: AAHED" in world.public()[-1].content

"""A server's scores, out to a spreadsheet and in from one."""

import csv
import io

import pytest

from tests.cogs.stats.steps import (
    TODAY,
    delete_data,
    fill,
    has_played,
    options,
    recap,
    scores,
    server_settings,
    submit,
    tool,
    track,
)
from tests.cogs.world import body, choose, labels, press
from tests.examples import share


async def upload(world, data, game="nyt"):
    file = ("scores.csv", data.encode() if isinstance(data, str) else data)
    panel = await server_settings(world)
    return await fill(world.boss, panel, "Import a spreadsheet", picture=file, game=[game])


async def export(world):
    return await (await tool(world, "Export scores")).attachments[0].read()


async def test_an_export_comes_back_whole_in_another_server(world):
    sly = world.member("=SUM(A1)")
    await world.slash(world.ann, "assist", grid="crane BYBBB")
    await submit(world, world.ann, share(TODAY, 3), share(1600, None), "Daily Quordle 1438 4️⃣5️⃣ 6️⃣7️⃣")
    await submit(world, sly, "I solved the 1/1/2026 New York Times Mini Crossword in 2:34!")
    await world.slash(sly, "play", mode="solo")
    await world.slash(sly, "guess", word=world.secret)
    data = await export(world)
    assert {it["player"] for it in csv.DictReader(io.StringIO(data.decode()))} == {
        "Ann",
        "'=SUM(A1)",
    }
    other = type(world)(world.env)
    for expected in ("5 new scores recorded.", "0 new scores recorded.\n- 5 already recorded"):
        assert expected in body(await press(other.boss, await upload(other, data), "Import"))
    assert await export(other) == data


async def test_it_shows_what_it_read_and_links_the_names_before_it_writes(world):
    boss, ann, bob = world.boss, world.ann, world.bob
    data = "Wordle league\n\nDate;ann;Bobby;Average\n30.12.2025;3;X;5\n31.12.2025;9;4;4\n"
    draft = await upload(world, data)
    assert draft.content.splitlines()[:6] == [
        "### I read 3 scores",
        "Wordle, from 30 Dec 2025 to 31 Dec 2025.",
        "- Bobby → ❓ **nobody yet** · 2",
        f"- ann → {ann.mention} · 1",
        "⚠️ Line 5: 9 is not a score in this game. Give 1 to 6, or X for a loss.",
        "Columns not read: Average.",
    ]
    await choose(boss, draft, options(draft)[0], menu="Link a name")
    await choose(boss, draft, bob, menu="Its member")
    assert scores(world) == set()
    assert "3 new scores" in body(await press(boss, draft, "Import"))
    assert scores(world) == {(ann.id, 1655, 3), (bob.id, 1655, 0), (bob.id, 1656, 4)}
    assert f"Bobby → {bob.mention}" in body(await upload(world, data))
    assert "**5.50** Bob" in body(await world.slash(ann, "stats"))


@pytest.mark.reads_messages
async def test_a_link_holds_for_spreadsheets_alone(world, wordle_app):
    await track(world)
    draft = await upload(world, "Wordle,Bob\n1600,3")
    await choose(world.boss, draft, options(draft)[0], menu="Link a name")
    await choose(world.boss, draft, world.ann, menu="Its member")
    await press(world.boss, draft, "Import")
    await wordle_app.send(world.channel, recap(9, "X/6: @Bob"))
    assert scores(world) == {(world.ann.id, 1600, 3), (world.bob.id, 1656, 0)}


async def test_a_late_score_that_gives_way_can_be_restored(world):
    await submit(world, world.ann, share(1640, 5))
    await press(world.boss, await upload(world, "Wordle,Ann\n1640,3"), "Import")
    assert scores(world) == {(world.ann.id, 1640, 3)}
    assert "5/6" in str((await tool(world, "Removed scores")).components)


async def test_dates_that_could_be_either_way_round_are_asked_about(world):
    asked = await upload(world, "date,player,score\n3/4/2025,Ann,3\n")
    assert set(labels(asked)) == {"3 April", "4 March", "Cancel"}
    assert "from 3 Apr 2025" in body(await press(world.boss, asked, "3 April"))


async def test_a_member_who_deleted_their_data_stays_out(world):
    await has_played(world, world.ann, 3, ago=1)
    await has_played(world, world.bob, 4, ago=1)
    data = await export(world)
    await delete_data(world, world.ann)
    await submit(world, world.ann, share(TODAY, 2))
    reply = await press(world.boss, await upload(world, data), "Import")
    assert ("1 left out" in reply.content, "delete" in reply.content) == (True, False)
    assert scores(world) == {(world.ann.id, TODAY, 2), (world.bob.id, 1656, 4)}


async def test_a_file_that_is_no_table_or_was_forgotten_is_explained(world):
    refused = await upload(world, "Dear diary")
    assert ("I found no scores" in refused.content, labels(refused)[0]) == (True, "Try again")
    draft = await upload(world, "puzzle,Ann\n1600,3")
    await world.restart()
    assert "Send it again" in body(await press(world.boss, draft, "Import"))

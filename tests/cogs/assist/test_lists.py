"""Saved lists, as managers and members use them."""

import json
import re

import pytest

from bot.lists.saved import Owner
from tests.cogs.world import answer, choose, controls, labels, more, press, suggestion

ANIMALS = "horse zebra tiger mouse"
SERVERS, MINE = "Add for this server", "Add for me"


async def submit(actor, message, button, **values):
    return answer(await actor.submit_modal(await actor.click(message, label=button), values))


async def add(world, actor, button=MINE, name="animals", text=ANIMALS, **fields):
    panel = await world.slash(actor, "lists")
    return await submit(actor, panel, button, name=name, text=text, **fields)


async def suggested(world, actor, typed="", command="assist"):
    return [c["name"] for c in await actor.autocomplete(world.channel, command, "list", typed)]


async def test_a_servers_list_is_saved_from_a_file_and_serves_every_member(world):
    file = (
        "Farm animals.csv",
        "word,count\r\nhorse,4\r\nsheep,3\r\nox,2\r\nsh33p!,1".encode("utf-16"),
    )
    page = await add(world, world.boss, SERVERS, "", "", picture=file)
    assert page.content.splitlines()[:6] == [
        "## Farm animals",
        "- Read 2 words of 5 letters: HORSE, SHEEP.",
        "- Left out as a heading: WORD COUNT.",
        "- Left out, not 5 letters long: OX.",
        "- Left out, not just letters: SH33P!.",
        "- 14,855 words can be guessed, with all of Wordle's.",
    ]
    await world.restart()
    (label,) = await suggested(world, world.ann, "ANIM", "review")
    for named in (label, "farm  ANIMALS"):
        board = await world.slash(world.ann, "assist", list=named, grid="crane ⬛⬛⬛⬛🟨")
        assert (suggestion(board), "Farm animals, 2 words" in board.content) == ("sheep", True)


async def test_a_member_sees_the_servers_lists_but_neither_reads_nor_changes_them(world):
    await add(world, world.boss, SERVERS)
    panel = await world.slash(world.ann, "lists")
    assert "animals · 4 words of 5 letters" in panel.content
    assert labels(panel) == [MINE]
    for action in ("list", "list-edit", "list-guesses", "list-download", "list-delete-confirmed"):
        refusal = answer(await world.press_id(world.ann, f"{action}:1:1"))
        assert "Manage Server" in refusal.content
    assert "Manage Server" in answer(await world.press_id(world.ann, "list-default:1:1")).content
    assert "deleted" in answer(await world.press_id(world.ann, "list-download:0:1")).content
    assert world.sql("SELECT name, is_default FROM saved_lists") == [("animals", 0)]


async def test_a_members_list_is_theirs_alone_and_goes_with_their_data(world):
    await add(world, world.ann)
    assert await suggested(world, world.ann, "a") == [
        "animals: your 4 words",
        "classic: the archive and most clones",
        "all: clones that pick any word",
    ]
    assert await suggested(world, world.bob, "ani") == []
    refusal = await world.slash(world.bob, "assist", list="animals: your 4 words")
    assert "no list called ANIMALS" in refusal.content
    await world.slash(world.ann, "assist", list="animals")
    settings = await world.slash(world.ann, "settings")
    exported = await (await press(world.ann, settings, "Export my data")).attachments[0].read()
    assert [one["words"] for one in json.loads(exported)["word_lists"]] == [ANIMALS]
    await press(world.ann, await press(world.ann, settings, "Delete my data"), "Yes, delete it all")
    assert world.sql("SELECT * FROM saved_lists") == world.sql("SELECT * FROM word_lists") == []


async def test_an_open_puzzle_keeps_its_words_when_the_list_is_changed_and_deleted(world):
    page = await add(world, world.ann)
    await world.slash(world.ann, "assist", list="animals")
    form = await world.ann.click(page, label="Edit")
    assert form.modal["components"][1]["component"]["value"] == ANIMALS
    page = answer(await world.ann.submit_modal(form, {"name": "pets", "text": "cat dog"}))
    assert "## pets\n- Read 2 words of 3 letters" in page.content
    panel = await press(world.ann, await press(world.ann, page, "Delete"), "Yes, delete it")
    assert "Deleted pets" in panel.content
    assert suggestion(await world.slash(world.ann, "assist", grid="horse ⬛🟩⬛🟩🟩")) == "mouse"
    assert world.sql("SELECT words FROM word_lists") == [(ANIMALS,)]


async def test_more_guesses_are_kept_by_an_edit_and_come_back_in_the_download(world):
    page = await submit(world.ann, await add(world, world.ann), "Guesses", text="QUAGA okapis")
    assert "not 5 letters long: OKAPIS" in page.content
    page = await submit(world.ann, page, "Edit", name="animals", text="horse llama")
    data = await (await press(world.ann, page, "Download")).attachments[0].read()
    assert json.loads(data) == {"secrets": ["horse", "llama"], "guesses": ["quaga"]}
    again = await add(world, world.ann, text="", picture=("words.json", data))
    assert (
        "## animals 2\n- Read 2 words of 5 letters: HORSE, LLAMA.\n- Also allowed" in again.content
    )
    again = await submit(world.ann, again, "Guesses", text="quaga", wordles=True, any=False)
    assert "14,856 words can be guessed" in again.content
    again = await submit(world.ann, again, "Guesses", text="", wordles=False, any=False)
    assert "Only these words can be guessed" in again.content


async def test_a_server_has_one_default_at_most(world):
    for name in ("first", "second"):
        page = await press(world.boss, await add(world, world.boss, SERVERS, name), "Make default")
    assert world.sql("SELECT name FROM saved_lists WHERE is_default") == [("second",)]
    assert world.sql("SELECT count(*) FROM word_lists") == [(1,)]
    panel = await press(world.boss, page, "All lists")
    page = await choose(world.boss, panel, "1 2", menu="Change a list")
    assert "Make default" in more(await press(world.boss, page, "Stop as default"))


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"text": ""}, "A list needs words"),
        ({"text": "", "picture": ("empty.txt", b"")}, "That file is empty"),
        ({"text": "", "picture": ("a.png", b"\x89PNG\r\n\x1a\n" + bytes(30))}, "a picture"),
        ({"text": "ox, ax"}, "no words of 3 to 10 letters"),
    ],
)
async def test_a_refused_list_says_why_and_gives_back_what_was_typed(world, values, cause):
    refusal = await add(world, world.ann, **values)
    assert cause in refusal.content
    assert b"".join([await file.read() for file in refusal.attachments]).decode() == values["text"]
    assert world.sql("SELECT * FROM saved_lists") == []


async def test_names_stay_text_and_a_full_panel_fits_discord(world):
    page = await add(world, world.boss, SERVERS, "@everyone **x**: <#1>")
    assert page.content.startswith("## everyone x 1\n")
    assert (await add(world, world.boss, SERVERS, "Classic")).content.startswith("## Classic 2\n")
    lists = world.env.bot.services.lists
    for owner in (Owner(guild_id=world.guild.id), Owner(user_id=world.boss.id)):
        while len(await lists.of(owner)) < owner.most_lists:
            await lists.save(len(await lists.of(owner)), owner, "w" * 30, "abcdefghij")
    panel = await world.slash(world.boss, "lists")
    assert len(controls(panel)[0]["options"]) == len(await suggested(world, world.boss)) == 25
    assert "A server can keep 15 lists" in (await press(world.boss, panel, SERVERS)).content


async def test_a_list_given_straight_to_assist_is_accounted_for_once(world):
    board = await world.slash(world.ann, "assist", list="uno dos seis")
    assert (
        "Read 2 words of 3 letters: UNO, DOS. Left out, not 3 letters long: SEIS." in board.content
    )
    assert "Your list of 2 words" in (await world.slash(world.ann, "assist")).content
    assert "no list called" in (await world.slash(world.ann, "assist", list="farm anmals")).content


async def test_turkish_capitals_are_right_in_advice_hints_refusals_and_reviews(world):
    words = "kırık kirli sınır sinir sivil silik"
    await add(world, world.ann, name="tr", text=words)
    shown = [
        await world.slash(world.ann, "assist", list="tr", grid="KIRIK ⬛⬛🟨⬛⬛"),
        await world.slash(world.bob, "assist", list=words, grid="SİVİL 🟩🟩🟩🟩🟨"),
        await world.slash(world.ann, "review", list="tr", guesses="KIRIK SİVİL", secret="SİNİR"),
        await world.slash(world.ann, "hint", list="tr", grid="sivil 🟩🟩⬛🟩⬛"),
    ]
    assert shown[0].content.startswith("# SİNİR")
    for message in shown:
        found = set(re.findall(r"\b[SK][Iİ]\w{3}\b", message.content))
        assert found and found <= {"KIRIK", "KİRLİ", "SINIR", "SİNİR", "SİVİL", "SİLİK"}


async def test_words_typed_beside_a_file_are_not_dropped_in_silence(world):
    page = await add(world, world.ann, picture=("farm.txt", b"sheep goats"))
    assert "SHEEP, GOATS.\n- I read the file, and not the words in the form." in page.content


async def test_a_word_that_may_offend_is_named_to_the_lists_owner(world):
    page = await add(world, world.boss, SERVERS, text="ditch bitch")
    assert "Never a round's secret, as it may offend: ||BITCH||." in page.content


RUSSIAN = "школа книга город земля время"
OLD_FILE = ("слова.txt", RUSSIAN.replace(" ", "\r\n").encode("koi8-r"))


async def test_a_file_of_a_guessed_encoding_is_saved_only_once_its_words_are_confirmed(world):
    question = await add(world, world.ann, text="", picture=OLD_FILE)
    assert all(word in question.content for word in RUSSIAN.split())
    assert world.sql("SELECT * FROM word_lists") == []
    page = await press(world.ann, question, "Yes, use them")
    assert page.content.startswith("## animals\n- Read 5 words of 5 letters: ШКОЛА")
    assert world.sql("SELECT words FROM word_lists") == [(RUSSIAN,)]
    question = await submit(world.ann, page, "Guesses", text="", picture=OLD_FILE)
    assert labels(question) == ["Yes, use them", "No"]


@pytest.mark.parametrize("ending", ["no", "silence", "restart"])
async def test_a_file_that_is_not_confirmed_is_not_used(world, ending):
    question = await add(world, world.ann, text="", picture=OLD_FILE)
    if ending == "no":
        await world.ann.click(question, label="No")
    elif ending == "silence":
        await world.env.advance_time(601)
    else:
        await world.restart()
        await world.ann.click(question, label="Yes, use them")
    assert re.search("[Ss]end (it|the file) again", world.seen_by(world.ann)[-1].content)
    assert world.sql("SELECT * FROM word_lists") == []


@pytest.mark.parametrize("command", ["assist", "hint", "review"])
async def test_a_commands_file_is_confirmed_too_and_its_other_options_are_kept(world, command):
    grid = "книга 🟩🟩🟩🟩🟩" if command == "review" else "книга ⬛⬛⬛🟨⬛"
    question = await world.slash(world.ann, command, file=OLD_FILE, grid=grid)
    assert labels(question) == ["Yes, use them", "No"]
    assert world.sql("SELECT * FROM word_lists") == []
    assert "КНИГА" in (await press(world.ann, question, "Yes, use them")).content

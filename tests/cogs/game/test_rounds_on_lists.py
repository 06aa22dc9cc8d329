"""Rounds on saved lists: what may be guessed, and what follows a change to the list."""

import pytest

from tests.cogs.assist.test_lists import SERVERS, add, submit
from tests.cogs.game.playing import guess, set_word, words_on
from tests.cogs.world import confirm, press, suggestion

pytestmark = pytest.mark.usefixtures("known_secret")

SPANISH = "perro limón señor sábia sabía"


async def test_accents_may_be_left_out_where_one_word_or_name_fits(world):
    await add(world, world.ann, name="Español", text=SPANISH)
    await world.slash(world.ann, "play", mode="solo", list="espanol")
    assert "Did you mean SÁBIA or SABÍA?" in (await guess(world, world.ann, "sabia")).content
    for word in ("LIMON", "senor"):
        board = await guess(world, world.ann, word)
    assert words_on(board) == ["limón", "señor"]


async def test_a_lists_own_word_comes_before_wordles_word_without_the_accent(world):
    await add(world, world.boss, SERVERS, "food", "apple crêpe mango peach bread")
    await world.slash(world.ann, "play", mode="solo", list="food")
    assert words_on(await guess(world, world.ann, "crepe")) == ["crêpe"]


async def test_play_on_a_members_own_list_shows_it_to_nobody_else(world):
    board = await press(world.ann, await add(world, world.ann, text=SPANISH), "Play")
    assert (board.ephemeral, "PERRO" in board.content, world.public()) == (True, True, [])


async def test_a_short_list_is_shown_without_its_offensive_words(world):
    await world.slash(world.ann, "play", list="perro gatos whore árbol")
    (board,) = world.public()
    assert ("GATOS" in board.content, "WHORE" in board.content) == (True, False)


async def test_set_a_word_offers_an_own_list_to_its_owner_alone(world):
    await add(world, world.boss, SERVERS, "pets", "horse sheep")
    await add(world, world.ann, name="pets", text="kitty puppy")
    challenge = await set_word(world, world.ann, "kitty", list="pets: your 2 words")
    await confirm(world.ann, challenge, "End")
    ended = world.public()[-1]
    forms = [
        str((await it.click(ended, label="Set a word")).modal) for it in (world.ann, world.bob)
    ]
    assert ["pets: your 2 words" in forms[0], "pets" in forms[1]] == [True, False]


async def test_names_that_differ_in_accents_alone_must_be_spelt_out(world):
    for name, text in (("sábia", "cat dog"), ("sabía", "bear wolf")):
        await add(world, world.ann, name=name, text=text)
    refusal = await world.slash(world.ann, "play", list="sabia")
    assert all(text in refusal.content for text in ("no list called", "sábia", "sabía"))
    assert "four-letter" in (await world.slash(world.ann, "play", list="SABÍA")).content


@pytest.mark.parametrize("game", ["wordle", "absurdle", "dordle"])
async def test_an_unlisted_word_is_played_and_hints_and_the_review_follow_it(world, game):
    await add(world, world.boss, SERVERS, "es", SPANISH)
    board = await world.slash(world.ann, "play", mode="solo", list="es", game=game)
    await world.fill(world.ann, board, "Guess", "kiwis")
    assert words_on(board)[0] == "kiwis"
    hint = await confirm(world.ann, board, "Hint")
    assert suggestion(hint) in SPANISH.split()
    board = await confirm(world.ann, board, "Give up")
    assert "KIWIS" in (review := await press(world.ann, board, "Review")).content
    assert "⚠️" not in review.content


async def test_a_manager_can_allow_only_the_listed_words(world):
    page = await add(world, world.boss, SERVERS, "es", SPANISH)
    page = await submit(world.boss, page, "Guesses", text="", any=False)
    page = await submit(world.boss, page, "Edit", name="es", text=f"{SPANISH} gatos")
    await world.boss.click(page, label="Play")
    assert "and so must each guess be" in world.public()[-1].content
    assert "not in this round's list" in (await guess(world, world.ann, "kiwis")).content


@pytest.mark.parametrize(("mode", "again"), [("solo", "Play again"), ("race", "Rematch")])
async def test_another_round_is_on_the_list_as_it_is_now(world, mode, again):
    page = await add(world, world.ann, name="pets", text="cat dog")
    await world.slash(world.ann, "play", mode=mode, list="pets")
    ended = await guess(world, world.ann, "cat")
    if mode == "race":
        await confirm(world.ann, world.public()[-1], "End")
        ended = world.public()[-1]
    page = await submit(world.ann, page, "Edit", name="wild", text="bear wolf")
    board = await press(world.ann, ended, again)
    assert ("wild" in board.content, world.secret) == (True, "bear")
    await guess(world, world.ann, "bear")
    await world.env.advance_time(620)
    await confirm(world.ann, page, "Delete")
    assert "The list pets has been deleted" in (await press(world.ann, ended, again)).content


@pytest.mark.parametrize(("size", "is_ranked"), [(1, False), (49, False), (50, True)])
async def test_too_small_a_default_list_is_unranked(world, size, is_ranked):
    page = await add(world, world.boss, SERVERS, text=" ".join(map(str, range(100, 100 + size))))
    page = await press(world.boss, page, "Make default")
    board = await world.slash(world.ann, "play", mode="daily")
    assert ["unranked" in message.content for message in (page, board)] == [not is_ranked] * 2
    await guess(world, world.ann, world.secret)
    assert bool(world.results) == is_ranked

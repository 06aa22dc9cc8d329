import asyncio
import threading

import pytest

from bot.core.game import Game
from bot.errors import WinnowError
from bot.lists.game_service import GameOptions
from bot.lists.saved import Owner
from bot.solver.vocabulary import Grade, grades
from tests.examples import person

ANN, SERVER, ANNS = person(7), Owner(guild_id=1), Owner(user_id=7)
CLASSIC = Game(word_list="classic", familiar=True)


async def test_a_round_takes_the_servers_default_unless_it_names_a_list(services):
    games = services.games
    saved = (await services.lists.save(7, SERVER, "pets", "cat dog")).saved
    assert await games.for_round(ANN, CLASSIC, None) is CLASSIC
    await services.lists.set_default(SERVER, saved.id, True)
    game = await games.for_round(ANN, CLASSIC, None)
    assert (game.own_words, game.list_name, game.is_server_default) == ("cat dog", "pets", True)
    named = await games.for_round(ANN, game, "classic")
    assert (named, named.list_name, named.is_server_default) == (CLASSIC, "", False)
    assert await games.for_round(person(7, guild_id=2), CLASSIC, None) is CLASSIC


async def test_of_two_lists_with_one_name_rounds_take_the_servers_and_assist_ones_own(services):
    await services.lists.save(7, SERVER, "pets", "cat dog")
    mine = (await services.lists.save(7, ANNS, "Pets", "rat bat")).saved
    options = GameOptions(word_list="pets", guild_id=1)
    assert (await services.games.with_options(7, Game(), options)).own_words == "rat bat"
    assert (await services.games.for_round(ANN, CLASSIC, "pets")).own_words == "cat dog"
    assert (await services.games.for_round(ANN, CLASSIC, mine.label)).own_words == "rat bat"


@pytest.mark.parametrize(("rude", "fine"), [("bitch", "ditch"), ("shit", "ship")])
async def test_an_offensive_word_may_be_guessed_but_is_never_the_secret(services, rude, fine):
    words = (await services.games.for_round(ANN, CLASSIC, f"{rude} {fine}")).words
    assert (rude in words, words.clean_secrets) == (True, (fine,))
    with pytest.raises(WinnowError, match="needs 2 secrets, and that list has 1"):
        await services.games.for_round(ANN, Game(boards=2), f"{rude} {fine}")
    saved = (await services.lists.save(7, SERVER, "rude", rude)).saved
    with pytest.raises(WinnowError, match="not offensive"):
        await services.lists.set_default(SERVER, saved.id, True)
    await services.lists.save(7, SERVER, "fine", fine, saved.id)
    await services.lists.set_default(SERVER, saved.id, True)
    with pytest.raises(WinnowError, match="not offensive"):
        await services.lists.save(7, SERVER, "rude", rude, saved.id)


async def test_wordles_guesses_come_with_an_english_list_and_are_not_advised_if_obscure(services):
    spanish = await services.lists.save(7, SERVER, "es", "perro gatos cerdo")
    assert "crane" not in spanish.words
    await services.lists.save(7, SERVER, "ills", "bills fills gills hills kills mills pills wills")
    game = await services.games.for_round(ANN, CLASSIC, "ills")
    guess = game.solver().advise().guess
    assert guess not in game.words.secrets
    assert grades()[guess] is Grade.EVERYDAY


async def test_forms_sent_together_do_not_pass_the_limit(services):
    for _ in range(ANNS.most_lists - 1):
        await services.lists.save(7, ANNS, "pets", "cat dog")
    saves = (services.lists.save(7, ANNS, "pets", "cat dog") for _ in range(2))
    outcomes = await asyncio.gather(*saves, return_exceptions=True)
    assert ["can keep 10 lists" in str(outcome) for outcome in outcomes].count(True) == 1
    assert len(await services.lists.of(ANNS)) == ANNS.most_lists


async def test_words_too_many_for_a_form_are_kept_when_it_is_left_empty(services):
    lists, codes = services.lists, [f"{number:04}" for number in range(2000)]
    saved = (await lists.save(7, ANNS, "codes", " ".join(codes[:1000]))).saved
    await lists.set_guesses(7, ANNS, saved.id, " ".join(codes[1000:]), wordles=False)
    await lists.set_guesses(7, ANNS, saved.id, "", wordles=False)
    renamed = await lists.save(7, ANNS, "pins", "", saved.id)
    assert (renamed.saved.name, list(renamed.words.guesses)) == ("pins", codes)


async def test_a_tap_does_not_wait_for_the_heavy_lane_once_its_solver_is_kept(services):
    game = Game(word_list="own", own_words=" ".join(map(str, range(1000, 9000))))
    lanes = [
        await services.solvers.run(7, game, lambda _: threading.current_thread().name, repeats=True)
        for _ in range(2)
    ]
    assert ["heavy" in lane for lane in lanes] == [True, False]

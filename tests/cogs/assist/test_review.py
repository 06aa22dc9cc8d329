import pytest

from bot.solver import Solver
from tests.cogs.world import filled_in, press, row, suggestion, words_on
from tests.examples import MISSES


async def test_a_review_is_private_and_its_share_has_no_letters_and_posts_once(world):
    review = await world.slash(world.ann, "review", guesses="adieu crane moist", secret="moist.")
    assert review.ephemeral
    assert words_on(review)[:4] == ["adieu", "crane", "moist", Solver().advise().guess]
    assert "Skill 100 is best" in review.content
    assert "💡 It reused the grey A and E" in review.content
    shared = await press(world.ann, review, "Share")
    assert (shared.ephemeral, "3/6" in shared.content) == (False, True)
    assert not any(word in shared.content.lower() for word in words_on(review))
    again = await world.slash(
        world.ann, "review", grid="adieu crane moist", secret="moist", hard=True
    )
    for message in (review, again):
        assert "already" in (await press(world.ann, message, "Share")).content
    assert len(world.public()) == 1
    other = await world.slash(world.ann, "review", guesses="crane moist", secret="moist")
    assert not (await press(world.ann, other, "Share")).ephemeral


async def test_a_game_can_be_shared_once_in_each_server(world):
    other = type(world)(world.env)
    for place, ann in ((world, world.ann), (other, other.guild.add_member(world.ann.user))):
        review = await place.slash(ann, "review", guesses="crane moist", secret="moist")
        assert not (await press(ann, review, "Share")).ephemeral


async def test_a_share_that_discord_refuses_can_be_tried_again(world):
    review = await world.slash(world.ann, "review", grid=f"{row('crane')} {row('moist')}")
    world.env.inject_error("POST", "/interactions/*", status=403)
    assert (await press(world.ann, review, "Share")).ephemeral
    assert not (await press(world.ann, review, "Share")).ephemeral


async def test_words_alone_offer_the_last_as_the_answer(world):
    asked = await world.slash(world.ann, "review", grid="adieu crane moist")
    await world.restart()
    assert "## MOIST 3/6" in (await press(world.ann, asked, "Yes, MOIST")).content


@pytest.mark.parametrize(
    ("words", "score"),
    [
        (MISSES[:2], "unfinished after 2 guesses"),
        (MISSES[:6], "X/6\n"),
        ([*MISSES[:5], "moist"], "6/6"),
        ([*MISSES[:7], "moist"], "X/6, found in 8"),
    ],
)
async def test_the_score_says_how_the_game_ended(world, words, score):
    options = {"guesses": " ".join(words), "secret": "moist", "list": "classic"}
    assert f"## MOIST {score}" in (await world.slash(world.ann, "review", **options)).content


async def test_a_break_of_hard_mode_is_remarked_on(world):
    review = await world.slash(
        world.ann, "review", guesses="crane moist", secret="proxy", hard=True
    )
    assert "💡 Hard mode does not allow it: 2nd letter must be R." in review.content


async def test_an_error_has_an_edit_that_keeps_the_input_and_the_options(world):
    error = await world.slash(world.ann, "review", grid="cat dgo", secret="dog", list="cat dog")
    form = await world.ann.click(error, label="Edit")
    assert filled_in(form) == "cat dgo"
    await world.ann.submit_modal(form, {"text": "cat dog", "secret": "dog"})
    assert "## DOG 2/6" in error.content


async def test_review_on_assumed_words_asks_for_the_words_first(world):
    board = await world.slash(world.ann, "assist", grid="⬛⬛⬛⬛⬛ 🟩🟩🟩🟩🟩")
    review = await world.fill(world.ann, board, "Review", "crane moist")
    assert words_on(review)[:2] == ["crane", "moist"]


async def test_review_on_a_solved_board_offers_its_assumed_words_to_be_checked(world):
    opener = suggestion(await world.slash(world.ann, "assist"))
    board = await world.slash(world.ann, "assist", grid="🟩🟩🟩🟩🟩")
    assert filled_in(await world.ann.click(board, label="Review")) == opener


async def test_review_alone_takes_the_game_just_finished(world):
    assert "Give me a finished game" in (await world.slash(world.ann, "review")).content
    await world.slash(world.ann, "assist", grid=f"{row('crane')} {row('moist')}")
    assert "## MOIST 2/6" in (await world.slash(world.ann, "review", secret="it was moist")).content


async def test_review_alone_looks_past_an_empty_board(world):
    solved = await world.slash(world.ann, "assist", grid=f"{row('crane')} {row('moist')}")
    await press(world.ann, solved, "New game")
    assert "## MOIST 2/6" in (await world.slash(world.ann, "review")).content


async def test_too_few_words_are_counted(world):
    asked = await world.slash(world.ann, "review", grid="⬛⬛⬛⬛⬛ 🟩🟩🟩🟩🟩", guesses="crane")
    assert asked.content.startswith("⚠️ I have 1 word for 2 rows.")


@pytest.mark.parametrize(
    ("options", "shown"), [({"hard": True}, "hard mode"), ({"list": "classic"}, "Classic words")]
)
async def test_options_apply_to_the_game_just_finished(world, options, shown):
    await world.slash(world.ann, "assist", grid=f"{row('crane')} {row('moist')}")
    review = await world.slash(world.ann, "review", **options)
    assert ("## MOIST 2/6" in review.content, shown in review.content) == (True, True)

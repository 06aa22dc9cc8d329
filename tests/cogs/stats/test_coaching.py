"""From a share to its review, Winnow's own game, and the Coach page."""

import re
from datetime import date

import pytest

from bot.history import store as history_store
from tests.cogs.stats.steps import (
    TODAY,
    fill,
    played,
    recap,
    record,
    rows,
    submit,
    switch_on_post,
    track,
)
from tests.cogs.world import (
    HOUR,
    answer,
    body,
    filled_in,
    labels,
    more,
    press,
    row,
    suggestion,
    use,
)
from tests.examples import share

WORDS = ["crane", "hoist", "moist"]
TRAP = ["stare", "batch", "latch", "match", "hatch", "catch"]


async def review_share(world, player, words, **details):
    receipt = await submit(world, player, played(*words, **details))
    return await world.fill(player, receipt, "Review", " ".join(words))


async def test_a_receipt_leads_to_a_review_that_asks_only_for_the_words(world):
    ann = world.ann
    receipt = await submit(world, ann, played(*WORDS))
    form = await use(ann, receipt, "Review")
    assert (len(form.modal["components"]), filled_in(form)) == (1, "")
    misfit = answer(await ann.submit_modal(form, {"text": "crane, build, moist"}))
    assert re.search(r"[Rr]ow 2|BUILD", misfit.content.splitlines()[0])
    assert world.sql("SELECT * FROM skills") == []
    review = await world.fill(ann, receipt, "Review", "Crane Hoist MOIST")
    ((skill,),) = world.sql("SELECT skill FROM skills")
    assert (review.ephemeral, f"kill {skill}" in review.content) == (True, True)
    assert f"Skill **{skill}**" in body(await world.slash(ann, "stats", user=ann))


async def test_a_bare_review_takes_whichever_game_is_newer(world):
    ann = world.ann
    await world.slash(ann, "assist", grid=f"{row('fuzzy', 'vivid')} {row('vivid', 'vivid')}")
    await world.env.advance_time(60)
    await submit(world, ann, played(*WORDS))
    assert (await ann.slash(world.channel, "review")).modal["title"] == "Review Wordle 1,657"
    await world.env.advance_time(60)
    await world.slash(ann, "assist", grid=f"{row('adieu', 'plumb')} {row('plumb', 'plumb')}")
    assert "ADIEU" in body(await world.slash(ann, "review"))


async def test_a_usual_opener_is_filled_in(world):
    for ago, last in ((1, "moist"), (2, "plumb")):
        await review_share(world, world.ann, ["crane", last], puzzle=TODAY - ago)
    message = await world.ann.send(world.channel, played("crane", "hoist", "joist"))
    assert (
        filled_in(await use(world.ann, await record(world, world.ann, message), "Review"))
        == "crane "
    )
    assert "Review" not in labels(await record(world, world.bob, message))


@pytest.mark.reads_messages
async def test_a_share_with_its_words_is_reviewed_with_no_question_and_nothing_public(world):
    await track(world)
    await world.ann.send(world.channel, f"{played(*WORDS)}\n||{' '.join(WORDS)}||")
    assert (world.public(), len(world.sql("SELECT * FROM skills"))) == ([], 1)
    review = await world.slash(world.ann, "review")
    assert (review.ephemeral, "HOIST" in review.content) == (True, True)


async def test_a_star_means_hard_mode_and_a_second_review_replaces_the_first(world):
    review = await review_share(world, world.ann, TRAP, star="*")
    assert ("hard mode" in review.content, "CHUMP" in review.content) == (True, False)
    ((in_hard_mode,),) = world.sql("SELECT skill FROM skills")
    await world.slash(world.ann, "review", hard=False)
    ((without,),) = world.sql("SELECT skill FROM skills")
    assert without < in_hard_mode


async def test_a_recorded_star_holds_however_the_game_is_given(world):
    await submit(world, world.ann, played(*TRAP, star="*"))
    asked = await world.slash(world.ann, "review", guesses=" ".join(TRAP))
    review = await press(world.ann, asked, "Yes, CATCH")
    assert ("hard mode" in review.content, "CHUMP" in review.content) == (True, False)


async def test_assist_takes_a_star_for_hard_mode(world):
    grid = " ".join(row(word, "catch") for word in TRAP[:3])
    board = await world.slash(world.ann, "assist", grid=f"Wordle 1,657 3/6* {grid}")
    assert suggestion(board).endswith("atch")
    board = await world.slash(world.bob, "assist", grid=f"Wordle 1,657 3/6* {grid}", hard=False)
    assert "hard mode" not in board.content


@pytest.mark.parametrize(("star", "hard"), [("", True), ("*", False)])
async def test_the_hard_option_outlasts_the_question_about_words(world, star, hard):
    grid = played(*TRAP, star=star)
    asked = await world.slash(world.ann, "review", grid=grid, hard=hard)
    review = await fill(world.ann, asked, "Edit", text=grid, guesses=" ".join(TRAP))
    assert ("CATCH 6/6" in review.content, "hard mode" in review.content) == (True, hard)


async def test_a_review_that_breaks_hard_mode_leaves_the_card_alone(world):
    await review_share(world, world.ann, ["audio", "stern", "shard"])
    before = world.sql("SELECT * FROM skills")
    assert "does not allow" in body(await world.slash(world.ann, "review", hard=True))
    assert world.sql("SELECT * FROM skills") == before


async def test_a_game_keeps_its_marks_once_its_answer_is_history(world):
    words = ["crane", "moist", "gulch"]
    await review_share(world, world.ann, words, puzzle=TODAY - 1)
    before = world.sql("SELECT skill, luck FROM skills")
    async with world.env.bot.services.db.write() as db:
        await history_store.add(db, {date(2025, 12, 31): "gulch"})
    await world.restart()
    await world.slash(world.ann, "review", guesses=" ".join(words), secret="gulch")
    assert world.sql("SELECT skill, luck FROM skills") == before


async def test_the_answer_of_a_lost_game_is_given_once(world):
    words = [*TRAP[:5], "patch"]
    grid = "\n".join(row(word, "watch").split()[1] for word in words)
    await submit(world, world.ann, f"Wordle {TODAY} X/6\n{grid}")
    form = await world.ann.slash(world.channel, "review", secret="watch")
    assert form.modal["components"][1]["component"]["value"] == "watch"
    await world.ann.submit_modal(form, {"text": " ".join(words), "secret": "watch"})
    assert "## WATCH X/6" in body(await world.slash(world.ann, "review"))


def reviews_and_answers(world):
    return world.sql("SELECT words, number FROM skills"), world.sql(
        "SELECT word FROM member_answers"
    )


async def edit_words(world, review, words):
    form = await use(world.ann, review, "Edit")
    fields = (it["component"] for it in form.modal["components"])
    values = {it["custom_id"]: it.get("value") or "" for it in fields}
    return answer(await world.ann.submit_modal(form, values | {"guesses": words}))


async def test_edit_replaces_a_game_whose_tiles_change_too(world):
    review = await world.slash(world.ann, "review", guesses="crane sloth hoist", secret="hoist")
    await fill(world.ann, review, "Edit", text="", guesses="crane sloth moist", secret="moist")
    assert world.sql("SELECT words FROM skills") == [("crane sloth moist",)]


async def test_edit_corrects_a_review_of_a_score_that_has_no_tiles(world, wordle_app):
    review = await world.slash(world.ann, "review", guesses="crate hoist moist", secret="moist")
    await press(world.ann, review, "Share")
    await world.env.advance_time(30 * HOUR)
    await record(
        world,
        world.ann,
        await wordle_app.send(world.channel, recap(9, f"3/6: {world.ann.mention}")),
    )
    review = await world.slash(world.ann, "review", guesses="crate hoist moist", secret="moist")
    await fill(world.ann, review, "Edit", text="", guesses="crane hoist moist", secret="moist")
    found = world.sql("SELECT words, number, shared_in FROM skills")
    assert found == [("crane hoist moist", TODAY, world.guild.id)]


async def test_edit_leaves_another_days_game_with_the_same_tiles_alone(world):
    await review_share(world, world.ann, WORDS, puzzle=TODAY - 1)
    receipt = await submit(world, world.ann, played("crane", "dough", "tough"))
    asked = await world.fill(world.ann, receipt, "Review", "crane dough toguh")
    await edit_words(world, asked, "crane dough tough")
    assert world.sql("SELECT secret FROM skills ORDER BY number") == [("moist",), ("tough",)]


async def test_edit_keeps_the_answer_and_the_hard_option(world):
    lost = [*TRAP[:5], "patch"]
    grid = "\n".join(row(word, "watch").split()[1] for word in lost)
    await submit(world, world.ann, f"Wordle {TODAY} X/6*\n{grid}")
    options = {"guesses": " ".join(lost), "secret": "watch", "hard": False}
    review = await world.slash(world.ann, "review", **options)
    await edit_words(world, review, " ".join([*TRAP[:5], "natch"]))
    assert ("## WATCH X/6" in review.content, "hard mode" in review.content) == (True, False)


async def test_a_share_without_a_star_overrules_the_players_usual_hard_mode(world):
    words = ["slate", "crony", "moist"]
    await world.slash(world.ann, "settings", hard=True)
    await submit(world, world.ann, played(*words))
    assert "ard mode" not in body(
        await world.slash(world.ann, "review", grid=" ".join(map(row, words)))
    )


async def test_edit_corrects_a_wrong_word_that_happens_to_fit(world):
    receipt = await submit(world, world.ann, played(*WORDS))
    review = await world.fill(world.ann, receipt, "Review", "crane hoist joist")
    await edit_words(world, review, "crane hoist mosit")
    await edit_words(world, review, "crane hoist moist")
    assert reviews_and_answers(world) == ([("crane hoist moist", TODAY)], [("moist",)])
    assert "## MOIST" in body(await press(world.ann, receipt, "Review"))


async def test_a_score_that_is_taken_back_takes_its_answer_along(world):
    receipt = await submit(world, world.ann, played("audio", "stern", "shard"))
    await world.fill(world.ann, receipt, "Review", "audio stern shard")
    await press(world.ann, receipt, "Take back")
    assert world.sql("SELECT word FROM member_answers") == []
    await review_share(world, world.ann, WORDS)
    assert reviews_and_answers(world) == ([("crane hoist moist", TODAY)], [("moist",)])


async def winnows_line(world, day="today"):
    board = await world.slash(world.boss, "stats", day=day)
    assert not any(word in board.content.lower() for word in (*WORDS, *TRAP))
    return next((line for line in rows(board) if "🤖" in line), None)


async def test_winnow_plays_a_members_answer_in_that_server_alone(world):
    await submit(world, world.bob, share(TODAY, 1))
    assert await winnows_line(world) is None
    before = body(await world.slash(world.boss, "assist", grid=row("hoist")))
    await review_share(world, world.ann, ["fuzzy", "vivid", "crane", "joist", "hoist", "moist"])
    assert re.fullmatch(
        r"🤖 Winnow took \*\*[2-5]/6\*\*. Beaten by Bob.", await winnows_line(world)
    )
    card = body(await world.slash(world.ann, "stats", user=world.ann))
    assert ("**0** won, **0** drawn, **1** lost" in card, "average **6.00**" in card) == (
        True,
        True,
    )
    other = type(world)(world.env)
    await submit(other, other.bob, share(TODAY, 1))
    assert await winnows_line(other) is None
    assert body(await world.slash(world.bob, "assist", grid=row("hoist"))) == before


async def test_reviews_that_disagree_void_it_and_a_manager_can_clear_it(world):
    await review_share(world, world.ann, WORDS)
    board = await world.slash(world.boss, "stats", period="today")
    assert "Clear Winnow's score" not in more(await world.slash(world.ann, "stats", period="today"))
    assert "🤖" not in body(await press(world.boss, board, "Clear Winnow's score"))
    await review_share(world, world.bob, ["crane", "plumb"])
    assert await winnows_line(world)
    await review_share(world, world.boss, ["crane", "vivid"])
    assert await winnows_line(world) is None


async def test_the_history_overrules_a_member_and_the_post_tells_of_the_day(world):
    await review_share(world, world.bob, ["slate"], puzzle=TODAY - 1)
    review = await review_share(world, world.ann, TRAP, puzzle=TODAY - 1, star="*")
    await press(world.ann, review, "Share")
    await world.env.advance_time(13 * HOUR)
    async with world.env.bot.services.db.write() as db:
        await history_store.add(db, {date(2025, 12, 31): "catch"})
    await switch_on_post(world, hour=14)
    await world.env.advance_time(2 * HOUR)
    post = world.public()[-1].content
    assert re.search(r"Winnow took \*\*[2-6]/6\*\* \(./6 in hard mode\). Beaten by Bob", post)
    assert ("It was a trap" in post, "Best played: Ann" in post) == (True, True)
    assert "catch" not in post.lower()


async def test_the_coach_comes_with_the_fifth_review_and_is_private(world):
    ann = world.ann
    for secret in ("moist", "plumb", "crane", "shout", "light"):
        card = await world.slash(ann, "stats", user=ann)
        assert "Coach" not in labels(card)
        await world.slash(ann, "review", grid=f"{row('fuzzy', secret)} {row(secret, secret)}")
    assert "Coach" not in labels(await world.slash(world.bob, "stats", user=ann))
    card = await world.slash(ann, "stats", user=ann)
    page = await press(ann, card, "Coach")
    assert (page.ephemeral, "**1. A weak opener: 0." in page.content) == (True, True)
    assert "You opened with FUZZY. Better: **" in page.content
    assert "From 10 games on, I can say whether you are improving" in page.content
    assert "Review 5 more games" in body(await press(world.bob, card, "Coach"))

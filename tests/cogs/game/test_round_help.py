"""Hints, advice and giving up: what each costs, and whom."""

import pytest

from tests.cogs.game.playing import guess
from tests.cogs.world import answer, confirm, labels, press, row, suggestion
from tests.examples import MISSES

pytestmark = pytest.mark.usefixtures("known_secret")


def assisted(world):
    return bool(world.sql("SELECT assisted FROM rounds")[0][0])


def rows(*words, secret="proxy"):
    return "\n".join(row(word, secret) for word in words)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"game": "mastermind"},
        {"game": "guess-the-word"},
        {"game": "dordle"},
        {"game": "absurdle"},
    ],
)
async def test_hints_win_any_game_and_warn_only_once(world, options):
    ann = world.ann
    board = await world.slash(ann, "play", **options)
    hint = await confirm(ann, board, "Hint")
    assert (hint.ephemeral, "💡" in board.content) == (True, True)
    while True:
        await world.fill(ann, board, "Guess", suggestion(hint))
        if "Hint" not in labels(board):
            break
        hint = await press(ann, board, "Hint")
    assert [(won, helped) for _, _, won, _, _, helped in world.results] == [(1, 1)]


@pytest.mark.parametrize(
    ("options", "cost", "is_seen"),
    [
        (
            {"mode": "daily"},
            "one guess and the day's crown. A win stays a win, and your streak",
            True,
        ),
        ({"mode": "together"}, "It costs everyone in this round one guess", True),
        ({"mode": "solo"}, "It costs one guess on the leaderboard. A win stays a win.", False),
        ({"mode": "together", "list": "nyt"}, "it costs nothing", True),
        ({"mode": "solo", "list": "nyt"}, "it costs nothing", False),
        ({"mode": "solo", "game": "mastermind"}, "it costs nothing", False),
    ],
)
async def test_the_question_before_a_hint_gives_its_true_cost(world, options, cost, is_seen):
    question = await press(world.ann, await world.slash(world.ann, "play", **options), "Hint")
    assert (cost in question.content, "Others will see 💡" in question.content) == (True, is_seen)


async def test_the_count_of_words_left_is_free(world):
    await world.slash(world.ann, "play", mode="solo", list="cat cot cut dog")
    question = await press(world.ann, await guess(world, world.ann, "cut"), "Hint")
    assert (question.content.startswith("**2 words left.**"), assisted(world)) == (True, False)


async def test_only_a_player_may_take_a_hint_after_a_warning_and_is_named(world):
    board = await world.slash(world.ann, "play")
    assert "Only this round's players" in (await press(world.bob, board, "Hint")).content
    reply = await world.press_id(world.bob, "round-hint-confirmed:1")
    assert "Only this round's players" in answer(reply).content
    await world.fill(world.bob, board, "Guess", "crane")
    warning = await press(world.bob, board, "Hint")
    assert "costs everyone in this round one guess" in warning.content
    await press(world.bob, warning, "Cancel")
    assert not assisted(world)
    await confirm(world.bob, board, "Hint")
    assert "💡 Bob" in board.content
    await world.fill(world.ann, board, "Guess", "proxy")
    assert world.results == [(it.id, "together", 1, 2, 1, 1) for it in (world.ann, world.bob)]


@pytest.mark.parametrize(("last", "won"), [("proxy", "100%"), (MISSES[5], "50%")])
async def test_a_hint_before_the_last_guess_costs_as_much_as_a_loss(world, last, won):
    await world.slash(world.ann, "play", mode="solo")
    board = await press(world.ann, await guess(world, world.ann, "proxy"), "Play again")
    for word in MISSES[:5]:
        await world.fill(world.ann, board, "Guess", word)
    await confirm(world.ann, board, "Hint")
    await world.fill(world.ann, board, "Guess", last)
    card = await world.slash(world.ann, "stats", user=world.ann, source="solo")
    assert (won in card.content, "Average **4.00**" in card.content) == (True, True)


@pytest.mark.parametrize(
    ("played", "command", "options", "marked"),
    [
        (["crane"], "assist", {"grid": rows("crane")}, True),
        (["crane", "moist"], "assist", {"grid": rows("crane", "moist")}, True),
        (["crane", "moist"], "assist", {"grid": rows("crane", "moist", "proud")}, True),
        (["crane", "moist"], "review", {"guesses": "crane moist proud", "secret": "proud"}, True),
        (["crane"], "assist", {"grid": rows("crane", "moist", secret="droll")}, False),
        (["crane"], "review", {"guesses": "crane droll", "secret": "droll"}, False),
        (["crane", "moist"], "assist", {"grid": rows("crane")}, False),
        (["crane", "moist"], "assist", {"grid": rows("crane", "build", secret="droll")}, False),
        (["crane"], "assist", {"grid": "BGBBB"}, False),
    ],
)
async def test_only_a_rounds_own_rows_mark_it(world, played, command, options, marked):
    await world.slash(world.ann, "play", mode="solo")
    for word in played:
        await guess(world, world.ann, word)
    await world.slash(world.bob, command, **options)
    assert not assisted(world)
    reply = await world.slash(world.ann, command, **options)
    assert (assisted(world), "counts as assisted" in reply.content) == (marked, marked)


async def test_an_onlookers_advice_marks_a_round_only_if_they_guess_in_it(world):
    await world.slash(world.ann, "play")
    await guess(world, world.ann, "crane")
    assert (
        "If you guess in it" in (await world.slash(world.bob, "assist", grid=rows("crane"))).content
    )
    await guess(world, world.ann, "moist")
    assert not assisted(world)
    board = await guess(world, world.bob, "proud")
    assert "💡 Bob" in board.content


@pytest.mark.parametrize("who", ["ann", "boss"])
async def test_giving_up_asks_first_and_costs_the_others_nothing(world, who):
    board, quitter = await world.slash(world.ann, "play"), getattr(world, who)
    await world.fill(world.ann, board, "Guess", "crane")
    await world.fill(world.bob, board, "Guess", "moist")
    assert "Only the player who started" in (await press(world.bob, board, "Give up")).content
    question = await press(quitter, board, "Give up")
    assert ("a loss for you" in question.content) == (who == "ann")
    await press(quitter, question, "Cancel")
    assert world.sql("SELECT state FROM rounds") == [("open",)]
    await confirm(quitter, board, "Give up")
    assert [m.content.startswith("### Given up. It was PROXY") for m in world.seen_by(quitter)] == [
        True
    ]
    assert world.results == [(world.ann.id, "together", 0, 2, 1, 0)] * (who == "ann")


@pytest.mark.parametrize(("mode", "is_a_loss"), [("daily", True), ("race", True), ("solo", False)])
async def test_giving_up_before_guessing(world, mode, is_a_loss):
    board = await confirm(world.ann, await world.slash(world.ann, "play", mode=mode), "Give up")
    assert board.content.startswith("### Given up. It was PROXY")
    assert world.results == [(world.ann.id, mode, 0, 0, 0, 0)] * is_a_loss


@pytest.mark.parametrize("ending", ["won", "given up"])
async def test_a_hint_costs_everyone_who_gets_a_result(world, ending):
    board = await world.slash(world.ann, "play")
    await world.fill(world.bob, board, "Guess", "crane")
    await confirm(world.ann, board, "Hint")
    if ending == "won":
        await world.fill(world.bob, board, "Guess", "proxy")
    else:
        assert "a loss for you" not in (await press(world.boss, board, "Give up")).content
        await confirm(world.boss, board, "Give up")
    assert world.results == ([(world.bob.id, "together", 1, 2, 2, 1)] if ending == "won" else [])


@pytest.mark.parametrize("last", ["proxy", MISSES[5]], ids=["won", "lost"])
async def test_deleting_ones_data_after_a_hint_changes_nobody_elses_result(world, last):
    results = []
    for deletes in (False, True):
        board = await world.slash(world.ann, "play")
        await world.fill(world.ann, board, "Guess", "crane")
        await confirm(world.ann, board, "Hint")
        if deletes:
            await world.env.bot.services.erasing.forget(world.ann.id)
        for word in (*MISSES[:4], last):
            await world.fill(world.bob, board, "Guess", word)
        results.append([result for result in world.results if result[0] == world.bob.id])
    without, both = results
    assert (len(without), both) == (1, without + without)

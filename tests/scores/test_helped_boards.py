"""Help marks on puzzles with several boards."""

import pytest

from bot.core.game import Game
from bot.core.player import Player
from bot.shares.reading import read_shares
from bot.shares.several_boards import DORDLE, QUORDLE
from tests.examples import share
from tests.shares.board_shares import board_share

ANN, MISS, OTHER, WON = Player(1, "Ann"), "BYBBB", "BBBBG", "GGGGG"
TODAY = 1506
TWO = board_share(DORDLE, TODAY, [2, 4])
FOUR, FOUR_WITH_TILES = (board_share(QUORDLE, TODAY, [2, 5, 6, 7], tiles) for tiles in (0, 1))


async def ask(services, *turns):
    game = Game(word_list="classic", boards=len(turns[0]))
    rows = [("crane", replies) for replies in turns]
    await services.helped.note(ANN.id, 1, game, rows, advised=True)


async def is_marked(services, clock, text, guild=1):
    (recorded,) = await services.recording.shares(guild, ANN, read_shares(text, clock()).shares)
    return recorded.kept.assisted


@pytest.mark.parametrize(
    ("turns", "text", "marked"),
    [
        ([[MISS, MISS]], TWO, True),
        ([[MISS, MISS], [WON, MISS], [None, MISS]], TWO, True),
        ([[MISS, MISS], [MISS, WON]], TWO, True),  # The boards in another order.
        ([[MISS, OTHER]], TWO, False),
        ([[MISS]], TWO, False),
        ([[MISS, MISS]], FOUR, False),
        ([[MISS, MISS]], share(1725, 3), False),
        ([[OTHER] * 4], FOUR, True),
        ([[OTHER] * 4], FOUR_WITH_TILES, False),
        ([[MISS] * 4, [WON, MISS, MISS, MISS]], FOUR, True),
        ([[MISS] * 4, [MISS] * 4], FOUR, False),  # Its first board was solved by then.
        ([[MISS] * 4], board_share(QUORDLE, TODAY - 3, [2, 5, 6, 7]), False),
    ],
)
async def test_advice_marks_only_a_game_that_it_fits(services, clock, turns, text, marked):
    await ask(services, *turns)
    clock.advance(minutes=10)
    assert await is_marked(services, clock, text) == marked


async def test_advice_after_the_score_marks_nothing(services, clock):
    assert not await is_marked(services, clock, FOUR)
    clock.advance(minutes=1)
    await ask(services, [MISS] * 4)
    assert not await is_marked(services, clock, FOUR_WITH_TILES, guild=2)

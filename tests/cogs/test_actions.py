from cogs.assist import ids as assist
from cogs.game import ids as game
from cogs.shared import ids as shared
from cogs.shared.actions import Action
from cogs.stats import ids as stats


async def test_every_action_has_a_name_of_its_own_and_a_handler(world):
    """One whose class was not given to `register` would pass for an earlier version's."""
    values = [value for ids in (assist, game, shared, stats) for value in vars(ids).values()]
    names = [value.name for value in values if isinstance(value, Action)]
    assert sorted(names) == sorted(world.env.bot.actions)

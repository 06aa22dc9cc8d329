import pytest

from bot.shares.recaps import APP_ID


@pytest.fixture
def wordle_app(world, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(world.env.backend, "snowflake", lambda: APP_ID)
        user = world.env.create_user("Wordle", bot=True)
    return world.guild.add_member(user)

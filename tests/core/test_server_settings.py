import pytest

from bot.core.server_setting import ServerSetting


@pytest.mark.parametrize(
    ("default", "value"),
    [(True, False), (0, 2**62), ("a", ""), ((), (3, 1)), (frozenset(), frozenset({"mini", "ñ"}))],
)
async def test_a_declared_setting_is_kept_for_its_server_beside_the_others(
    services, default, value
):
    settings, declared = services.server_settings, ServerSetting("new", default)
    await settings.set_time_zone(1, "Paris")
    await settings.change(1, declared, value)
    assert (await settings.get(1)).time_zone == "Europe/Paris"
    await settings.set_time_zone(1, "Tokyo")
    kept = await settings.value(1, declared)
    assert (kept, type(kept), await settings.value(2, declared)) == (value, type(value), default)

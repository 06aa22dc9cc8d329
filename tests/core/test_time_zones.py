import pytest

from bot.core.time_zones import find_zone, zones_like
from bot.errors import WinnowError


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("new york", "America/New_York"),
        (" AMERICA/NEW_YORK", "America/New_York"),
        ("Mumbai", "Asia/Kolkata"),
        ("India", "Asia/Kolkata"),
        ("seattle", "America/Los_Angeles"),
        ("Seattle (America/Los_Angeles)", "America/Los_Angeles"),
        ("Sao Paulo", "America/Sao_Paulo"),
        ("London", "Europe/London"),
        ("utc", "UTC"),
        ("Netherlands", "Europe/Amsterdam"),
        ("UAE", "Asia/Dubai"),
        ("Eastern Time", "America/New_York"),
        ("est", "America/New_York"),
        ("London, UK", "Europe/London"),
        ("Portland, Oregon", "America/Los_Angeles"),
        ("(UTC-05:00) Eastern Time (US & Canada)", "America/New_York"),
        ("UTC–5", "Etc/GMT+5"),
        ("NYC", "America/New_York"),
        ("Bangalore", "Asia/Kolkata"),
        ("Cologne", "Europe/Berlin"),
        ("Czech Republic", "Europe/Prague"),
        ("Texas", "America/Chicago"),
        ("UTC+2", "Etc/GMT-2"),  # The database's signs are the other way round.
        ("gmt -05:00", "Etc/GMT+5"),
    ],
)
def test_zones_by_city_and_in_any_case(typed, zone):
    assert find_zone(typed) == zone


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("UTC+25", "No time zone has that offset"),
        ("Victoria", "America/Vancouver or Australia/Melbourne"),
        ("Paris, Texas", "not a time zone I know"),
        ("seatle", "like Seattle"),
        ("San Jose", "America/Los_Angeles or America/Costa_Rica"),
        ("United States", "more than one time zone"),
        ("usa", "USA could be in more than one time zone. Type America/New_York or"),
    ],
)
def test_doubtful_zones_are_asked_about(typed, answer):
    with pytest.raises(WinnowError, match=answer):
        find_zone(typed)


@pytest.mark.parametrize("typed", ["UK", "u.k.", "England", "Scotland"])
def test_britain_by_its_usual_names(typed):
    assert find_zone(typed) == "Europe/London"


def test_every_suggestion_is_accepted():
    assert zones_like("EST")[0].zone == "America/New_York"
    for typed in ("", "est", "mst", "gm", "san", "("):
        for place in zones_like(typed):
            assert find_zone(place.zone) == find_zone(place.label) == place.zone

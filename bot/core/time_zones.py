"""Time zones: the date in one, and finding one from its name, a city or a country."""

import difflib
import re
import unicodedata
import zoneinfo
from collections import defaultdict
from datetime import UTC, date, datetime, timedelta
from functools import cache
from typing import NamedTuple

from bot.errors import WinnowError
from bot.solver.words import DATA

DAY = timedelta(days=1)

_MUCH_LARGER = 5  # A place this many times the size of its namesakes is the one meant.
# What people call a zone, and the states and provinces that lie mostly in it. People say EST all
# year, so it means New York's time and not the zone of that name, which has no summer time.
_REGIONS = {
    "America/New_York": "EST, EDT, ET, EST5EDT, Eastern, US Eastern, East Coast, Connecticut, "
    "Delaware, Florida, Georgia, Indiana, Kentucky, Maine, Maryland, Massachusetts, Michigan, "
    "New Hampshire, New Jersey, North Carolina, Ohio, Pennsylvania, Rhode Island, South Carolina, "
    "Vermont, Virginia, West Virginia, Washington DC, Washington, NY, NYC",
    "America/Chicago": "CST, CDT, CT, CST6CDT, Central, US Central, Alabama, Arkansas, Illinois, "
    "Iowa, Kansas, Louisiana, Minnesota, Mississippi, Missouri, Nebraska, North Dakota, Oklahoma, "
    "South Dakota, Tennessee, Texas, Wisconsin",
    "America/Denver": "MST, MDT, MT, MST7MDT, Mountain, US Mountain, Colorado, Idaho, Montana, "
    "New Mexico, Utah, Wyoming",
    "America/Phoenix": "MST, Arizona",
    "America/Los_Angeles": "PST, PDT, PT, PST8PDT, Pacific, US Pacific, West Coast, California, "
    "Nevada, Oregon, Washington, Washington State, LA",
    "America/Anchorage": "AKST, AKDT, Alaska",
    "Pacific/Honolulu": "HST, Hawaii",
    "America/Toronto": "Ontario, Quebec",
    "America/Halifax": "AST, ADT, Atlantic, New Brunswick, Nova Scotia, Prince Edward Island",
    "America/St_Johns": "Newfoundland",
    "America/Winnipeg": "Manitoba",
    "America/Regina": "Saskatchewan",
    "America/Edmonton": "Alberta",
    "America/Vancouver": "British Columbia, BC, Victoria",
    "Europe/London": "GMT, BST, British, Greenwich Mean",
    "Europe/Lisbon": "WET, WEST, Western European",
    "Europe/Paris": "CET, CEST, MET, Central European",
    "Europe/Athens": "EET, EEST, Eastern European",
    "Asia/Tbilisi": "Georgia",
    "Asia/Kolkata": "IST, Indian",
    "Asia/Manila": "PHT",
    "Asia/Singapore": "SGT",
    "Asia/Seoul": "KST",
    "Asia/Tokyo": "JST",
    "Africa/Johannesburg": "SAST",
    "Australia/Melbourne": "Victoria",
    "Australia/Sydney": "AEST, AEDT, Australian Eastern, Eastern Australia, "
    "New South Wales, NSW, Tasmania",
    "Australia/Brisbane": "Queensland",
    "Australia/Adelaide": "ACST, ACDT, South Australia",
    "Australia/Perth": "AWST, Western Australia",
    "Pacific/Auckland": "NZST, NZDT",
}
# What may follow such a name: "eastern standard time" or "eastern time (us & canada)".
_TIME = re.compile(r"(?: (?:standard|daylight|summer))? time(?: ?zone)?(?: \(.*\))?$")
_OFFSET = re.compile(r"(?:utc|gmt)? ?([-+−–]) ?(\d\d?)(?::?(\d\d))?")  # "utc+2" or "+05:30"
_OFFSET_IN_FRONT = re.compile(r"^\((?:utc|gmt)[^)]*\) ?")  # "(utc-05:00) eastern time", on Windows.
_LABEL = re.compile(r".*\(([^\s()]+/[^\s()]+)\)\s*")  # "Seattle (America/Los_Angeles)"

# What people call places that the list has under other names.
_OTHER_NAMES = {
    "United Kingdom": (
        "UK",
        "Britain",
        "Great Britain",
        "England",
        "Scotland",
        "Wales",
        "Northern Ireland",
    ),
    "United States": ("US", "USA", "America", "United States of America"),
    "United Arab Emirates": ("UAE",),
    "The Netherlands": ("Netherlands", "Holland"),
    "Czechia": ("Czech Republic",),
    "Bengaluru": ("Bangalore",),
    "Köln": ("Cologne",),
}


class WhichZoneError(WinnowError):
    """What was typed could mean any of `zones`."""

    def __init__(self, message: str, zones: list[str]) -> None:
        super().__init__(message)
        self.zones = zones


def local_day(moment: datetime, zone: str) -> date:
    return moment.astimezone(zoneinfo.ZoneInfo(zone)).date()


class Locality(NamedTuple):
    name: str
    zone: str
    size: int  # Thousands of people, or 0 if only the zone's name tells of it.

    @property
    def label(self) -> str:
        return self.zone if self.name == self.zone else f"{self.name} ({self.zone})"


def _key(name: str) -> str:
    letters = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return " ".join("".join(letters).casefold().replace("_", " ").replace(".", "").split())


@cache
def _places() -> dict[str, list[Locality]]:
    """By what may be typed for them, the largest first."""
    # Etc/GMT+2 is two hours *behind* GMT, so nobody who types that means it.
    zones = {
        z for z in zoneinfo.available_timezones() if not z.startswith(("Etc/GMT", "GMT+", "GMT-"))
    }
    zones -= {"localtime", "Factory"}
    lines = (DATA / "cities.txt").read_text(encoding="utf-8").splitlines()
    cities = [
        Locality(name, zone, int(size)) for name, zone, size in (s.split("\t") for s in lines)
    ]
    places = defaultdict(list)
    for city in sorted(cities, key=lambda city: -city.size):
        if city.zone in zones:
            places[_key(city.name)].append(city)
    for zone in sorted(zones, key=lambda zone: ("/" in zone, zone)):
        for name in (zone, zone.rpartition("/")[2]):
            places.setdefault(_key(name), [Locality(zone, zone, 0)])
    for country, others in _OTHER_NAMES.items():
        for name in others:
            places[_key(name)] = [place._replace(name=name) for place in places[_key(country)]]
    regions = defaultdict(list)
    for zone, names in _REGIONS.items():
        for name in names.split(", "):
            regions[_key(name)].append(Locality(name, zone, 0))
    places.update(regions)
    return dict(places)


def zones_like(typed: str, most: int = 25) -> list[Locality]:
    """Places whose name holds `typed`: the very name, then those that start with it."""
    key = _key(typed)
    found = [other for other in _places() if key in other]
    found.sort(key=lambda other: (other != key, not other.startswith(key)))
    return list(dict.fromkeys(place for other in found[:most] for place in _places()[other]))[:most]


def zone_label(zone: str) -> str:
    """The zone Etc/GMT-2 is two hours ahead of UTC, so it is shown as UTC+2."""
    return f"UTC{-int(zone.removeprefix('Etc/GMT')):+}" if zone.startswith("Etc/GMT") else zone


def _at_offset(sign: str, hours: str, minutes: str | None) -> str:
    """Whole hours have zones that never change their clocks. For others, the largest place's."""
    offset = timedelta(hours=int(hours), minutes=int(minutes or 0)) * (1 if sign == "+" else -1)
    whole, rest = divmod(offset, timedelta(hours=1))
    if not rest and -12 <= whole <= 14:
        return f"Etc/GMT{-whole:+}" if whole else "UTC"
    now = datetime.now(UTC)
    for place in sorted((found[0] for found in _places().values()), key=lambda it: -it.size):
        if now.astimezone(zoneinfo.ZoneInfo(place.zone)).utcoffset() == offset:
            return place.zone
    raise WinnowError("No time zone has that offset. Type a large city near you, like Paris.")


def find_zone(typed: str) -> str:
    """The one zone that `typed` can mean. Otherwise the error offers some."""
    # Discord sends a suggestion's label, not its value, when a command is run again.
    labelled = _LABEL.fullmatch(typed[:200])
    key = _key(labelled[1] if labelled else typed)
    if offset := _OFFSET.fullmatch(key):
        return _at_offset(*offset.groups())
    if key not in _places():
        key = _TIME.sub("", _OFFSET_IN_FRONT.sub("", key))
    parts = [{place.zone for place in _places().get(part, ())} for part in key.split(", ")]
    if len(parts) > 1 and len(common := set.intersection(*parts)) == 1:  # "Portland, Oregon"
        return common.pop()
    if key not in _places():
        misspelt = difflib.get_close_matches(key[:40], _places(), 1, cutoff=0.8)
        near = zones_like(typed, 2) or [_places()[other][0] for other in misspelt]
        # Of "Austin, Texas", either part may help.
        near = near or [_places()[part][0] for part in key.split(", ") if part in _places()]
        like = " or ".join(place.label for place in near) or "Paris"
        raise WhichZoneError(
            f"{typed[:40]} is not a time zone I know. Type a large city near you, like {like}.",
            list(dict.fromkeys(place.zone for place in near)),
        )
    first, *others = _places()[key]
    if any(other.size * _MUCH_LARGER >= first.size for other in others):
        zones = list(dict.fromkeys(place.zone for place in _places()[key]))
        offer = " or ".join(zones[:3])
        raise WhichZoneError(
            f"{first.name} could be in more than one time zone. Type {offer}.", zones
        )
    return first.zone

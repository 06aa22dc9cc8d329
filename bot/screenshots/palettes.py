"""Decide what a game's colours mean: which is G, which Y and which B."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import compress, permutations

import numpy as np

from bot.screenshots.boards import Line
from bot.screenshots.hues import GREY, Shade
from bot.screenshots.seen import HIDDEN

# Shades are one paint if they are nearer than a quarter of the strongest colour's strength, as
# fading brings all colours together, but within these limits.
_LEAST_REACH, _MOST_REACH = 3, 10
_FADED = 20  # If no colour is this strong, a weaker one may have faded to grey. Pastels have 35.
# A tile is changing colour if it is this far from its paint, plus twice as far as most tiles are.
_OFF_COLOUR = 4.5

# What games mean by their colours, the commonest first.
_USUAL = {"green": "G", "yellow": "Y", "amber": "Y", GREY: "B"}
_HIGH_CONTRAST = {"orange": "G", "amber": "G", "blue": "Y", GREY: "B"}
_SCHEMES = [
    _USUAL,
    _HIGH_CONTRAST,
    _USUAL | {"orange": "Y"},
    _USUAL | {"orange": "Y", "red": "B"},
    _USUAL | {"orange": "Y", "blue": "B", "pink": "B"},
]


@dataclass(frozen=True)
class Palette:
    paints: list[Shade]
    reach: float  # A shade further than this from every paint has no meaning.
    tolerance: float  # One further than this is read as its nearest paint, but is in doubt.
    meanings: tuple[str, ...] = ()  # G, Y or B for each paint.
    sure: bool = False  # Of the meanings.

    def reply(self, line: Line) -> str:
        return "".join(self._meaning(shade) for shade in line.shades)

    def is_sure_of(self, line: Line) -> bool:
        """Whether each tile is plainly of one paint. A bouncing tile puts a second on another."""
        for tile, shade, other in zip(line.tiles, line.shades, line.other_shades, strict=True):
            meaning = self._meaning(shade)
            if meaning == HIDDEN or self._meaning(other) not in (meaning, HIDDEN):
                return False
            if shade and not tile.covered and self._is_off_colour(shade):
                return False
        return self.sure

    def _is_off_colour(self, shade: Shade) -> bool:
        """A tinted grey may be turning green. A tinted green is only what JPEG does to colours."""
        paint = min(self.paints, key=shade.distance)
        change = shade.distance(paint) if paint.name == GREY else abs(shade.lab[0] - paint.lab[0])
        return bool(change > self.tolerance)

    def _meaning(self, shade: Shade | None) -> str:
        if shade is None or not self.paints:
            return HIDDEN
        distance, meaning = min(zip(map(shade.distance, self.paints), self.meanings, strict=True))
        return meaning if distance < self.reach else HIDDEN


def find_palette(lines: list[Line], makes_sense: Callable[[Palette], bool]) -> Palette:
    """`makes_sense` says whether some word could have given the replies that a palette reads."""
    unread, has_second_tone = _find_paints(lines)
    names = [paint.name for paint in unread.paints]
    # A scheme fits if it has every colour, and gives no two of them one meaning.
    fitting = [
        tuple(scheme[name] for name in names)
        for scheme in _SCHEMES
        if len({scheme[name] for name in names if name in scheme}) == len(names)
    ]
    # With a meaning to spare, a second tone of green may be how this game shows yellow.
    sure = not _has_lost_colour(unread.paints) and not (has_second_tone and len(names) < 3)
    known = [replace(unread, meanings=it, sure=sure) for it in dict.fromkeys(fitting)]
    if known and set(names) == {"green", "yellow", GREY}:
        return known[0]  # These need no proof, and some games score repeated letters wrongly.
    if sensible := list(filter(makes_sense, known)):
        toss_up = names == ["blue"] or (len(sensible) > 1 and "amber" in names)
        return replace(sensible[0], sure=sure and not toss_up)

    # These colours are strange, or lost. Offer the reading that is nearest to the usual one.
    likely = [(_USUAL | {"orange": "G", "red": "B"}).get(name, "Y") for name in names]
    orders = permutations("BYG", len(names)) if len(names) <= 3 else []
    ranked = sorted(orders, key=lambda order: sum(map(str.__ne__, order, likely)))
    guesses = [replace(unread, meanings=meanings) for meanings in [*fitting, *ranked]]
    return next(filter(makes_sense, guesses), replace(unread, meanings=tuple(likely)))


def _has_lost_colour(paints: list[Shade]) -> bool:
    """Whether the picture is faded, or has been reduced to pure black and white."""
    if strengths := [paint.strength for paint in paints if paint.name != GREY]:
        return max(strengths) < _FADED
    return any(not 3 < paint.lab[0] < 97 for paint in paints)


def _find_paints(lines: list[Line]) -> tuple[Palette, bool]:
    """The distinct colours of the tiles that can be trusted, the commonest first, with no meanings.

    Also whether a second tone of a clue's colour was left out of them.
    """
    seen = [
        (shade, number)
        for number, line in enumerate(lines)
        for tile, shade in zip(line.tiles, line.shades, strict=True)
        if shade and not tile.covered
    ]
    strongest = max((shade.strength for shade, _ in seen if shade.name != GREY), default=0)
    reach = min(max(strongest / 4, _LEAST_REACH), _MOST_REACH)
    groups: list[list[tuple[Shade, int]]] = []
    for shade, number in seen:
        group = next((it for it in groups if shade.distance(it[0][0]) < reach), None)
        if group is None:
            groups.append([(shade, number)])
        else:
            group.append((shade, number))
    groups.sort(key=len, reverse=True)
    paints = [_middle([shade for shade, _ in group]) for group in groups]
    strays = [min(map(shade.distance, paints)) for shade, _ in seen]
    tolerance = min(reach, _OFF_COLOUR + 2 * float(np.median(strays or [0])))

    # A second grey, say, in one line only, is a tile still turning over or under a fading toast.
    # Not so in a black-and-white picture, where it is all that is left of a colour.
    is_widespread = [len({number for _, number in group}) > 1 for group in groups]
    widespread = {paint.name for paint in compress(paints, is_widespread)} if strongest else set()
    is_odd = [
        paint.name in widespread and not wide
        for paint, wide in zip(paints, is_widespread, strict=True)
    ]
    kept = [paint for paint, odd in zip(paints, is_odd, strict=True) if not odd]
    return Palette(kept, reach, tolerance), any(it.is_clue for it in compress(paints, is_odd))


def _middle(shades: list[Shade]) -> Shade:
    """The one that is nearest to their median."""
    median = np.median([shade.lab for shade in shades], axis=0)
    return min(shades, key=lambda shade: float(np.linalg.norm(shade.lab - median)))

"""The charts: a card's scores and calendar, and the top of a ranking."""

from collections.abc import Mapping
from datetime import date

from PIL import Image

from bot.core.canvas import (
    Group,
    Ink,
    Part,
    beside,
    box,
    caption_box,
    card,
    drawable,
    ink_of,
    png,
    stacked,
)
from bot.core.time_zones import DAY
from bot.scores.card import Card
from bot.scores.ranking import Ranking
from bot.scores.text import figure_text

_WIDTH, _MARGIN, _ROW, _GAP = 660, 20, 44, 6
_MOST_BARS = 8
_WEEKS = 5


def _label(text: str, size: int = 28) -> Image.Image:
    return box(16 + size * 4 * len(text) // 7, _ROW, Ink.CARD, text, size)


def _framed(whole: Group) -> bytes:
    picture = card(_WIDTH, whole.height + 2 * _MARGIN)
    whole.paste_on(picture, (_WIDTH - whole.width) // 2, _MARGIN)
    return png(picture)


def _bars(player: Card, width: int, high_contrast: bool) -> Group | None:
    """How many games had each score. None where scores are too many for that, as times are."""
    scoring, games = player.source.scoring, player.distribution
    scores = range(scoring.best, scoring.loss + scoring.can_be_lost)
    if len(scores) > _MOST_BARS:
        scores = range(min(games), max(games) + 1)
    if len(scores) > _MOST_BARS or not scoring.decimals:
        return None
    rows = []
    for score in scores:
        length = max(8, (width - 130) * games[score] // max(games.values()))
        ink = Ink.GREY if score == scoring.loss or not games[score] else ink_of("G", high_contrast)
        parts = [box(_ROW, _ROW, Ink.CARD, scoring.brief(score), 30), box(length, _ROW, ink)]
        rows.append(beside([*parts, _label(f"{games[score]:,}", 26)], 2)._replace(width=width))
    return stacked(rows, _GAP)


def _calendar(player: Card, width: int, high_contrast: bool) -> Group:
    """The last weeks of the period, with each day's best score: green if it is at least usual."""
    source, last = player.source, min(player.period.last, player.today)
    first = last - (last.weekday() + 7 * (_WEEKS - 1)) * DAY
    scores: dict[int, int] = {}
    for game in player.ever:
        scores[game.day] = min(game.score, scores.get(game.day, game.score))
    cell, usual = (width + _GAP) // 7 - _GAP, round(player.average)

    def tile(day: date) -> Part:
        if (score := scores.get(day.toordinal())) is None or day > last:
            return box(cell, _ROW, Ink.EMPTY) if day <= last else Group(cell, _ROW)
        mark = "B" if score == source.loss else "G" if score <= usual else "Y"
        text = source.scoring.brief(score)
        return box(
            cell, _ROW, ink_of(mark, high_contrast), text, min(28, cell * 8 // (5 * len(text)))
        )

    days = [first + number * DAY for number in range(7 * _WEEKS)]
    weeks = [beside(list(map(tile, days[at : at + 7])), _GAP) for at in range(0, len(days), 7)]
    initials = beside([box(cell, _ROW, Ink.CARD, letter, 24) for letter in "MTWTFSS"], _GAP)
    span = _label(f"{first.day} {first:%b} to {last.day} {last:%b %Y}", 24)
    return stacked([span, initials, *weeks], _GAP)


def card_png(player: Card, high_contrast: bool) -> bytes:
    """Only for a card with games."""
    room = _WIDTH - 2 * _MARGIN
    if bars := _bars(player, 280, high_contrast):
        calendar = _calendar(player, room - bars.width, high_contrast)
        return _framed(
            beside([bars, calendar], 0)._replace(height=max(bars.height, calendar.height))
        )
    return _framed(_calendar(player, room, high_contrast))


def ranking_png(ranking: Ranking, names: Mapping[int, str], most: int) -> bytes:
    """A bar for each of the first few. Less is better, so the champion's is the shortest."""
    shown, rows = ranking.placed[:most], []
    for standing in shown:
        label = f"{standing.place}. {drawable(names.get(standing.user_id, ''))}"
        length = max(8, round(250 * standing.figure / max(shown[-1].figure, 1)))
        bar = box(length, _ROW, Ink.YELLOW if standing.place == 1 else Ink.GREEN)
        parts = [
            caption_box(250, _ROW, label, 28),
            bar,
            _label(figure_text(ranking, standing.figure)),
        ]
        rows.append(beside(parts, _GAP)._replace(width=_WIDTH - 2 * _MARGIN))
    return _framed(stacked(rows, _GAP))

"""The daily post as text. It never shows a letter of a secret."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.core.text import MOST_EMOJI, count_emoji
from bot.core.time_zones import DAY
from bot.posts.digest import Day, News
from bot.scores.periods import day_text
from bot.scores.pictures import ranking_png
from bot.scores.ranking import Ranking, Standing
from bot.scores.text import (
    HELP_RULE,
    MEDALS,
    average_rule,
    day_title,
    figure_text,
    match_text,
    short_name,
    some_names,
)
from bot.solver.text import count

_MOST_UNITS = 3600  # Of UTF-16. A message holds 4,000, with its small print.
_NOTABLE = 0.08  # Of the usual mean: so much above or below it makes a day hard or easy.
_CHART_ROWS = 6
_MOST_SCORES = 8  # Lines. Times seldom tie, so there could be one for each player.
_NAMES_IN_BRIEF = 3


class Post(NamedTuple):
    text: str  # Its first line tells it from another day's.
    chart: bytes | None = None
    chart_text: str = ""
    players: Sequence[int] = ()  # Those whom it may name.
    small_print: str = ""
    source: int = 0  # The number of the game that it begins with.


def _ids(standings: Sequence[Standing]) -> list[int]:
    return [standing.user_id for standing in standings]


def _hardness(day: Day) -> list[str]:
    if day.mean is None:
        return []
    average = day.source.scoring.average_text
    if day.usual is None:
        return [f"Average **{average(day.mean)}**."]
    kind = "Ordinary"
    if abs(day.mean - day.usual) >= max(0.3, _NOTABLE * day.usual):
        kind = "Hard" if day.mean > day.usual else "Easy"
    return [f"{kind}: average **{average(day.mean)}**, usually {average(day.usual)}."]


def _by_score(day: Day, names: Mapping[int, str], most: int) -> list[str]:
    """A line for each score. Those who had help share theirs, and never the crown."""
    lines = []
    ordered = sorted(day.played, key=lambda it: (it.figure, not it.place))
    for (score, place), equals in groupby(ordered, key=lambda it: (round(it.figure), it.place)):
        mark = "💡 " if not place else "👑 " if place == 1 and score < day.source.loss else ""
        who = some_names(_ids(list(equals)), names, most)
        lines.append(f"{mark}**{day.source.scoring.text(score)}** {who}")
    return lines


def _brief_line(day: Day, names: Mapping[int, str], most: int) -> str:
    best = [it for it in day.played if it.place == 1] or day.played[:1]
    (line,) = _by_score(day._replace(played=best), names, min(most, _NAMES_IN_BRIEF))
    others = len(day.played) - len(best)
    return f"**{day.source.title}** {line}" + (f" · {others:,} more" if others else "")


def _winnow_lines(news: News, names: Mapping[int, str], most: int) -> list[str]:
    lines = []
    if news.match:
        lines.append(match_text(news.match, names, most))
        if news.match.game.is_trap:
            lines.append("🪤 It was a trap: several answers differ from it by one letter.")
    if news.highlights:
        best = max(news.highlights, key=lambda it: it.skill)
        line = f"🎯 Best played: {short_name(names, best.user_id)}, skill {best.skill}"
        luckiest = max(news.highlights, key=lambda it: it.luck or 0)
        if luckiest.luck is not None:
            line += f" · 🍀 Luckiest: {short_name(names, luckiest.user_id)}, luck {luckiest.luck}"
        lines.append(line)
    return lines


def _day_lines(news: News, names: Mapping[int, str], most: int) -> list[str]:
    day, *others = news.days
    scores = _by_score(day, names, most)
    lines = [f"### {day_title(day.source, day.day, day_text(day.day))}", *scores[:_MOST_SCORES]]
    if rest := scores[_MOST_SCORES:]:
        lines.append(f"And {count(len(rest), 'more score')}.")
    lines += [*_hardness(day), *_winnow_lines(news, names, most)]
    if streaks := day.streaks[: min(most, 3)]:
        runs = (f"{short_name(names, it.user_id)} **{it.figure:,.0f}**" for it in streaks)
        lines.append(f"🔥 Streaks: {' · '.join(runs)}")
    milestones = [
        f"🎉 {some_names(_ids(list(equals)), names, most)} reached a **{days:,.0f}-day** "
        f"{each.source.title.removeprefix('The ')} streak!"
        for each in news.days
        for days, equals in groupby(each.milestones, key=lambda it: it.figure)
    ]
    lines += milestones[:5]
    if others:
        lines += ["### Also played", *(_brief_line(other, names, most) for other in others)]
    return lines


def _podium(ranking: Ranking, names: Mapping[int, str], most: int, places: int = 3) -> list[str]:
    lines = []
    for place, group in groupby(ranking.placed, key=lambda standing: standing.place or 0):
        if place <= places:
            equals = list(group)
            who = some_names(_ids(equals), names, max(most, 1))
            lines.append(f"{MEDALS[place]} **{figure_text(ranking, equals[0].figure)}** {who}")
    return lines


def _champion_lines(news: News, names: Mapping[int, str], most: int) -> list[str]:
    lines = []
    if news.week:
        sunday = day_text(news.day - (news.day.weekday() + 1) * DAY)
        lines += [f"### 🏆 {news.week.source.title} champion · week to {sunday}"]
        lines += _podium(news.week, names, most)
    if news.seasons:
        first, *others = news.seasons
        lines += [f"### 🏆 {first.ranking.source.title} champion of {first.title}"]
        lines += _podium(first.ranking, names, most)
        for other in others:
            (winner,) = _podium(other.ranking, names, min(most, _NAMES_IN_BRIEF), places=1)
            lines.append(f"**{other.ranking.source.title}** {winner}")
    return lines


def daily_post(news: News, names: Mapping[int, str]) -> Post:
    for most in (25, 12, 6, 3, 1, 0):  # Names on a line: as many as fit the message.
        lines = _day_lines(news, names, most) if news.days else []
        text = "\n".join([*lines, *_champion_lines(news, names, most)])
        if len(text.encode("utf-16-le")) <= 2 * _MOST_UNITS and count_emoji(text) < MOST_EMOJI:
            break
    charted = news.seasons[0].ranking if news.seasons else news.week
    if charted is None:
        rule = HELP_RULE if not all(it.place for it in news.days[0].played) else ""
        return Post(text, None, "", news.players, rule, news.days[0].source.number)
    rule = average_rule(charted.source)
    bars = (
        f"{it.place}. {names.get(it.user_id, '')} {figure_text(charted, it.figure)}"
        for it in charted.placed[:_CHART_ROWS]
    )
    chart = ranking_png(charted, names, _CHART_ROWS)
    return Post(
        text, chart, f"A bar chart: {'; '.join(bars)}", news.players, rule, charted.source.number
    )

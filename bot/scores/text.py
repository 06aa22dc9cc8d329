"""Leaderboards and past champions as text, and the names of games and players in it."""

from collections.abc import Mapping, Sequence
from datetime import date

from bot.core.game import ABSURDLE, WITH_BOARDS
from bot.core.text import name
from bot.rounds.modes import ABSURD
from bot.scores.leaderboard import MOST_NAMED, Leaderboard
from bot.scores.periods import PERIODS, day_text
from bot.scores.ranking import SCORES, SORTS, Measure, Ranking, Standing
from bot.scores.results import Result
from bot.scores.rival import Match
from bot.scores.seasons import Season
from bot.scores.sources import NYT, Rivals, Source
from bot.solver.text import count

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
HELP_RULE = "💡 Help costs one guess and the day's crown, but a win stays a win."
LATE_RULE = "A share is ranked if it is posted by noon UTC on the day after its puzzle."
TAKE_BACK_RULE = "You can take back a score for an hour. After that a manager can."
_LONGEST_NAME = 16  # So that a row fits a phone.
_MOST_SEASONS = 36
_EXPLANATIONS = {
    Measure.BEST: "Fewest guesses in a round without help.",
    Measure.WINS: "Games won.",
    Measure.GAMES: "Games played.",
    Measure.STREAK: "Days in a row with a win, still unbroken.",
    Measure.LONGEST: "The most days in a row with a win.",
    Measure.SKILL: "Average skill, out of 100, in reviews of games recorded here.",
}


def short_name(names: Mapping[int, str], user_id: int) -> str:
    raw = names.get(user_id, "")
    return name(raw if len(raw) <= _LONGEST_NAME else f"{raw[: _LONGEST_NAME - 1]}…", user_id)


def some_names(user_ids: Sequence[int], names: Mapping[int, str], most: int = MOST_NAMED) -> str:
    shown = ", ".join(short_name(names, user_id) for user_id in user_ids[:most])
    if len(user_ids) <= most:
        return shown
    return f"{shown} and {len(user_ids) - most:,} more" if most else count(len(user_ids), "player")


def place_text(place: int) -> str:
    """Such as "2nd" or "11th"."""
    ending = {1: "st", 2: "nd", 3: "rd"}.get(place % 10 if place % 100 // 10 != 1 else 0, "th")
    return f"{place:,}{ending}"


def game_title(source: Source, day: date) -> str:
    """Of one game, such as "Wordle 1,412" or "Solo round, 4 boards"."""
    if source.site:
        return source.site.label(source.site.puzzle_of(day))
    rounds, comma, boards = source.title.partition(",")
    return rounds.removesuffix("s") + comma + boards


def day_title(source: Source, day: date, when: str) -> str:
    """Of one day's game. A puzzle that goes by its date has that only once."""
    is_numbered = source.site and source.site.numbered
    return f"{game_title(source, day) if is_numbered else source.title} · {when}"


def result_label(result: Result) -> str:
    when = f"{day_text(result.day)} {result.day.year}"
    return f"{day_title(result.kind, result.day, when)} · {result.label}"


def play_command(source: Source) -> str:
    if source.stored_as == ABSURD.name:
        return f"`/play game:{ABSURDLE.key}`"
    game = f" game:{WITH_BOARDS[source.boards].key}" if source.boards > 1 else ""
    return f"`/play mode:{source.stored_as}{game}`"


def how_to_start(source: Source, channel_id: int = 0) -> str:
    """`channel_id` is that of a channel in which shares are recorded, if there is one."""
    if not source.site:
        return f"Finish a round of {play_command(source)}."
    if channel_id:
        return f"Post your result in <#{channel_id}>."
    return "Paste your result into /submit."


def sort_labels(source: Source) -> dict[str, str]:
    labels = SORTS | ({"mean": "Fewest guesses"} if source.rivals is Rivals.SAME_GAME else {})
    return {sort: label for sort, label in labels.items() if sort != "skill" or source.reviewed}


def figure_text(ranking: Ranking, figure: float) -> str:
    measure, scoring = ranking.measure, ranking.source.scoring
    if measure is Measure.AVERAGE:
        return scoring.average_text(figure)
    if measure in SCORES:
        return scoring.text(round(figure))
    unit = {Measure.WINS: "win", Measure.GAMES: "game", Measure.SKILL: ""}.get(measure, "day")
    return count(round(figure), unit) if unit else f"{figure:.0f}"


def games_text(ranking: Ranking, standing: Standing) -> str:
    """Such as "24 games"; or for someone who is short of a medal, "4 of 10 games"."""
    if standing.unhelped >= ranking.needed:
        return count(standing.games, "game")
    helped = standing.games - standing.unhelped
    return f"{standing.unhelped} of {count(ranking.needed, 'game')}" + (
        f" +{helped}💡" if helped else ""
    )


def average_rule(source: Source) -> str:
    unit = "time" if not source.scoring.decimals else count(2, source.scoring.unit)[2:]
    days = {Rivals.SAME_DAY: "days", Rivals.SAME_ROUND: "races"}.get(source.rivals)
    return f"Average {unit}" + (f", adjusted for how hard your {days} were." if days else ".")


def rule(board: Leaderboard) -> str:
    """The small print: how this board is ordered."""
    ranking = board.ranking
    any_help = any(standing.unhelped < standing.games for standing in board.standings)
    if ranking.measure is Measure.SCORE:
        return HELP_RULE if any_help else LATE_RULE if ranking.source.site else ""
    parts = [_EXPLANATIONS.get(ranking.measure) or average_rule(ranking.source)]
    if ranking.measure is not Measure.BEST:
        parts.append(f"A medal takes {count(ranking.needed, 'game')} without help.")
    if any_help and ranking.measure is Measure.AVERAGE:
        parts.append("💡 Help costs one guess.")
    return " ".join(parts)


def match_text(match: Match, names: Mapping[int, str], most: int = MOST_NAMED) -> str:
    game, text = match.game, NYT.scoring.text
    hard = f" ({text(game.hard_score)} in hard mode)" if match.any_hard else ""
    who = f"Beaten by {some_names(match.beaten_by, names, most)}" if match.beaten_by else "Unbeaten"
    return f"🤖 Winnow took **{text(game.score)}**{hard}. {who}."


def _line(board: Leaderboard, standing: Standing) -> str:
    ranking = board.ranking
    who = short_name(board.names, standing.user_id)
    who += " (you)" if standing.user_id == board.viewer_id else ""
    figure, place = f"**{figure_text(ranking, standing.figure)}**", standing.place
    mark = MEDALS.get(place, f"`{place:>2}`") if place and not ranking.is_loss(standing) else "▫️"
    if ranking.measure in SCORES:
        return f"{mark if place else '💡'} {figure} {who}"
    is_plain = ranking.measure is Measure.GAMES and place
    return f"{mark} {figure} {who}" + ("" if is_plain else f" · {games_text(ranking, standing)}")


def leaderboard_text(board: Leaderboard, channel_id: int = 0) -> str:
    """`channel_id` is that of a channel in which shares are recorded, if there is one."""
    source, period = board.ranking.source, board.period
    title = f"{source.title} · {period.title}"
    if period.is_one_day:
        title = day_title(source, period.first, period.title)
    lines = [f"### 🏆 {title}", *(_line(board, standing) for standing in board.standings)]
    own = board.ranking.of(board.viewer_id)
    if own and own not in board.standings:
        lines += ["", _line(board, own)]
    if board.match:
        lines.append(match_text(board.match, board.names))
    if board.yet_to_play:
        lines.append(f"Yet to play: {some_names(board.yet_to_play, board.names)}")
    if board.ahead:
        lines.append(f"Already on the next puzzle: {count(board.ahead, 'player')}.")
    if own is None:
        who = "You are not" if board.standings else "Nobody is"
        how = how_to_start(source, channel_id)
        if board.ranking.measure is Measure.SKILL:
            how = "Put a game that you played through /review."
        lines.append(f"{who} on this leaderboard" + ("." if board.is_over else f" yet. {how}"))
    return "\n".join(lines)


def champions_text(source: Source, seasons: Sequence[Season], names: Mapping[int, str]) -> str:
    lines = [f"### 🏆 {source.title} · Past champions"]
    for season in seasons[:_MOST_SEASONS]:
        first = [standing for standing in season.ranking.placed if standing.place == 1]
        who = some_names([standing.user_id for standing in first], names, 2)
        lines.append(
            f"`{season.month:%b %Y}` **{figure_text(season.ranking, first[0].figure)}** {who}"
        )
    if len(seasons) > _MOST_SEASONS:
        lines.append(f"And {count(len(seasons) - _MOST_SEASONS, 'earlier season')}.")
    return "\n".join(lines if seasons else [*lines, "No season has had a champion yet."])


SEASON_RULE = (
    f"Each month is a season. The best average wins, from {PERIODS['month'][1]} games without help."
)

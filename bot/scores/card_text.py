"""A player's card as text."""

from statistics import fmean

from bot.core.text import percent
from bot.scores.card import Card
from bot.scores.ranking import Measure
from bot.scores.sources import Rivals
from bot.scores.text import HELP_RULE, LATE_RULE, average_rule, games_text, how_to_start, place_text
from bot.solver.text import count


def card_text(card: Card, who: str, *, is_own: bool, pictured: bool, channel_id: int = 0) -> str:
    """`channel_id` is that of a channel in which shares are recorded, if there is one."""
    lines = [f"### 📊 {who}{_place(card)}", f"{card.source.title} · {card.period.title}"]
    if card.games:
        lines += [_averages(card), _wins_and_streaks(card), *_records(card, who, is_own)]
        if not pictured:
            lines.append(scores_text(card))
    else:
        lines.append("No games." + (f" {how_to_start(card.source, channel_id)}" if is_own else ""))
    if card.reviews:
        lucks = [marks.luck for marks in card.reviews if marks.luck is not None]
        skill = f"Skill **{fmean(marks.skill for marks in card.reviews):.0f}**"
        luck = f" · luck **{fmean(lucks):.0f}**" if lucks else ""
        lines.append(f"{skill}{luck} in {count(len(card.reviews), 'reviewed game')}")
    return "\n".join(lines)


def card_rule(card: Card) -> str:
    """The small print: whatever most needs explaining."""
    if late := len(card.games) - len(card.ranked):
        return f"On the card only: {count(late, 'late game')}. {LATE_RULE}"
    if any(game.cost > game.score for game in card.games):
        return HELP_RULE
    return f"Ranked by: {average_rule(card.source).lower()}" if _adjusted(card) else ""


def scores_text(card: Card) -> str:
    """What the chart shows: the commonest scores, or the best of them if they seldom repeat."""
    text = card.source.scoring.text
    commonest = sorted(sorted(card.distribution.items(), key=lambda it: (-it[1], it[0]))[:7])
    return " · ".join(f"{text(score)} in {count(games, 'game')}" for score, games in commonest)


def _place(card: Card) -> str:
    if not (card.ranking and (standing := card.ranking.of(card.user_id))):
        return ""
    if card.ranking.is_loss(standing):
        return ""
    if standing.place:
        return f" · {place_text(standing.place)} of {len(card.ranking.placed):,}"
    return f" · {games_text(card.ranking, standing)} for a place"


def _adjusted(card: Card) -> float | None:
    """The leaderboard's figure, where that can differ from the plain average."""
    ranking = card.ranking
    if not ranking or ranking.measure is not Measure.AVERAGE or card.source.rivals is Rivals.NOBODY:
        return None
    standing = ranking.of(card.user_id)
    return standing.figure if standing else None


def _averages(card: Card) -> str:
    scoring, adjusted = card.source.scoring, _adjusted(card)
    games, plain = count(len(card.ranked or card.games), "game"), scoring.average_text(card.average)
    if adjusted is None:
        return f"Average **{plain}** · {games}"
    return f"Adjusted **{scoring.average_text(adjusted)}** · plain average **{plain}** · {games}"


def _wins_and_streaks(card: Card) -> str:
    scoring, (current, longest) = card.source.scoring, card.streaks
    unhelped = [game.score for game in card.games if game.cost == game.score]
    parts = [f"**{percent(card.win_rate)}** won"] if scoring.can_be_lost else []
    if unhelped and (card.source.rivals is Rivals.SAME_GAME or not scoring.can_be_lost):
        parts.append(f"Best **{scoring.text(min(unhelped))}**")
    return " · ".join([*parts, f"streak **{count(current, 'day')}**", f"longest **{longest:,}**"])


def _records(card: Card, who: str, is_own: bool) -> list[str]:
    lines = []
    if any(record := card.against_winnow):
        won, drawn, lost = record
        lines.append(f"🤖 Against Winnow: **{won:,}** won, **{drawn:,}** drawn, **{lost:,}** lost")
    if not is_own and any(record := card.against_rival):
        lines.append(
            f"Of {count(sum(record), 'game')} that you both played, you did better in "
            f"**{record.lost:,}** and {who} in **{record.won:,}**."
        )
    return lines

"""What became of the scores that were offered for recording, as text."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from bot.core.text import escape, name
from bot.scores.ranking import Ranking
from bot.scores.results import Recorded, Result, Verdict
from bot.scores.text import HELP_RULE, LATE_RULE, TAKE_BACK_RULE, game_title, place_text
from bot.solver.text import count

ONLY_ON_CARD = "Here it counts only on your own card. For a leaderboard, /submit in that server."
OPTED_IN = "Your shares and the Wordle app's recaps are recorded for you again."
NOBODY_WON = "✅ Nobody won that day, so the group's streak ended. The recap holds no scores."

_MOST_LINES = _MOST_NAMES = 8
_MOST_FAULTS = 4
_TALLIES = {
    Verdict.REPEAT: "already recorded",
    Verdict.CONFLICT: "differed from the first score, which stays",
    Verdict.OVERRULED: "better than the Wordle app's record, which stands",
    Verdict.REMOVED: "removed by a manager",
    Verdict.WITHDRAWN: "taken back by their player",
    Verdict.SWITCHED_OFF: "of a game that is switched off",
}


class Fault(NamedTuple):
    """A result that was not recorded."""

    cause: str
    link: str = ""  # To its message.


def _receipt_line(recorded: Recorded) -> str:
    verdict, player, offered, kept = recorded
    who, puzzle = f"**{name(player.name, player.id)}**", game_title(offered.kind, offered.day)
    first, score = kept.label if kept else "", f"{puzzle} **{offered.label}**"
    if kept and kept.assisted:
        score += " 💡"
    late = ", on the card only" if kept and kept.late else ""
    return {
        Verdict.RECORDED: f"✅ Recorded {score} for {who}{late}.",
        Verdict.REPEAT: f"✅ {score} was already recorded for {who}{late}.",
        Verdict.CONFLICT: f"⚠️ {who} already has {first} for {puzzle}, so I kept the first score.",
        Verdict.OVERRULED: f"⚠️ The Wordle app has {first} for {who} on {puzzle}, and a share "
        "cannot better that.",
        Verdict.REMOVED: f"⚠️ A manager removed this score of {who} for {puzzle}.",
        Verdict.WITHDRAWN: f"⚠️ {who} took back this score for {puzzle}. Their /submit restores it.",
        Verdict.SWITCHED_OFF: f"⚠️ {offered.kind.title} is switched off in this server.",
    }[verdict]


def standing_text(ranking: Ranking, user_id: int) -> str:
    """Where a score stands among those for its puzzle."""
    own, players = ranking.of(user_id), len(ranking.standings)
    if own is None:
        return ""
    if players == 1:
        return "The first score here for that puzzle."
    if not own.place or ranking.is_loss(own):
        return f"One of {count(players, 'score')} so far."
    level = sum(standing.place == own.place for standing in ranking.standings) > 1
    return f"{'Joint ' if level else ''}**{place_text(own.place)}** of {players:,} so far."


def receipt_rule(results: Sequence[Result], may_take_back: bool) -> str:
    """The small print: whichever rule has just been applied."""
    if any(result.assisted for result in results):
        return f"{HELP_RULE} If that was another puzzle, a manager can clear the mark."
    if any(result.late for result in results):
        return f"{LATE_RULE} An archive replay is not."
    return TAKE_BACK_RULE if may_take_back else ""


def first_stands(results: Sequence[Result], user_name: str, change: str) -> str:
    """`change` is what happened to their message: "edited" or "deleted"."""
    scores = ", ".join(f"{game_title(it.kind, it.day)} {it.label}" for it in results[:_MOST_LINES])
    who = name(user_name, results[0].user_id)
    return (
        f"The first score stands for **{who}**: {scores}. Its message was {change} more than an "
        "hour after it was posted. A manager can remove it."
    )


def tally_lines(verdicts: Counter[Verdict], late: int = 0) -> list[str]:
    """`late` is how many of the new scores are on a card only."""
    new = f"{count(verdicts[Verdict.RECORDED], 'new score')} recorded"
    if late:
        new += f", {late:,} of them too late to be ranked"
    others = (f"{verdicts[kind]:,} {label}" for kind, label in _TALLIES.items() if verdicts[kind])
    return [f"{new}.", *(f"- {line}" for line in others)]


def fault_lines(faults: Sequence[Fault]) -> list[str]:
    lines = [
        f"⚠️ Not recorded: {escape(cause)} {link}".rstrip() for cause, link in faults[:_MOST_FAULTS]
    ]
    if len(faults) > _MOST_FAULTS:
        lines.append(f"⚠️ And {len(faults) - _MOST_FAULTS:,} more not recorded.")
    return lines


def unknown_names(names: Collection[str]) -> str:
    shown = ", ".join(f"**{name(it)}**" for it in sorted(names)[:_MOST_NAMES])
    more = f" and {len(names) - _MOST_NAMES:,} more" if len(names) > _MOST_NAMES else ""
    return f"I cannot tell who {shown}{more} in the Wordle app's recap is. The scores will wait."


def recorded_text(
    recorded: Sequence[Recorded], faults: Sequence[Fault] = (), unknown: Collection[str] = ()
) -> str:
    left_out = [*fault_lines(faults), *([unknown_names(unknown)] if unknown else [])]
    if len(recorded) <= _MOST_LINES - 2 * bool(left_out):
        lines = list(map(_receipt_line, recorded))
    else:
        lines = tally_lines(Counter(entry.verdict for entry in recorded))
    # With nothing at all to tell, the player has deleted their data, which is their own affair.
    return "\n".join([*lines, *left_out]) or "I recorded nothing from that. Its player can /submit."

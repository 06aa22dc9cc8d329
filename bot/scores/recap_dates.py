"""Work out which puzzle each recap is about. A recap names none.

The rule: a recap is for the day before it was posted, in the server's time zone, unless members'
own shares agree better with the day before or after that. Recaps that count one streak are dated
together, as their counts show exactly how many days lie between them.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.core.time_zones import DAY, local_day
from bot.history.days import last_finished
from bot.shares.wordle import WORDLE

# Scores of different days agree by chance about one time in three, so a difference says more.
AGREES, DIFFERS = 1, -2
# A zone that a manager chose gives way only to more agreement than this. Chance gives that much
# less than one time in a hundred.
CHOSEN_ZONE_DOUBT = 4
_DRIFT = timedelta(hours=30)  # Of one recap's hour from the last one's, at most.

Support = Mapping[tuple[int, int], int]  # What shares say, by a recap's message id and a puzzle.


class DatedRecap(NamedTuple):
    message_id: int
    posted: datetime
    streak: int | None
    puzzle: int
    # It was dated before the app's scores were stored, so the shares that dated it may no longer
    # show. Its date stands in for the calendar until the time zone changes.
    inherited: bool = False


def by_calendar(posted: datetime, zone: str) -> int:
    return WORDLE.puzzle_of(local_day(posted, zone)) - 1


def runs(recaps: Sequence[DatedRecap]) -> list[list[DatedRecap]]:
    """One channel's recaps, oldest first, cut wherever the count of the streak does not go on."""
    found: list[list[DatedRecap]] = []
    for recap in recaps:
        if found and _goes_on(found[-1][-1], recap):
            found[-1].append(recap)
        else:
            found.append([recap])
    return found


def _goes_on(earlier: DatedRecap, later: DatedRecap) -> bool:
    if earlier.streak is None or later.streak is None:
        return False
    days, apart = later.streak - earlier.streak, later.posted - earlier.posted
    is_repost = days == 0 and apart < DAY / 2
    return is_repost or (days > 0 and abs(apart - days * DAY) < _DRIFT)


def puzzles_of(run: Sequence[DatedRecap], zone: str, support: Support, doubt: int) -> list[int]:
    """`doubt` is how far shares must agree with another day before the calendar gives way."""
    counted = [(recap, recap.streak or 0) for recap in run]
    votes = Counter(by_calendar(it.posted, zone) - n for it, n in counted)
    usual = max(votes, key=lambda offset: (votes[offset], offset))
    # The latest of these was dated with the most to go on.
    usual = next((it.puzzle - n for it, n in reversed(counted) if it.inherited), usual)

    def weight(offset: int) -> int:
        dated = [(recap, offset + n) for recap, n in counted]
        agreement = sum(support.get((recap.message_id, puzzle), 0) for recap, puzzle in dated)
        if offset == usual:  # One wrong score does not speak for another day.
            return max(agreement, 0) + doubt
        return agreement if all(_was_yesterday(puzzle, it.posted) for it, puzzle in dated) else -1

    best = max((usual, usual + 1, usual - 1), key=weight)
    return [best + n for _, n in counted]


def _was_yesterday(puzzle: int, posted: datetime) -> bool:
    """Anywhere on Earth."""
    return WORDLE.puzzle_of(last_finished(posted)) <= puzzle < WORDLE.latest(posted)

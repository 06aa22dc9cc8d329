"""Where `/guess` goes, as it names no round.

A word is played at once only if one round is open to you, and your last move in the past hour was
not in another. Otherwise Winnow asks: a wrong choice spends a turn, and may give away a secret.

A move is starting or joining a round, a guess, a hint or giving up. The end of a round counts as
a move in it too, since a word that comes just afterwards was probably meant for it. So does its
deletion with a member's data.
"""

from datetime import timedelta
from typing import NamedTuple

from bot.rounds.contest import Contest
from bot.rounds.round import Round, read_word, word_fault

MOVE_COUNTS_FOR = timedelta(hours=1)
# The end of a shared round or a race counts for everyone in its channel, so only briefly.
SHARED_END_COUNTS_FOR = timedelta(minutes=1)


class Choices(NamedTuple):
    """Where a player's word could go."""

    rounds: list[Round]  # This channel's shared round, and their private ones in the server.
    to_join: list[Contest]  # The races and challenges in this channel that they have not begun.
    has_moved: bool  # Whether they have a last move that still counts.
    last_move: Round | None  # Its round, if there still is one. That may be over or elsewhere.

    @property
    def certain(self) -> Round | None:
        """The round to play in without asking. A race that is on may be meant, joined or not."""
        if len(self.rounds) != 1 or any(contest.mode.timed for contest in self.to_join):
            return None
        (only,) = self.rounds
        moved_in_it = self.last_move is not None and self.last_move.id == only.id
        return only if moved_in_it or not self.has_moved else None

    @property
    def last_is_over(self) -> bool:
        return self.has_moved and not (self.last_move and self.last_move.is_open)

    def common_fault(self, typed: str) -> str | None:
        """Why the word cannot be played, if that is the same wherever it goes."""
        faults = {round_.fault(read_word(round_.game, typed)) for round_ in self.rounds}
        faults |= {word_fault(it.game, read_word(it.game, typed)) for it in self.to_join}
        return faults.pop() if len(faults) == 1 else None

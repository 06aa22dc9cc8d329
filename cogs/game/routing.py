"""Words that name no round: play one where that is certain, and otherwise ask."""

from bot.core.text import escape
from bot.errors import RoundError
from bot.rounds import text
from bot.rounds.contest_service import Contests
from bot.rounds.round import State, read_word
from bot.rounds.routing import Choices
from bot.rounds.service import Rounds
from bot.rounds.text import outcome
from cogs.game import ids, messages
from cogs.game.announcements import Announcements
from cogs.game.boards import LiveBoards
from cogs.game.rounds import RoundActions
from cogs.shared.actions import Style
from cogs.shared.forms import WORD_LIMIT, typed, word_field
from cogs.shared.interactions import Interaction, caller, show, will_edit
from cogs.shared.screens import Screen, refusal

_BUTTONS_IN_A_ROW = 3  # On a phone.
_MOST_CHOICES = 23  # With Cancel and their rows, within Discord's 40 components.


def _unseen_end(interaction: Interaction, choices: Choices) -> str:
    """How the last round ended, if that was not by a move and so may be news."""
    last, who = choices.last_move, caller(interaction)
    if last is None or not last.is_in_view(who.guild_id, who.channel_id):
        return ""
    return f"{outcome(last)}. " if last.state in (State.EXPIRED, State.CANCELLED) else ""


def which_round(choices: Choices, word: str, typed_id: int) -> Screen:
    """The round of the last move comes first, and the shared round is otherwise the last round.

    Then come the contests that can be joined: the race first, as it will not wait.
    """
    last_id = choices.last_move.id if choices.last_move else 0
    rounds = sorted(choices.rounds, key=lambda r: (r.id != last_id, not r.mode.private))
    contests = sorted(choices.to_join, key=lambda contest: not contest.mode.timed)
    targets = [ids.guess_confirmed(round_.id, typed_id) for round_ in rounds]
    targets += [ids.join_with_guess(contest.id, typed_id) for contest in contests]
    labels = [*text.choice_labels(rounds), *text.join_labels(contests)]
    buttons = [target.button(label) for target, label in zip(targets, labels, strict=True)]
    buttons = [*buttons[:_MOST_CHOICES], ids.never_mind().button("Cancel")]
    buttons[0].style = Style.primary
    starts = range(0, len(buttons), _BUTTONS_IN_A_ROW)
    return Screen(
        text=text.which_round(choices, word),
        panel=[buttons[start : start + _BUTTONS_IN_A_ROW] for start in starts],
        small_print=text.GUESS_RULE if rounds else "",
    )


class GuessRouter:
    def __init__(
        self,
        rounds: Rounds,
        contests: Contests,
        live: LiveBoards,
        announcements: Announcements,
        round_actions: RoundActions,
    ) -> None:
        self._rounds = rounds
        self._contests = contests
        self._live = live
        self._announcements = announcements
        self._round_actions = round_actions

    async def guess_anywhere(self, interaction: Interaction, word: str) -> None:
        """For /guess, which names no round."""
        choices = await self._rounds.choices(caller(interaction))
        if round_ := choices.certain:
            await self._round_actions.play(interaction, round_.id, word)
            return
        if not choices.rounds and not choices.to_join:
            ending = _unseen_end(interaction, choices)
            raise RoundError(f"{ending}No round is open here. Start one with /play.")
        typed_id = await self._rounds.keep_typed(caller(interaction), word[:WORD_LIMIT])
        if fault := choices.common_fault(word):
            screen = refusal(f"{fault} That cost no turn.", ids.retype(typed_id))
        else:
            screen = which_round(choices, word, typed_id)
        await show(interaction, screen)

    @ids.retype.handler
    async def retype(self, interaction: Interaction, typed_id: int) -> None:
        refused = await self._rounds.typed(caller(interaction), typed_id)
        await ids.retyped().ask(interaction, "Guess", word_field("Your guess", refused))

    @ids.retyped.handler
    async def retyped(self, interaction: Interaction) -> None:
        will_edit(interaction)
        await self.guess_anywhere(interaction, typed(interaction))

    async def _asked_word(self, interaction: Interaction, typed_id: int) -> str:
        if word := await self._rounds.typed(caller(interaction), typed_id):
            return word
        raise RoundError("That question is too old. Send your word again.")

    @ids.guess_confirmed.handler
    async def confirmed(self, interaction: Interaction, round_id: int, typed_id: int) -> None:
        will_edit(interaction)
        word = await self._asked_word(interaction, typed_id)
        await self._round_actions.play(interaction, round_id, word)

    @ids.join_with_guess.handler
    async def join_with_guess(
        self, interaction: Interaction, contest_id: int, typed_id: int
    ) -> None:
        will_edit(interaction)
        word = await self._asked_word(interaction, typed_id)
        contest, entry = await self._contests.join(caller(interaction), contest_id)
        if entry is None:
            raise RoundError(f"That {contest.mode.name} is over. Start another with /play.")
        if fault := entry.fault(read_word(entry.game, word)):
            await self._live.show(interaction, entry, f"{escape(fault)} That cost no turn.")
            await self._announcements.update_standings(contest_id)
        else:
            await self._round_actions.play(interaction, entry.id, word)

    @ids.never_mind.handler
    async def never_mind(self, interaction: Interaction) -> None:
        will_edit(interaction)
        await messages.dismiss(interaction)

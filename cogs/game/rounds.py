"""Playing a round: start it, guess, take a hint, give up, and review it."""

import contextlib
from dataclasses import replace

import discord

from bot.app.replies import DISCORD_ERRORS
from bot.assist.review import Played
from bot.core.game import WORDLE
from bot.core.text import escape
from bot.errors import RoundError
from bot.lists.game_service import Games
from bot.rounds.contest import Contest
from bot.rounds.modes import DAILY, SOLO, mode_for
from bot.rounds.round import Round, State
from bot.rounds.service import ROUND_END, Rounds, RoundStarts, has_public_end
from bot.rounds.setup import Setup
from bot.rounds.text import (
    already_there,
    give_up_warning,
    hint_question,
    hint_text,
    outcome,
    receipt,
    title,
)
from bot.scores.results import players_of
from cogs.game import announcements, boards, ids, messages
from cogs.game.announcements import Announcements
from cogs.game.boards import LiveBoards
from cogs.shared.forms import WORD_LIMIT, typed, word_field
from cogs.shared.interactions import (
    Interaction,
    caller,
    may_attach,
    send,
    show,
    will_edit,
    will_send,
)
from cogs.shared.reviews import ReviewActions
from cogs.shared.screens import Screen, refusal


def same_again(last: Round | Contest, *, takes_turns: bool = False) -> Setup:
    game = last.game
    words = None if last.usual_words or game.is_server_default else game
    return Setup(last.mode, game.rules_name, game.hard, game.boards, words, takes_turns)


def is_moderator(interaction: Interaction) -> bool:
    allowed = interaction.permissions
    return allowed.manage_messages or allowed.manage_guild or allowed.moderate_members


class RoundActions:
    def __init__(
        self,
        games: Games,
        rounds: Rounds,
        starts: RoundStarts,
        review_actions: ReviewActions,
        live: LiveBoards,
        announcements: Announcements,
    ) -> None:
        self._games = games
        self._rounds = rounds
        self._starts = starts
        self._review_actions = review_actions
        self._live = live
        self._announcements = announcements

    async def start(self, interaction: Interaction, setup: Setup) -> None:
        will_send(interaction)
        round_, is_new = await self._starts.start(caller(interaction), setup)
        if is_new:
            note = escape(round_.game.list_note)  # What was read of a pasted list.
        else:
            may_give_up = round_.may_give_up(interaction.user.id, is_moderator(interaction))
            note = already_there(round_, may_give_up)
        await self._live.show(interaction, round_, note)

    @ids.again.handler
    async def again(self, interaction: Interaction, round_id: int) -> None:
        last = await self._rounds.peek(caller(interaction), round_id)
        await self.start(interaction, same_again(last, takes_turns=last.takes_turns))

    @ids.play_list.handler
    async def play_list(self, interaction: Interaction, number: int) -> None:
        who = caller(interaction)
        saved = next((it for it in await self._games.saved(who) if it.id == number), None)
        if saved is None:
            raise RoundError("That list has been deleted. See the others with /lists.")
        # A shared board would show a member's own list to the channel.
        mode = mode_for(WORDLE, SOLO if saved.owner.user_id else None, who.guild_id)
        await self.start(interaction, Setup(mode, words=saved.label))

    @ids.daily.handler
    async def daily(self, interaction: Interaction) -> None:
        await self.start(interaction, Setup(DAILY))

    @ids.review.handler
    async def review(self, interaction: Interaction, round_id: int) -> None:
        round_ = await self._rounds.peek(caller(interaction), round_id)
        if round_.is_open:
            raise RoundError("A round can be reviewed once it is over.")
        played = Played.of(round_.solver_game, round_.played, *round_.secrets)
        await self._review_actions.review_anew(
            interaction, round_.solver_game, replace(played, hard=round_.game.hard)
        )

    async def play(self, interaction: Interaction, round_id: int, word: str) -> None:
        try:
            round_ = await self._rounds.guess(caller(interaction), round_id, word)
        except RoundError as error:
            round_ = await self._rounds.get_for(caller(interaction), round_id)
            if not round_.is_open:
                await send(interaction, Screen(text=f"⚠️ {escape(str(error))}\n{outcome(round_)}."))
                return
            typed_id = await self._rounds.keep_typed(caller(interaction), word[:WORD_LIMIT])
            screen = refusal(error, ids.guess_again(round_id, typed_id))
            await self._live.note(interaction, round_, screen)
            return
        if not round_.mode.private:
            await messages.answer_first(interaction, receipt(round_))
        await self.show_move(interaction, round_)

    async def show_move(self, interaction: Interaction, round_: Round) -> None:
        """Show the player their board, and the channel whatever it should see of the move."""
        try:
            await self._live.show(interaction, round_)
            if not round_.is_open and not round_.mode.private:
                await self._rounds.settle(ROUND_END, round_.id)
        finally:
            if round_.contest_id:
                await self._announcements.update_standings(round_.contest_id)
            if not round_.is_open and round_.mode.private and has_public_end(round_):
                await self._announce(interaction, round_)

    async def _announce(self, interaction: Interaction, round_: Round) -> None:
        """Never as a follow-up: that would point to the command, whose option is the secret."""
        try:
            if messages.may_post(interaction) or round_.contest_id:
                await self._announcements.show_end(round_)
                return
        except DISCORD_ERRORS as fault:
            if round_.contest_id or not announcements.is_lasting(fault):
                return  # Its timer tries again.
        await self._rounds.settle(ROUND_END, round_.id)
        text = (await self._announcements.grid(round_)).text
        await send(
            interaction, Screen(text=f"I may not post your grid here. Here it is to copy:\n{text}")
        )

    async def if_open(self, interaction: Interaction, round_id: int) -> Round | None:
        """The round, or None after showing how it ended to someone who pressed an old board."""
        round_ = await self._rounds.peek(caller(interaction), round_id)
        if round_.is_open:
            return round_
        will_edit(interaction)
        round_ = await self._rounds.get_for(caller(interaction), round_id)
        attach = may_attach(interaction)
        screen = await self._live.board_screen(round_, interaction.user.id, may_attach=attach)
        await show(interaction, screen)
        return None

    @ids.guess.handler
    async def open_form(self, interaction: Interaction, round_id: int) -> None:
        await self._ask_for_guess(interaction, round_id, "")

    @ids.guess_again.handler
    async def guess_again(self, interaction: Interaction, round_id: int, typed_id: int) -> None:
        refused = await self._rounds.typed(caller(interaction), typed_id)
        await self._ask_for_guess(interaction, round_id, refused)

    async def _ask_for_guess(self, interaction: Interaction, round_id: int, word: str) -> None:
        if round_ := await self.if_open(interaction, round_id):
            round_.check_turn(interaction.user.id, discord.utils.utcnow())
            self._live.old.form_opened(interaction)
            field = word_field("Your guess", word)
            await ids.guessed(round_id).ask(interaction, title(round_), field)

    @ids.guessed.handler
    async def guessed(self, interaction: Interaction, round_id: int) -> None:
        will_edit(interaction)
        self._live.old.form_closed(interaction.user.id)
        await self.play(interaction, round_id, typed(interaction))

    @ids.as_text.handler
    async def as_text(self, interaction: Interaction, round_id: int, page: int) -> None:
        will_edit(interaction)
        if round_ := await self.if_open(interaction, round_id):
            screen = await self._live.board_screen(
                round_, interaction.user.id, may_attach=False, page=page
            )
            await self._live.note(interaction, round_, screen)

    # Hint and Give up. Each costs something and cannot be undone, so each asks first.

    @ids.hint.handler
    async def hint(self, interaction: Interaction, round_id: int) -> None:
        will_edit(interaction)
        if not (round_ := await self.if_open(interaction, round_id)):
            return
        if interaction.user.id in dict(round_.advised):
            await self._give_hint(interaction, round_id, in_place=False)
            return
        text = hint_question(round_, await self._rounds.words_left(caller(interaction), round_))
        asking = boards.question(text, ids.hint_confirmed(round_id), "Show the hint")
        await self._live.note(interaction, round_, asking)

    @ids.hint_confirmed.handler
    async def hint_confirmed(self, interaction: Interaction, round_id: int) -> None:
        will_edit(interaction)
        if await self.if_open(interaction, round_id):
            await self._give_hint(interaction, round_id, in_place=True)
            round_ = await self._rounds.get_for(caller(interaction), round_id)
            with contextlib.suppress(*DISCORD_ERRORS):  # The next move shows it too.
                await self._live.redraw(round_, may_attach(interaction))
            if round_.contest_id:
                await self._announcements.update_standings(round_.contest_id)

    async def _give_hint(self, interaction: Interaction, round_id: int, *, in_place: bool) -> None:
        round_, advice = await self._rounds.hint(caller(interaction), round_id)
        guess = ids.guess(round_id).button("Guess")
        screen = Screen(text=hint_text(round_, advice), buttons=[guess])
        await self._live.note(interaction, round_, screen, in_place=in_place)

    @ids.give_up.handler
    async def give_up(self, interaction: Interaction, round_id: int) -> None:
        will_edit(interaction)
        if not (round_ := await self.if_open(interaction, round_id)):
            return
        round_.check_give_up(interaction.user.id, is_moderator(interaction))
        losers = players_of(replace(round_, state=State.GIVEN_UP), interaction.user.id)
        text = give_up_warning(round_, any(loser.id == interaction.user.id for loser in losers))
        asking = boards.question(text, ids.give_up_confirmed(round_id), "Yes, give up")
        await self._live.note(interaction, round_, asking)

    @ids.give_up_confirmed.handler
    async def give_up_confirmed(self, interaction: Interaction, round_id: int) -> None:
        will_edit(interaction)
        if await self.if_open(interaction, round_id):
            ended = await self._rounds.give_up(
                caller(interaction), round_id, is_moderator(interaction)
            )
            await self.show_move(interaction, ended)

"""Draw the messages of rounds and contests, and keep one live board for each round."""

import contextlib
from collections.abc import Awaitable, Callable
from functools import partial

from bot.app import Winnow
from bot.app.replies import DISCORD_ERRORS
from bot.core.workers import Workers
from bot.rounds.contest import Contest
from bot.rounds.contest_service import Contests
from bot.rounds.contest_text import contest_text
from bot.rounds.pictures import board_png, can_draw
from bot.rounds.round import Round, State
from bot.rounds.rows_text import alt_text, fits_side_by_side, text_pages
from bot.rounds.service import Rounds
from bot.rounds.text import round_text
from cogs.game import ids, messages
from cogs.game.messages import OldMessages, PrivateMessages, Sent
from cogs.shared.actions import Button, Style, Target
from cogs.shared.interactions import (
    Attachment,
    Interaction,
    may_attach,
    send,
    show,
)
from cogs.shared.screens import Screen


def _round_buttons(round_: Round, pictured: bool, page: int) -> list[Button]:
    if round_.is_open:
        buttons = [ids.guess(round_.id).button("Guess")]
        if round_.mode.hints:
            buttons.append(ids.hint(round_.id).button("Hint"))
        buttons.append(ids.give_up(round_.id).button("Give up"))
        if pictured and not fits_side_by_side(round_):
            buttons.append(ids.as_text(round_.id, 0).button("Text"))
        elif len(text_pages(round_)) > 1:
            buttons.append(ids.as_text(round_.id, page + 1).button("More boards"))
        return buttons
    buttons = [ids.review(round_.id).button("Review")] if round_.turns else []
    if round_.mode.one_attempt:
        return buttons
    return [ids.again(round_.id).button("Play again"), *buttons]


def question(text: str, yes: Target, label: str) -> Screen:
    """Asks before something that cannot be undone."""
    buttons = [yes.button(label, Style.danger), ids.never_mind().button("Cancel")]
    return Screen(text=text, buttons=buttons)


def _progress(round_: Round) -> object:
    """What a board shows that can change."""
    return len(round_.turns), round_.state, round_.assisted, round_.helped_players


def _is_buried(interaction: Interaction) -> bool:
    """Whether there has been chat below the message that was pressed."""
    latest = getattr(interaction.channel, "last_message_id", None) or 0
    return bool(interaction.message and latest > interaction.message.id)


class LiveBoards:
    """Keep one live board for each round, without making any player wait for another's call.

    A board that was pressed is changed in place. Any other move puts a new board at the bottom of
    the channel, and the one above it goes. Calls to Discord may arrive in any order, so whoever has
    shown a board then looks at the round again, and redraws it if there has been a move meanwhile.
    """

    def __init__(self, bot: Winnow, workers: Workers, rounds: Rounds, contests: Contests) -> None:
        self._bot = bot
        self._workers = workers
        self._rounds = rounds
        self._contests = contests
        self.private, self.old = PrivateMessages(), OldMessages()
        # Public messages that are being sent or changed, each as a kind of work and an id.
        self.in_hand: set[tuple[str, int]] = set()

    async def show(
        self, interaction: Interaction, round_: Round, note: str = "", *, below: bool = False
    ) -> None:
        """Answer an interaction. Only its player sees `note`.

        `below` puts the board at the bottom of the channel even if it could stay in its place.
        """
        self.old.form_closed(interaction.user.id)
        below = below or (not round_.is_open and _is_buried(interaction))
        if round_.mode.private:
            message_id = await self._show_private(interaction, round_, note, below)
        else:
            message_id = await self._show_shared(interaction, round_, note, below)
        whose = interaction.user.id if round_.is_open else None
        await self.private.clear_notes(round_.id, whose, but=message_id)

    async def note(
        self,
        interaction: Interaction,
        round_: Round,
        screen: Screen,
        *,
        in_place: bool = False,
    ) -> None:
        """A refusal, a question or a hint, for the player alone."""
        await self.private.note(interaction, round_.id, screen, in_place=in_place)

    async def _show_private(
        self, interaction: Interaction, round_: Round, note: str, below: bool
    ) -> int:
        attach = may_attach(interaction)
        draw = partial(self.board_screen, round_, interaction.user.id, note=note)
        try:
            if below:
                screen = await draw(may_attach=attach)
                message_id = await messages.send_below(interaction, screen, private=True)
            else:
                message_id = await show(interaction, await draw(may_attach=attach))
        except DISCORD_ERRORS as fault:
            if messages.is_hopeless(fault):
                raise
            # The message was deleted, or the picture refused: plain text in a new message.
            message_id, attach = await send(interaction, await draw(may_attach=False)), False
        old = self.private.boards.get(round_.id)
        sent = self.private.boards[round_.id] = Sent(interaction.followup, message_id)
        await self._catch_up(round_, sent.edit, attach)
        if old and old.id != message_id:
            await old.delete()
        return message_id

    async def _show_shared(
        self, interaction: Interaction, round_: Round, note: str, below: bool
    ) -> int:
        attach = may_attach(interaction)
        may_post = messages.may_post(interaction)
        draw = partial(self.board_screen, round_, interaction.user.id, takes_replies=may_post)
        screen, pressed = await draw(may_attach=attach), messages.pressed_in_public(interaction)
        if pressed and pressed == round_.message_id and not below:
            with contextlib.suppress(*DISCORD_ERRORS):  # If it is gone, a new one is posted.
                await show(interaction, screen)
                await self._keep_current(round_, pressed, attach)
                return 0
        plain = partial(draw, may_attach=False)
        message_id, is_waiting = await messages.post_for(
            interaction, screen, plain, may_answer=True
        )
        replaced = await self._rounds.offer_message(round_.id, message_id)
        note_id = await messages.finish(interaction, is_waiting, note)
        if note_id:
            await self.private.keep_note(interaction, round_.id, note_id)
        await self._replace(round_, message_id, replaced, attach)
        if pressed and pressed != replaced:  # An older board, or a question about a reply.
            await self.old.retire(self._bot, round_.channel_id, pressed)
        return note_id

    async def post(self, round_: Round, viewer_id: int, attach: bool) -> None:
        """Put a shared round's board at the bottom, for a move that came with no interaction."""
        self.old.form_closed(viewer_id)
        screen = await self.board_screen(round_, viewer_id, may_attach=attach)
        message_id = await messages.post_in_channel(self._bot, round_.channel_id, screen)
        replaced = await self._rounds.offer_message(round_.id, message_id)
        await self._replace(round_, message_id, replaced, attach)
        await self.private.clear_notes(round_.id, viewer_id if round_.is_open else None)

    async def redraw(self, round_: Round, attach: bool) -> None:
        """Change the live board where it stands, if it can still be reached."""
        screen = await self.board_screen(round_, may_attach=attach)
        if round_.message_id:
            await messages.edit_in_channel(self._bot, round_.channel_id, round_.message_id, screen)
            await self._keep_current(round_, round_.message_id, attach)
        elif sent := self.private.boards.get(round_.id):
            await sent.edit(screen)
            await self._catch_up(round_, sent.edit, attach)

    async def _replace(
        self, shown: Round, message_id: int, replaced: int | None, attach: bool
    ) -> None:
        await self._keep_current(shown, message_id, attach)
        if replaced and replaced != message_id:
            self.old.round_of[replaced] = shown.id
            await self.old.retire(self._bot, shown.channel_id, replaced)

    async def _keep_current(self, shown: Round, message_id: int, attach: bool) -> None:
        """After a shared board was sent or changed. It goes if a newer one has come meanwhile."""

        async def edit(screen: Screen) -> None:
            await messages.edit_in_channel(self._bot, shown.channel_id, message_id, screen)

        if (await self._catch_up(shown, edit, attach, message_id)).message_id != message_id:
            await self.old.retire(self._bot, shown.channel_id, message_id)

    async def _catch_up(
        self,
        shown: Round,
        edit: Callable[[Screen], Awaitable[None]],
        attach: bool,
        message_id: int | None = None,
    ) -> Round:
        while True:
            now = await self._rounds.reread(shown)
            if _progress(now) == _progress(shown) or now.message_id != message_id:
                return now
            with contextlib.suppress(*DISCORD_ERRORS):  # The move's own answer has been given.
                await edit(await self.board_screen(now, may_attach=attach))
            shown = now

    async def board_screen(
        self,
        round_: Round,
        viewer_id: int = 0,
        *,
        may_attach: bool,
        note: str = "",
        takes_replies: bool = True,
        page: int = 0,
    ) -> Screen:
        contrast = await self._rounds.high_contrast(round_, viewer_id)
        picture = None
        if may_attach and can_draw(round_.game):
            data = await self._workers.light(lambda: board_png(round_, contrast))
            picture = Attachment("board.png", data, alt_text(round_))
        text = round_text(
            round_,
            contrast,
            pictured=bool(picture),
            takes_replies=takes_replies,
            page=page,
            waits=await self._race_goes_on(round_),
        )
        buttons = _round_buttons(round_, bool(picture), page)
        return Screen(text=text, picture=picture, buttons=buttons, small_print=note)

    async def _race_goes_on(self, entry: Round) -> bool:
        if entry.deadline is None or entry.is_open or entry.state is State.EXPIRED:
            return False
        return (await self._contests.get(entry.contest_id)).is_open

    async def standings_screen(self, contest: Contest) -> Screen:
        text, is_whole = contest_text(contest, await self._contests.high_contrast(contest))
        is_set = contest.mode.word_is_set
        if contest.is_open:
            buttons = [ids.join(contest.id).button("Try it" if is_set else "Join")]
            if is_set:
                buttons.append(ids.words(contest.id).button("Their words"))
            buttons.append(ids.end(contest.id).button("End"))
        else:
            label = "Set a word" if is_set else "Rematch"
            buttons = [ids.rematch(contest.id).button(label)]
            if not is_whole:
                buttons.append(ids.words(contest.id).button("All the words"))
        return Screen(text=text, buttons=buttons)

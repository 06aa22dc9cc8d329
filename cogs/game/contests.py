"""Races and challenges: starting, joining and ending them."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.game import Game
from bot.core.text import escape
from bot.errors import PasteError, RoundError
from bot.lists.game_service import Games
from bot.lists.saved import label
from bot.rounds.contest import Contest
from bot.rounds.contest_service import MOST_CHALLENGES, Contests
from bot.rounds.contest_text import setters_line, word_pages
from bot.rounds.modes import MODES
from bot.rounds.service import Rounds
from bot.rounds.setup import Setup
from bot.solver.text import count
from bot.solver.words import OWN
from cogs.game import boards, ids, messages
from cogs.game.announcements import Announcements
from cogs.game.boards import LiveBoards
from cogs.game.rounds import is_moderator, same_again
from cogs.shared.actions import Button, Target
from cogs.shared.forms import long_text, long_text_fields, typed, word_field
from cogs.shared.interactions import (
    Interaction,
    caller,
    send,
    show,
    will_answer_privately,
    will_edit,
    will_send,
)
from cogs.shared.screens import Screen, refusal

_LIST = "list"  # A field of the form.


def _list_text(words: str | Game | None, user_id: int) -> str:
    """For the form's field. Another member's own list stays theirs, and is not filled in."""
    if not isinstance(words, Game):
        return words or ""
    if words.list_owner not in (0, user_id):
        return ""
    if words.list_name:
        return label(words.list_name, len(words.words.secrets), is_servers=not words.list_owner)
    return " ".join(words.words.secrets) if words.word_list == OWN else words.word_list


async def _send_words(interaction: Interaction, contest: Contest, note: str = "") -> None:
    contest.check_may_see_words(interaction.user.id)
    for page in word_pages(contest):
        await send(interaction, Screen(text=page, small_print=note))


def _setters_screen(open_: Sequence[Contest], channel_id: int, another: Target) -> Screen:
    """A challenge's buttons work only in its own channel."""
    panel: list[str | list[Button]] = []
    for contest in open_:
        panel.append(setters_line(contest))
        if contest.channel_id == channel_id:
            actions = {"Bring back": ids.bring_back, "Their words": ids.words, "End": ids.end}
            panel.append([action(contest.id).button(text) for text, action in actions.items()])
    text = f"You have {count(len(open_), 'challenge')} open"
    if len(open_) >= MOST_CHALLENGES:
        return Screen(text=f"{text}, which is the most. End one in its channel.", panel=panel)
    return Screen(text=f"{text}.", panel=panel, buttons=[another.button("Set a word")])


class ContestActions:
    def __init__(
        self,
        games: Games,
        rounds: Rounds,
        contests: Contests,
        live: LiveBoards,
        announcements: Announcements,
    ) -> None:
        self._games = games
        self._rounds = rounds
        self._contests = contests
        self._live = live
        self._announcements = announcements

    async def start(self, interaction: Interaction, setup: Setup) -> None:
        setup.check(interaction.guild_id or 0)
        if not interaction.app_permissions.view_channel:
            raise RoundError(
                f"I could not keep a {setup.mode.name}'s standings up to date here. "
                "Ask a manager to give me View Channel, or play in another channel."
            )
        if setup.mode.word_is_set:
            await self._start_challenge(interaction, setup)
            return
        will_send(interaction)
        who, entry = caller(interaction), None
        while entry is None:  # A race that was on may end before it is joined.
            contest, is_new = await self._contests.start(who, setup)
            _, entry = await self._contests.join(who, contest.id)
        await self._announcements.post_standings(interaction, await self._contests.get(contest.id))
        note = escape(contest.game.list_note) if is_new else "This race was already on."
        await self._live.show(interaction, entry, note, below=True)

    async def _start_challenge(self, interaction: Interaction, setup: Setup) -> None:
        """A setter who has challenges open is shown those first."""
        who, words = caller(interaction), setup.words
        if isinstance(words, Game):
            words = await self._games.for_another_round(who.guild_id, words)
        mode, hard = list(MODES).index(setup.mode.name), int(bool(setup.hard))
        on_list = _list_text(words, who.id)
        if not (open_ := await self._contests.set_by(who, setup.mode)):
            await self._ask_for_word(interaction, ids.word_set(mode, hard), "", on_list)
            return
        will_send(interaction)
        list_id = await self._rounds.keep_typed(who, on_list) if on_list else 0
        another = ids.set_word(mode, hard, 0, list_id)
        await send(interaction, _setters_screen(open_, who.channel_id, another))

    async def _ask_for_word(
        self, interaction: Interaction, target: Target, word: str, on_list: str
    ) -> None:
        """In a form, as Discord shows a command's options to the whole channel."""
        length = ""
        if not on_list:
            usual = await self._games.server_default(interaction.guild_id or 0)
            on_list = usual.label if usual else ""
            length = f" of {usual.length if usual else Game().words.length} letters"
        fields = [word_field(f"Your word{length}. Nobody else sees it.", word)]
        fields += long_text_fields("Its list", on_list, name=_LIST)
        await target.ask(interaction, "Set a word", *fields)

    @ids.set_word.handler
    async def set_word(
        self, interaction: Interaction, mode: int, hard: int, word_id: int, list_id: int
    ) -> None:
        word = await self._rounds.typed(caller(interaction), word_id)
        on_list = await self._rounds.typed(caller(interaction), list_id)
        await self._ask_for_word(interaction, ids.word_set(mode, hard), word, on_list)

    @ids.word_set.handler
    async def word_set(self, interaction: Interaction, mode: int, hard: int) -> None:
        will_answer_privately(interaction)  # A refusal goes once the word is set.
        who, word, on_list = caller(interaction), typed(interaction), long_text(interaction, _LIST)
        setup = Setup(list(MODES.values())[mode], hard=bool(hard), words=on_list or None)
        try:
            contest, _ = await self._contests.start(who, setup, word)
        except (RoundError, PasteError) as error:
            word_id = await self._rounds.keep_typed(who, word)
            list_id = await self._rounds.keep_typed(who, on_list) if on_list else 0
            screen = refusal(error, ids.set_word(mode, hard, word_id, list_id))
            if await self._games.server_default(who.guild_id):
                screen = replace(
                    screen, small_print="For Wordle's words, put `classic` as its list."
                )
            await show(interaction, screen)
            return
        is_waiting = await self._announcements.post_standings(interaction, contest)
        await messages.finish(interaction, is_waiting, escape(contest.game.list_note))

    @ids.bring_back.handler
    async def bring_back(self, interaction: Interaction, contest_id: int) -> None:
        will_edit(interaction)
        contest = await self._contests.get_for(caller(interaction), contest_id)
        is_waiting = await self._announcements.post_standings(interaction, contest)
        await messages.finish(interaction, is_waiting, "")

    @ids.rematch.handler
    async def rematch(self, interaction: Interaction, contest_id: int) -> None:
        last = await self._contests.get_for(caller(interaction), contest_id)
        await self.start(interaction, same_again(last))

    @ids.join.handler
    async def join(self, interaction: Interaction, contest_id: int) -> None:
        will_send(interaction)
        contest, entry = await self._contests.join(caller(interaction), contest_id)
        try:
            if entry:
                await self._live.show(interaction, self._rounds.aged(entry))
            elif contest.is_open:
                await _send_words(interaction, contest, "You set this word, so you cannot try it.")
            else:
                await _send_words(interaction, contest)
        finally:
            await self._announcements.update_standings(contest_id)

    @ids.words.handler
    async def words(self, interaction: Interaction, contest_id: int) -> None:
        will_send(interaction)
        contest = await self._contests.get_for(caller(interaction), contest_id)
        await _send_words(interaction, contest)

    @ids.end.handler
    async def end(self, interaction: Interaction, contest_id: int) -> None:
        will_send(interaction)
        contest = await self._contests.get_for(caller(interaction), contest_id)
        contest.check_end(interaction.user.id, is_moderator(interaction))
        text = "**End it now?** Everyone will see the word."
        if (own := contest.entry_of(interaction.user.id)) and own.is_open:
            text += " It counts as a loss for you." if own.ranked and own.turns else ""
        if others := [entry for entry in contest.playing if entry is not own]:
            text += f" {len(others)} still playing."
        await send(interaction, boards.question(text, ids.end_confirmed(contest_id), "Yes, end it"))

    @ids.end_confirmed.handler
    async def end_confirmed(self, interaction: Interaction, contest_id: int) -> None:
        will_edit(interaction)
        await self._contests.end(caller(interaction), contest_id, is_moderator(interaction))
        await self._announcements.update_standings(contest_id)
        await messages.dismiss(interaction)

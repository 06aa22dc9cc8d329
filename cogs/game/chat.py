"""Guesses that come as messages: a reply to a shared board, a mention of the bot, or a DM.

No list can tell a remark such as "solid" from a guess. So Winnow asks about your first one-word
reply in a round, and plays your later ones once you have said yes.
"""

import contextlib
import re

import discord

from bot.app import Winnow
from bot.app.error_handler import explain
from bot.app.replies import DISCORD_ERRORS
from bot.core.player import Caller, Player
from bot.core.text import escape
from bot.errors import NAMED, RoundError
from bot.pastes.spoken import Spoken, lone_word
from bot.rounds.round import Round, read_word
from bot.rounds.service import ROUND_END, Rounds
from bot.rounds.text import REPLY_RULE, is_it_a_guess
from cogs.game import ids, messages, routing
from cogs.game.boards import LiveBoards
from cogs.game.routing import GuessRouter
from cogs.shared.interactions import Interaction, caller, will_edit
from cogs.shared.posting import Channel, own_permissions
from cogs.shared.screens import Screen

_ANSWER_SECONDS = 90  # The bot's answers to chat are public, so they do not stay.
_GUESS_BUTTON = re.compile(r"winnow:round-guess:(\d+)")  # winnow:round-guess:7
_COMMANDS = ("help", "play", "stats", "submit", "assist", "hint", "review", "settings")
_HIDDEN = (
    "Discord hid that message from me. "
    "If it was a guess, reply to the board with the @ ping on, or press Guess."
)
_NOT_SHOWN = "Your guess counted, but I could not show the board. /play brings it back."
_NO_ROUND = "No shared round is open here. Start one with /play. A private round takes /guess."


def _own_ids(bot: Winnow, guild: discord.Guild | None) -> set[int]:
    """Typing @Winnow offers both the bot and the role that Discord made for it."""
    assert bot.user
    roles = guild.me.roles if guild and guild.me else []
    return {bot.user.id, *(role.id for role in roles if role.managed)}


def _mentions_bot(bot: Winnow, message: discord.Message) -> bool:
    """In its text: the ping of a reply does not count."""
    # Where Discord hides the text, it still lists the roles that were pinged.
    pinged_roles = [role.id for role in message.role_mentions]
    mentioned = {*message.raw_mentions, *message.raw_role_mentions, *pinged_roles}
    return bool(mentioned and mentioned & _own_ids(bot, message.guild))


def _caller(message: discord.Message) -> Caller:
    player = Player(message.author.id, message.author.display_name)
    return Caller(player, message.guild.id if message.guild else 0, message.channel.id)


def _has_length(round_: Round, spoken: Spoken) -> bool:
    return len(read_word(round_.game, spoken.word)) == round_.game.words.length


async def _answer(message: discord.Message, answer: str | Screen) -> int | None:
    """Returns the answer's id, if it could be sent."""
    screen = Screen(text=answer) if isinstance(answer, str) else answer
    arguments = screen.arguments(editing=False)
    with contextlib.suppress(*DISCORD_ERRORS):
        try:
            sent = await message.reply(**arguments, delete_after=_ANSWER_SECONDS)
        except discord.HTTPException:  # A reply needs Read Message History.
            sent = await message.channel.send(**arguments, delete_after=_ANSWER_SECONDS)
        return int(sent.id)
    return None


class ChatGuesses:
    def __init__(self, bot: Winnow, rounds: Rounds, live: LiveBoards, router: GuessRouter) -> None:
        self._bot = bot
        self._rounds = rounds
        self._live = live
        self._router = router

    def _replied_round(self, message: discord.Message) -> int | None:
        """The id of the round whose board `message` replies to."""
        if message.type is not discord.MessageType.reply or not message.reference:
            return None
        board = message.reference.resolved
        if isinstance(board, discord.Message) and board.author == self._bot.user:
            for button in (
                child for row in board.components for child in getattr(row, "children", ())
            ):
                if found := _GUESS_BUTTON.fullmatch(getattr(button, "custom_id", None) or ""):
                    return int(found[1])
        return self._live.old.round_of.get(message.reference.message_id or 0)

    async def hear(self, message: discord.Message) -> None:
        if message.author.bot or not self._bot.user:
            return
        replied = self._replied_round(message)
        if message.guild and not (replied or _mentions_bot(self._bot, message)):
            return
        spoken = lone_word(message.content, _own_ids(self._bot, message.guild))
        async with self._bot.request_context(message.author.id) as request:
            try:
                if spoken and message.guild:
                    await self._hear_in_server(message, spoken, replied)
                elif spoken:
                    await self._hear_directly(message, spoken)
                elif message.guild:
                    await self._explain_if_hidden(message)
            except (*NAMED, *DISCORD_ERRORS) as error:
                await _answer(message, f"⚠️ {escape(explain(error, request.saved))}")

    async def _explain_if_hidden(self, message: discord.Message) -> None:
        is_empty = not (message.content or message.stickers or message.attachments)
        if not is_empty or self._bot.settings.message_content_intent:
            return
        is_playing = await self._rounds.shared_in(message.channel.id)
        if is_playing and self._live.old.tell_once(message.author.id):
            await _answer(message, _HIDDEN)

    async def _hear_directly(self, message: discord.Message, spoken: Spoken) -> None:
        """A private board can only be the answer to a press, so this always asks."""
        self._bot.admit()
        choices = await self._rounds.choices(_caller(message))
        fitting = [round_ for round_ in choices.rounds if _has_length(round_, spoken)]
        if not fitting:
            return
        typed_id = await self._rounds.keep_typed(_caller(message), spoken.word)
        if len(fitting) == 1:
            yes = ids.guess_confirmed(fitting[0].id, typed_id).button("Play it")
            question = Screen(text=is_it_a_guess(spoken.word), buttons=[yes])
        else:
            question = routing.which_round(choices._replace(rounds=fitting), spoken.word, typed_id)
        await message.channel.send(**question.arguments(editing=False))

    async def _hear_in_server(
        self, message: discord.Message, spoken: Spoken, replied: int | None
    ) -> None:
        self._bot.admit()
        user_id = message.author.id
        if spoken.mentions_bot and spoken.word.lower() in _COMMANDS:
            await _answer(message, f"Type /{spoken.word.lower()} for that.")
            return
        is_reply = message.type is discord.MessageType.reply
        round_ = await self._rounds.shared_in(message.channel.id)
        if round_ is None or replied not in (None, round_.id):
            if not is_reply and not spoken.is_tentative:
                raise RoundError(_NO_ROUND)
            return
        is_first_reply = is_reply and not await self._rounds.plays_replies(round_, user_id)
        if (
            is_first_reply
            or spoken.is_tentative
            or await self._may_be_late(message, round_, spoken)
        ):
            await self._ask_if_playable(message, round_, spoken, is_first_reply)
        elif not is_reply or _has_length(round_, spoken):  # "lol" is no misspelt guess.
            await self._play(message, round_, spoken.word)

    async def _may_be_late(self, message: discord.Message, round_: Round, spoken: Spoken) -> bool:
        """Whether a word that could be played may have been meant for the shared round before."""
        if round_.fault(read_word(round_.game, spoken.word)):
            return False
        last = (await self._rounds.choices(_caller(message))).last_move
        was_here = last and not last.mode.private and last.channel_id == round_.channel_id
        return bool(last and was_here and last.id != round_.id)

    async def _ask_if_playable(
        self, message: discord.Message, round_: Round, spoken: Spoken, is_first_reply: bool
    ) -> None:
        who = _caller(message)
        try:  # This move is not stored.
            word = round_.guess(who.player, spoken.word, discord.utils.utcnow()).turns[-1].word
        except RoundError:
            return
        typed_id = await self._rounds.keep_typed(who, word)
        yes = ids.replies_confirmed if is_first_reply else ids.guess_confirmed
        question = Screen(
            text=is_it_a_guess(word, is_spoiler=spoken.is_spoiler),
            buttons=[
                yes(round_.id, typed_id).button("Play it"),
                ids.only_chat(who.id).button("No"),
            ],
            small_print=REPLY_RULE if is_first_reply else "",
        )
        await _answer(message, question)

    @ids.replies_confirmed.handler
    async def replies_confirmed(
        self, interaction: Interaction, round_id: int, typed_id: int
    ) -> None:
        will_edit(interaction)
        await self._rounds.typed(caller(interaction), typed_id)  # It refuses anyone else.
        await self._rounds.play_replies(caller(interaction), round_id)
        await self._router.confirmed(interaction, round_id, typed_id)

    @ids.only_chat.handler
    async def only_chat(self, interaction: Interaction, user_id: int) -> None:
        if user_id != interaction.user.id:  # The question is public, so anyone can press this.
            raise RoundError("That question is for someone else.")
        will_edit(interaction)
        await messages.delete_pressed(interaction)

    async def _play(self, message: discord.Message, round_: Round, word: str) -> None:
        try:
            round_ = await self._rounds.guess(_caller(message), round_.id, word)
        except RoundError as error:
            # The next try may be a reply to the refusal.
            if refusal_id := await _answer(message, f"⚠️ {escape(str(error))}"):
                self._live.old.round_of[refusal_id] = round_.id
            return
        channel = message.channel
        attach = not isinstance(channel, Channel) or own_permissions(channel).attach_files
        try:
            try:
                await self._live.post(round_, message.author.id, attach)
            except discord.Forbidden:  # A bot that may not post may still edit its own message.
                await self._live.redraw(round_, attach)
            if not round_.is_open:
                await self._rounds.settle(ROUND_END, round_.id)
        except (*NAMED, *DISCORD_ERRORS):
            await _answer(message, _NOT_SHOWN)

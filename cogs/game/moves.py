"""A round's moves, from commands and from buttons."""

from typing import TYPE_CHECKING, cast

from bot.app import DISCORD_FAULTS
from bot.errors import RoundError
from bot.render.advice import hint_text
from bot.render.round import daily_share, title
from bot.rounds.round import Mode, Round
from bot.services.game import check_start, options_of
from cogs.game.live import LiveBoards
from cogs.shared.actions import Control, Style, action, typed
from cogs.shared.interactions import Interaction, Screen, caller, send, think
from cogs.shared.reviews import review_rows

if TYPE_CHECKING:
    from cogs.game.commands import Game


def _boards(interaction: Interaction) -> LiveBoards:
    return cast("Game", interaction.client.get_cog("Game")).boards


def controls(round_: Round) -> list[Control]:
    if round_.is_open:
        return [
            guess(round_.id).button("Guess", Style.primary),
            hint(round_.id).button("Hint"),
            give_up(round_.id).button("Give up"),
        ]
    buttons = [again(round_.id).button("Play again", Style.primary)]
    return [*buttons, review(round_.id).button("Review")] if round_.turns else buttons


async def start(interaction: Interaction, mode: Mode, rules: str, hard: bool | None) -> None:
    who = caller(interaction)
    check_start(who, mode, rules, hard)
    await think(interaction, private=mode is not Mode.TOGETHER)
    round_, is_new = await interaction.client.services.game.start(who, mode, rules, hard)
    note = "This round was already open. Finish it or give up to start another."
    if not round_.is_open:
        note = "You have played today's. There is a new secret at midnight, server time."
    await _boards(interaction).show(interaction, round_, "" if is_new else note)


async def play_word(interaction: Interaction, round_id: int, word: str, note: str = "") -> None:
    try:
        round_ = await interaction.client.services.game.guess(caller(interaction), round_id, word)
    except RoundError as error:
        raise RoundError(f"{error} {note}".strip()) from error
    await _show_move(interaction, round_, note)


async def _show_move(interaction: Interaction, round_: Round, note: str = "") -> None:
    await _boards(interaction).show(interaction, round_, note)
    if round_.mode is Mode.DAILY and not round_.is_open and round_.turns:
        contrast = await interaction.client.services.game.high_contrast(round_, interaction.user.id)
        text = daily_share(round_, interaction.user.display_name, contrast)
        try:
            await send(
                interaction, Screen(text, [[daily().button("Play the daily")]]), private=False
            )
        except DISCORD_FAULTS:
            await send(
                interaction, Screen(f"I could not post your grid. Here it is to copy:\n{text}")
            )


async def _if_open(interaction: Interaction, round_id: int) -> Round | None:
    """The round, or None after showing how it ended to someone who pressed an old board."""
    round_ = await interaction.client.services.game.get(round_id)
    round_.check_access(interaction.user.id)
    if round_.is_open:
        return round_
    await _boards(interaction).show(interaction, round_)
    return None


@action("round-guess")
async def guess(interaction: Interaction, round_id: int) -> None:
    if round_ := await _if_open(interaction, round_id):
        await guessed(round_id).ask(interaction, title(round_), "Your guess", max_length=30)


@action("round-guessed")
async def guessed(interaction: Interaction, round_id: int) -> None:
    await play_word(interaction, round_id, typed(interaction))


@action("round-hint")
async def hint(interaction: Interaction, round_id: int) -> None:
    if round_ := await _if_open(interaction, round_id):
        await interaction.response.defer()
        advice = await interaction.client.services.game.hint(caller(interaction), round_id)
        await send(interaction, Screen(hint_text(advice)))
        if not round_.assisted:
            await _boards(interaction).show(interaction, round_)


@action("round-give-up")
async def give_up(interaction: Interaction, round_id: int) -> None:
    if await _if_open(interaction, round_id):
        allowed = interaction.permissions
        is_moderator = allowed.manage_messages or allowed.manage_guild or allowed.moderate_members
        game = interaction.client.services.game
        await _show_move(
            interaction, await game.give_up(caller(interaction), round_id, is_moderator)
        )


@action("round-again")
async def again(interaction: Interaction, round_id: int) -> None:
    """After a daily round, which cannot be repeated, it is a solo one."""
    last = await interaction.client.services.game.get(round_id)
    await start(interaction, Mode.SOLO if last.private else last.mode, last.rules_name, last.hard)


@action("round-daily")
async def daily(interaction: Interaction) -> None:
    await start(interaction, Mode.DAILY, "wordle", None)


@action("round-review")
async def review(interaction: Interaction, round_id: int) -> None:
    round_ = await interaction.client.services.game.get(round_id)
    round_.check_access(interaction.user.id)
    if round_.is_open:
        raise RoundError("A round can be reviewed once it is over.")
    await review_rows(interaction, options_of(round_), round_.rows, round_.secret)

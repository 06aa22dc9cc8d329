"""What a puzzle's buttons do: play on, change its rows, or answer a question about them."""

from dataclasses import replace

from bot.assist.inputs import (
    AssumeWord,
    ChangeRow,
    Disclaim,
    GotIt,
    Hint,
    Input,
    Look,
    NextWord,
    NotAGuessError,
    RemoveRow,
    Submit,
    Tap,
    TurnTo,
)
from bot.assist.pasting import Paste, Rewrite
from bot.assist.puzzle import HIDDEN, Puzzle
from bot.assist.review import Played
from bot.assist.service import Puzzles
from bot.core.game import WITH_BOARDS
from bot.core.text import tiles
from bot.errors import PasteError
from cogs.assist import ids, screens
from cogs.assist.showing import Presenter
from cogs.shared.actions import picked
from cogs.shared.forms import picture_field, text_field, typed, uploaded, word_field
from cogs.shared.interactions import Interaction, Item, send, show, will_edit
from cogs.shared.reviews import ReviewActions
from cogs.shared.screens import refusal
from cogs.shared.uploads import downloaded


def words_field(puzzle: Puzzle) -> Item:
    """Filled with the words so far, unless a row above them has none, or none that was shown."""
    words = ["" if row.never_shown else row.word for row in puzzle.rows]
    known = " ".join(words).rstrip()
    label = f"The {len(words)} words you played, in order" if words[1:] else "The word you played"
    if "" in words[: len(known.split())]:
        known = ""
    return text_field(label, f"{known} " if known and "" in words else known)


class BoardActions:
    def __init__(
        self, puzzles: Puzzles, review_actions: ReviewActions, presenter: Presenter
    ) -> None:
        self._puzzles = puzzles
        self._review_actions = review_actions
        self._presenter = presenter

    async def stored(self, interaction: Interaction, puzzle_id: int) -> Puzzle:
        return (await self._puzzles.get(interaction.user.id, puzzle_id)).puzzle

    async def _press(self, interaction: Interaction, puzzle_id: int, given: Input) -> None:
        answer = self._puzzles.press(interaction.user.id, puzzle_id, given)
        await self._presenter.present_later(interaction, answer, in_place=False)

    @ids.tap.handler
    async def tap(self, interaction: Interaction, puzzle_id: int, place: int, board: int) -> None:
        await self._press(interaction, puzzle_id, Tap(place, board))

    @ids.turn_to.handler
    async def turn_to(self, interaction: Interaction, puzzle_id: int, board: int) -> None:
        await self._press(interaction, puzzle_id, TurnTo(board))

    @ids.submit.handler
    async def submit(self, interaction: Interaction, puzzle_id: int) -> None:
        await self._press(interaction, puzzle_id, Submit())

    @ids.got_it.handler
    async def got_it(self, interaction: Interaction, puzzle_id: int) -> None:
        await self._press(interaction, puzzle_id, GotIt())

    @ids.pick_reply.handler
    async def pick_reply(self, interaction: Interaction, puzzle_id: int, menu: int) -> None:
        await self._press(interaction, puzzle_id, Submit(picked(interaction)[0]))

    @ids.hint.handler
    async def hint(self, interaction: Interaction, puzzle_id: int, number: int) -> None:
        """The id says which hint, so a double tap does not give away the next one too."""
        await self._press(interaction, puzzle_id, Hint(number))

    @ids.disclaim.handler
    async def disclaim(self, interaction: Interaction, puzzle_id: int, not_todays: int) -> None:
        await self._press(interaction, puzzle_id, Disclaim(bool(not_todays)))

    @ids.other_word.handler
    async def other_word(self, interaction: Interaction, puzzle_id: int) -> None:
        form = ids.word_given(puzzle_id)
        await form.ask(interaction, "Your word", word_field("The word you played"))

    @ids.word_given.handler
    async def word_given(self, interaction: Interaction, puzzle_id: int) -> None:
        await self._next_word(interaction, puzzle_id, rate=False)

    async def _next_word(self, interaction: Interaction, puzzle_id: int, *, rate: bool) -> None:
        try:
            await self._press(interaction, puzzle_id, NextWord(typed(interaction), rate))
        except NotAGuessError as error:
            again = (ids.try_word if rate else ids.other_word)(puzzle_id)
            await send(interaction, refusal(error, again))

    @ids.try_word.handler
    async def try_word(self, interaction: Interaction, puzzle_id: int) -> None:
        form = ids.word_tried(puzzle_id)
        await form.ask(interaction, "Try a word", word_field("The word you have in mind"))

    @ids.word_tried.handler
    async def word_tried(self, interaction: Interaction, puzzle_id: int) -> None:
        await self._next_word(interaction, puzzle_id, rate=True)

    @ids.paste.handler
    async def paste(self, interaction: Interaction, puzzle_id: int) -> None:
        game = (await self.stored(interaction, puzzle_id)).game
        rules = game.rules
        if rules.has_tiles:
            example = f"crane {tiles(rules.example)}"
            if game.boards > 1:
                example = "crane -y-g- gg--y" if game.boards == 2 else "crane -y-g- gg--y …"
            text = text_field("Or your rows as text", example=example, lines=True, required=False)
            fields = [picture_field("A screenshot of your game"), text]
        else:
            fields = [text_field("Your rows", example=f"crane {rules.example}", lines=True)]
        await ids.pasted(puzzle_id).ask(interaction, "Paste", *fields)

    @ids.pasted.handler
    async def pasted(self, interaction: Interaction, puzzle_id: int) -> None:
        will_edit(interaction)
        async with downloaded(uploaded(interaction)) as files:
            if files.picture is None and not typed(interaction).strip():
                raise PasteError("That form was empty. Add a screenshot, or type your rows.")
            given = Paste(typed(interaction), picture=files.picture)
            answer = await self._puzzles.paste(interaction.user.id, puzzle_id, given)
        await self._presenter.present(
            interaction, answer, in_place=(await self.stored(interaction, puzzle_id)).draft
        )

    @ids.undo.handler
    async def undo(self, interaction: Interaction, puzzle_id: int) -> None:
        await self._presenter.present_later(
            interaction, self._puzzles.undo(interaction.user.id, puzzle_id)
        )

    @ids.new.handler
    async def new(self, interaction: Interaction, puzzle_id: int) -> None:
        await self._presenter.present_later(
            interaction, self._puzzles.restart(interaction.user.id, puzzle_id)
        )

    @ids.plain.handler
    async def plain(self, interaction: Interaction, puzzle_id: int, from_row: int) -> None:
        answer = self._puzzles.back_to_wordle(interaction.user.id, puzzle_id, from_row)
        await self._presenter.present_later(interaction, answer)

    @ids.afresh.handler
    async def afresh(self, interaction: Interaction, puzzle_id: int, number: int) -> None:
        answer = self._puzzles.restart(interaction.user.id, puzzle_id, only_row=number)
        await self._presenter.present_later(interaction, answer)

    @ids.join.handler
    async def join(self, interaction: Interaction, puzzle_id: int) -> None:
        await self._presenter.present_later(
            interaction, self._puzzles.join(interaction.user.id, puzzle_id)
        )

    @ids.review.handler
    async def review(self, interaction: Interaction, puzzle_id: int) -> None:
        puzzle = await self.stored(interaction, puzzle_id)
        if any(row.assumed for row in puzzle.rows):  # Skill means nothing for words never played.
            await ids.review_words(puzzle_id).ask(
                interaction, "Check your words", words_field(puzzle)
            )
        else:
            await self._review_actions.review_anew(
                interaction, puzzle.game, Played.of(puzzle.game, puzzle.played)
            )

    @ids.review_words.handler
    async def review_words(self, interaction: Interaction, puzzle_id: int) -> None:
        puzzle = await self.stored(interaction, puzzle_id)
        grid = Played.of(puzzle.game, [("", row.replies) for row in puzzle.rows])
        await self._review_actions.review_anew(
            interaction, puzzle.game, replace(grid, guesses=typed(interaction))
        )

    # Changing a puzzle's rows, and answering questions about them.

    async def _edit(self, interaction: Interaction, puzzle_id: int, given: Input) -> None:
        await self._presenter.present_later(
            interaction, self._puzzles.edit(interaction.user.id, puzzle_id, given)
        )

    @ids.cancel.handler
    async def cancel(self, interaction: Interaction, puzzle_id: int) -> None:
        await self._presenter.present_later(
            interaction, self._puzzles.cancel(interaction.user.id, puzzle_id)
        )

    @ids.ask_again.handler
    async def ask_again(self, interaction: Interaction, draft_id: int) -> None:
        await self._edit(interaction, draft_id, Look())

    @ids.choose_game.handler
    async def choose_game(self, interaction: Interaction, draft_id: int, boards: int) -> None:
        answer = self._puzzles.choose(interaction.user.id, draft_id, WITH_BOARDS[boards])
        await self._presenter.present_later(interaction, answer)

    @ids.assume_word.handler
    async def assume_word(self, interaction: Interaction, draft_id: int, number: int) -> None:
        await self._edit(interaction, draft_id, AssumeWord(number))

    @ids.rows.handler
    async def rows(self, interaction: Interaction, puzzle_id: int) -> None:
        await self.row(interaction, puzzle_id, 0, 0, 0)

    @ids.row.handler
    async def row(
        self, interaction: Interaction, puzzle_id: int, number: int, tiles: int, board: int
    ) -> None:
        """With no `number`, ask which row; with no `board`, which board, if there are several."""
        will_edit(interaction)
        saved = await self._puzzles.get(interaction.user.id, puzzle_id)
        contrast = await self._presenter.high_contrast(interaction)
        several = saved.puzzle.game.boards > 1
        if not number and len(saved.puzzle.rows) > 1:
            screen = screens.row_picker(saved, contrast)
        elif several and not board:
            screen = screens.board_picker(saved, number or 1, contrast)
        else:
            index = board - 1 if several else None
            screen = screens.row_editor(saved, number or 1, index, ids.to_colours(tiles), contrast)
        await show(interaction, screen)

    @ids.save_row.handler
    async def save_row(
        self, interaction: Interaction, puzzle_id: int, number: int, tiles: int, board: int
    ) -> None:
        await self._edit(
            interaction, puzzle_id, ChangeRow(number, ids.to_colours(tiles), board=board)
        )

    @ids.row_reply.handler
    async def row_reply(
        self, interaction: Interaction, puzzle_id: int, number: int, menu: int
    ) -> None:
        await self._edit(interaction, puzzle_id, ChangeRow(number, picked(interaction)[0]))

    @ids.row_word.handler
    async def row_word(
        self, interaction: Interaction, puzzle_id: int, number: int, tiles: int, board: int
    ) -> None:
        word = (await self.stored(interaction, puzzle_id)).rows[number - 1].word
        field = word_field("The word you played", "" if HIDDEN in word else word)
        form = ids.row_word_given(puzzle_id, number, tiles, board)
        await form.ask(interaction, f"Row {number}", field)

    @ids.row_word_given.handler
    async def row_word_given(
        self, interaction: Interaction, puzzle_id: int, number: int, tiles: int, board: int
    ) -> None:
        await self._edit(
            interaction,
            puzzle_id,
            ChangeRow(number, ids.to_colours(tiles), typed(interaction), board),
        )

    @ids.remove_row.handler
    async def remove_row(self, interaction: Interaction, puzzle_id: int, number: int) -> None:
        await self._edit(interaction, puzzle_id, RemoveRow(number))

    @ids.words.handler
    async def words(self, interaction: Interaction, puzzle_id: int) -> None:
        field = words_field(await self.stored(interaction, puzzle_id))
        await ids.text_edited(puzzle_id).ask(interaction, "Your words", field)

    @ids.colour_word.handler
    async def colour_word(self, interaction: Interaction, draft_id: int) -> None:
        """A word that came with no colours becomes the next word, whose colours can be tapped."""
        unread = (await self.stored(interaction, draft_id)).unread
        given = NextWord(" ".join(unread or ()))
        await self._presenter.present_later(
            interaction, self._puzzles.next_word(interaction.user.id, draft_id, given)
        )

    @ids.edit_text.handler
    async def edit_text(self, interaction: Interaction, puzzle_id: int) -> None:
        puzzle = await self.stored(interaction, puzzle_id)
        text = "\n".join(puzzle.unread or ()).strip() or Played.of(puzzle.game, puzzle.played).text
        label = f"Each word, then its {'colours' if puzzle.game.rules.has_tiles else 'result'}"
        field = text_field(label, text, lines=True)
        await ids.text_edited(puzzle_id).ask(interaction, "Your rows", field)

    @ids.text_edited.handler
    async def text_edited(self, interaction: Interaction, puzzle_id: int) -> None:
        await self._edit(interaction, puzzle_id, Rewrite(typed(interaction)))

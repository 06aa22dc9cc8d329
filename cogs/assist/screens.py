"""What the player sees of a puzzle: its board, a question about it, or a row to change."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from bot.assist import text as render
from bot.assist.hints import HINTS
from bot.assist.inputs import How, turned
from bot.assist.merge import Merge
from bot.assist.puzzle import HIDDEN, Entry, Saved
from bot.assist.step import Advised, Need, Question
from bot.assist.text import editing_text, question_text
from bot.core.text import describe, reply_text, tiles
from bot.scores.helped import is_disclaimed, may_be_real
from bot.solver import Rules, tables
from cogs.assist import ids
from cogs.shared.actions import MENU_LIMIT, Button, Target
from cogs.shared.interactions import Item
from cogs.shared.screens import Screen

_LETTERS_IN_A_ROW = 27  # Of the labels of three buttons. With more, a phone wraps the row.

_T = TypeVar("_T")
Lines = Sequence[Sequence[Item]]


# What the player sees of a puzzle: the guess, the rows, and the controls for the next step.


def board(
    advised: Advised, saved: Saved, contrast: bool, notes: Sequence[str], small_print: str
) -> Screen:
    puzzle, actions = saved.puzzle, _actions(advised, saved)
    in_view = 3 if sum(len(it.label or "") for it in actions[:3]) <= _LETTERS_IN_A_ROW else 2
    if puzzle.words_never_shown and advised.how.merge is Merge.REPLACED:
        in_view = 3  # The way back must take one press, even if the row wraps.
    enters_word = not puzzle.over and (puzzle.next_word or puzzle.shows_guess)
    return Screen(
        text=render.board_text(advised, contrast, notes),
        panel=_panel(advised, saved, contrast) if enters_word else (),
        buttons=actions[:in_view],
        more=[*actions[in_view:], *_changes(advised, saved)],
        small_print=small_print,
    )


def _panel(advised: Advised, saved: Saved, contrast: bool) -> list[str | Sequence[Item]]:
    """The controls with which the next word's result is entered."""
    game, entry = saved.puzzle.game, advised.entry
    word = game.words.capitals(entry.word)
    panel: list[str | Sequence[Item]] = []
    if not game.rules.has_tiles:
        return [*reply_menus(game.rules, word, contrast, partial(ids.pick_reply, saved.id))]
    for board in entry.pages[entry.page]:
        if game.boards > 1:
            panel.append(render.caption(advised, board))
        panel += tile_buttons(word, entry.tiles[board] or "", contrast, partial(_tap, saved, board))
    return panel


def _tap(saved: Saved, board: int, place: int) -> Target:
    return ids.tap(saved.id, place, board)


def _actions(advised: Advised, saved: Saved) -> list[Button]:
    """What the player may well do next, likeliest first. The first few get a button."""
    puzzle, entry = saved.puzzle, advised.entry
    number = len(puzzle.hints) + 1
    hint = ids.hint(saved.id, number).button("Hint" if number <= len(HINTS) else "Reveal")
    own_word = ids.other_word(saved.id).button("I played…" if puzzle.hints_only else "Other word")
    if puzzle.over:
        actions = [ids.review(saved.id).button("Review"), ids.new(saved.id).button("New game")]
    elif puzzle.shows_guess:
        first, *rest = _entering(saved, entry)
        others = [paste(saved), own_word] if advised.how.from_picture else [own_word, paste(saved)]
        # An opener is seldom the answer, and is often not the one that the player began with.
        actions = [first, *rest, *others] if puzzle.rows else [first, *others, *rest]
    elif puzzle.next_word:
        actions = [*_entering(saved, entry), hint, own_word, paste(saved)]
    else:
        actions = [hint, own_word, paste(saved)] if puzzle.rows else [paste(saved), own_word, hint]
    if puzzle.words_never_shown and not puzzle.solved:
        actions.insert(0, ids.words(saved.id).button("I played other words"))
    if puzzle.rows or puzzle.taps or saved.previous_id:
        # Undo comes into view after whatever may have been a slip, or not what was meant.
        is_likely = puzzle.taps or advised.how.merge in (Merge.CORRECTED, Merge.REPLACED)
        actions.insert(2 if is_likely else len(actions), ids.undo(saved.id).button("Undo"))
    return actions


def _entering(saved: Saved, entry: Entry) -> list[Button]:
    """Each button that turns the page names its board, so that a double tap skips none."""
    buttons = []
    if entry.may_submit and saved.puzzle.game.rules.has_tiles:
        buttons.append(ids.submit(saved.id).button("Submit"))
    if len(saved.puzzle.unsolved) == 1:
        buttons.append(ids.got_it(saved.id).button("Got it"))
    if entry.page + 1 < len(entry.pages):
        buttons.append(ids.turn_to(saved.id, entry.pages[entry.page + 1][0]).button("Next"))
    if entry.page:
        buttons.append(ids.turn_to(saved.id, entry.pages[entry.page - 1][0]).button("Back"))
    return buttons


def _changes(advised: Advised, saved: Saved) -> list[Button]:
    """The rare actions, which are always under the menu."""
    puzzle, changes = saved.puzzle, []
    if puzzle.game.not_todays:
        changes.append(ids.disclaim(saved.id, 0).button("It is today's puzzle"))
    elif may_be_real(puzzle.game) and not is_disclaimed(puzzle.game):
        changes.append(ids.disclaim(saved.id, 1).button("Not today's puzzle"))
    if puzzle.hints_only and not puzzle.over:
        changes.append(ids.try_word(saved.id).button("Try a word"))
    if puzzle.lost:
        changes.append(ids.hint(saved.id, len(HINTS) + 1).button("Show another guess"))
    if any(row.assumed for row in puzzle.rows) and (puzzle.solved or not puzzle.words_never_shown):
        changes.append(ids.words(saved.id).button("I played other words"))
    if puzzle.rows:
        changes.append(ids.rows(saved.id).button("Edit"))
    if puzzle.rows and not puzzle.over:
        changes.append(ids.new(saved.id).button("New game"))
    return [*changes, *ways_out(saved, advised.how)]


# A question about a puzzle, with the buttons that answer it.


def question(asked: Question, saved: Saved, contrast: bool) -> Screen:
    game, more = saved.puzzle.game, ways_out(saved, asked.how)
    if asked.need in (Need.ROW, Need.ROW_WORD):
        more.insert(0, ids.remove_row(saved.id, asked.number).button("Remove row"))
    buttons = _answers(asked, saved)
    if asked.need is Need.REPAIR and more:  # A row that fits nothing may well begin a new game.
        buttons.insert(1, more.pop(0))
    return Screen(
        text=question_text(asked, contrast),
        panel=_question_panel(asked, saved, contrast),
        buttons=buttons,
        more=more,
        small_print=describe(game) if game.is_unusual and asked.need is not Need.GAME else "",
    )


def _question_panel(asked: Question, saved: Saved, contrast: bool) -> Lines:
    """The tiles of the row in question, or the corrections of one tile that would fit."""
    game = saved.puzzle.game
    if asked.need is Need.ROW and (game.boards == 1 or asked.board is not None):
        return row_tiles(saved, asked.number, asked.board or 0, "", contrast)
    corrections = [
        ids.save_row(saved.id, number, ids.to_number(reply), asked.board or 0).button(
            f"Row {number}: {tiles(reply, contrast)}"
        )
        for number, _, reply in (asked.corrections if game.rules.has_tiles else ())
    ]
    return [*parts(corrections, 2)]


def _answers(asked: Question, saved: Saved) -> list[Button]:
    edit_text = ids.edit_text(saved.id).button("Edit")
    edit_rows = ids.rows(saved.id).button("Edit")
    match asked.need:
        case Need.ROW:
            return _about_row(asked, saved)
        case Need.ROW_WORD:
            enter = ids.row_word(saved.id, asked.number, 0, 0).button("Enter the word")
            return [enter, cancel(saved)]
        case Need.WORDS:
            return [ids.words(saved.id).button("Enter words"), edit_rows, cancel(saved)]
        case Need.WINNING_WORDS:
            return [
                ids.review(saved.id).button("Review"),
                ids.words(saved.id).button("Enter words"),
            ]
        case Need.REPAIR:
            return [edit_rows, cancel(saved)]
        case Need.BOARDS:
            tap = ids.row(saved.id, asked.number, 0, (asked.board or 0) + 1).button("Tap them in")
            return [paste(saved), tap, cancel(saved)]
        case Need.GAME:
            games = [ids.choose_game(saved.id, it.boards).button(it.name) for it in asked.variants]
            return [*games, edit_text if saved.puzzle.unread else cancel(saved)]
        case Need.INPUT:
            unread = saved.puzzle.unread
            if unread and unread.is_one_word and saved.puzzle.game.rules.has_tiles:
                return [ids.colour_word(saved.id).button("Tap its colours"), edit_text]
            if unread and not unread.text:  # Words, whose grid is yet to come.
                return [paste(saved), edit_text]
            return [edit_text] if unread else [paste(saved)]


def _about_row(asked: Question, saved: Saved) -> list[Button]:
    at, row = (saved.id, asked.number), saved.puzzle.rows[asked.number - 1]
    if saved.puzzle.game.boards > 1 and asked.board is None:
        yes, change = ids.save_row(*at, 0, 0).button("Yes"), ids.row(*at, 0, 0).button("Change it")
    else:
        yes, change = row_answers(saved, asked.number, asked.board or 0, "", "Yes")
    if row.assumed and not saved.puzzle.hints_only:  # Its word may be only a remark.
        return [yes, ids.assume_word(*at).button("No, your word"), change]
    return [yes, change, cancel(saved)]


# The screens on which a row is picked and changed.


def row_picker(saved: Saved, contrast: bool) -> Screen:
    upper = saved.puzzle.game.words.capitals
    rows = [
        ids.row(saved.id, number, 0, 0).button(f"{number}. {upper(row.word[:10])}".strip())
        for number, row in enumerate(saved.puzzle.rows, 1)
    ]
    return Screen(
        text=editing_text(saved.puzzle, contrast),
        panel=parts(rows, 3),
        buttons=[ids.edit_text(saved.id).button("Edit as text"), _back(saved)],
    )


def board_picker(saved: Saved, number: int, contrast: bool) -> Screen:
    """The row's replies, in pairs as in the game."""
    boards = [
        ids.row(saved.id, number, 0, board).button(f"{board}. {tiles(reply, contrast)}")
        for board, reply in enumerate(saved.puzzle.rows[number - 1].replies, 1)
        if reply
    ]
    return Screen(
        text=editing_text(saved.puzzle, contrast, number),
        panel=parts(boards, 2),
        buttons=[ids.row_word(saved.id, number, 0, 0).button("Change word"), _back(saved)],
        more=[ids.remove_row(saved.id, number).button("Remove row")],
    )


def row_editor(
    saved: Saved, number: int, board: int | None, colours: str, contrast: bool
) -> Screen:
    """`colours` are those tapped so far, or empty at first. Only Save stores them."""
    return Screen(
        text=editing_text(saved.puzzle, contrast, number, board),
        panel=row_tiles(saved, number, board or 0, colours, contrast),
        buttons=[*row_answers(saved, number, board or 0, colours, "Save"), _back(saved)],
        more=[ids.remove_row(saved.id, number).button("Remove row")],
    )


def row_tiles(saved: Saved, number: int, board: int, tapped: str, contrast: bool) -> Lines:
    """The controls that change a row's result."""
    game, word = saved.puzzle.game, saved.puzzle.rows[number - 1].word
    length, colours = saved.puzzle.length, _colours(saved, number, board, tapped)
    word = game.words.capitals(word) if len(word) == length else HIDDEN * length
    if not game.rules.has_tiles:
        return reply_menus(game.rules, word, contrast, partial(ids.row_reply, saved.id, number))
    return tile_buttons(
        word,
        colours,
        contrast,
        lambda place: ids.row(saved.id, number, ids.to_number(turned(colours, place)), board + 1),
    )


def row_answers(saved: Saved, number: int, board: int, tapped: str, save: str) -> list[Button]:
    """The button that accepts the row, which `save` labels, and the one that changes its word."""
    colours = _colours(saved, number, board, tapped)
    at = (saved.id, number, ids.to_number(colours), board)
    return [
        ids.save_row(*at).button(save, disabled=HIDDEN in colours),
        ids.row_word(*at).button("Change word"),
    ]


def _colours(saved: Saved, number: int, board: int, tapped: str) -> str:
    """Empty under rules whose result is a number."""
    if not saved.puzzle.game.rules.has_tiles:
        return ""
    return tapped or saved.puzzle.rows[number - 1].replies[board] or ""


def _back(saved: Saved) -> Button:
    """From an edit to where it began: the board, or the question about a draft."""
    return ids.ask_again(saved.id).button("Back") if saved.puzzle.draft else cancel(saved)


# Buttons and menus that several screens of a puzzle have.


def tile_buttons(word: str, colours: str, contrast: bool, target: Callable[[int], Target]) -> Lines:
    """A button for each letter, in capitals. With the tile in its label, five fit a phone."""
    buttons = [
        target(place).button(tiles(colour, contrast) + letter)
        for place, (letter, colour) in enumerate(zip(word, colours, strict=True))
    ]
    return parts(buttons, 5 if len(buttons) <= 5 else -(-len(buttons) // 2))


def reply_menus(rules: Rules, word: str, contrast: bool, target: Callable[[int], Target]) -> Lines:
    """Every reply of numbers. Long words have more of them than one menu holds."""
    replies = sorted(
        tables.codes(rules, len(word)).replies, key=lambda r: [*rules.counts(r).values()]
    )
    menus, lines = parts(replies, MENU_LIMIT), []
    for number, part in enumerate(menus):
        labels = {reply: reply_text(rules, reply, contrast) for reply in part}
        span = f"{labels[part[0]]} to {labels[part[-1]]}"
        prompt = f"The result of {word}" if len(menus) == 1 else span
        lines.append([target(number).menu(labels, prompt=prompt)])
    return lines


def paste(saved: Saved) -> Button:
    return ids.paste(saved.id).button("Paste")


def cancel(saved: Saved) -> Button:
    return ids.cancel(saved.id).button("Cancel")


def ways_out(saved: Saved, how: How) -> list[Button]:
    """To correct which game a paste was taken to be of, or to leave an unusual one."""
    puzzle, buttons = saved.puzzle, []
    if how.lone_row and len(puzzle.rows) > 1 and all(puzzle.rows[how.lone_row - 1].replies):
        buttons.append(ids.afresh(saved.id, how.lone_row).button("It is a new game"))
    if how.may_join and puzzle.rows and not (how.from_picture or puzzle.draft):
        buttons.append(ids.join(saved.id).button("Add to the last game"))
    if puzzle.game.is_unusual:
        from_row = how.lone_row or int(puzzle.draft and how.merge is not None)
        buttons.append(ids.plain(saved.id, from_row).button("Back to Wordle"))
    return buttons


def parts(items: Sequence[_T], size: int) -> list[list[_T]]:
    return [list(items[start : start + size]) for start in range(0, len(items), size)]

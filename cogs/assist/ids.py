"""The buttons, menus and forms of puzzles and lists. `board` and `lists` handle them."""

from cogs.shared.actions import Action

# What the numbers in their ids mean.
PuzzleId = int  # Of a stored puzzle or draft.
Number = int  # Of a row or a hint, from 1.
TileIndex = int  # Of a tile, from 0.
BoardIndex = int  # From 0.
BoardNumber = int  # From 1, where 0 is "none yet".
BoardCount = int  # How many a game has.
MenuIndex = int  # Which of several menus, as no two controls may share an id.
Tiles = int  # Colours, with a digit for each.

_DIGITS, _COLOURS = str.maketrans("BYG?", "1234"), str.maketrans("1234", "BYG?")

lists = Action[[]]("lists")
list_pick = Action[[]]("lists-pick")
list_page = Action[[int, int]]("list")
list_edit = Action[[int, int]]("list-edit")  # The number 0 makes a new list.
list_save = Action[[int, int]]("list-save")
list_edit_guesses = Action[[int, int]]("list-guesses")
list_save_guesses = Action[[int, int]]("list-guesses-save")
list_default = Action[[int, int]]("list-default")  # The server's list of that number; 1 or 0.
list_download = Action[[int, int]]("list-download")
list_delete = Action[[int, int]]("list-delete")
list_confirm_delete = Action[[int, int]]("list-delete-confirmed")


# A puzzle's board.


def to_number(colours: str) -> Tiles:
    return int(colours.translate(_DIGITS) or 0)


def to_colours(number: Tiles) -> str:
    """0 stands for no colours."""
    return str(number or "").translate(_COLOURS)


tap = Action[PuzzleId, TileIndex, BoardIndex]("assist-tile")
turn_to = Action[PuzzleId, BoardIndex]("assist-turn-to")
submit = Action[PuzzleId]("assist-submit")
got_it = Action[PuzzleId]("assist-got-it")
pick_reply = Action[PuzzleId, MenuIndex]("assist-result")
hint = Action[PuzzleId, Number]("assist-hint")
disclaim = Action[PuzzleId, int]("assist-not-today")  # 1, or 0 to take it back.
other_word = Action[PuzzleId]("assist-word")
word_given = Action[PuzzleId]("assist-word-given")
try_word = Action[PuzzleId]("assist-try")
word_tried = Action[PuzzleId]("assist-tried")
paste = Action[PuzzleId]("assist-paste")
pasted = Action[PuzzleId]("assist-pasted")
undo = Action[PuzzleId]("assist-undo")
new = Action[PuzzleId]("assist-new")
plain = Action[PuzzleId, int]("assist-plain")  # The first row to take along, or 0.
afresh = Action[PuzzleId, Number]("assist-from-row")
join = Action[PuzzleId]("assist-join")
review = Action[PuzzleId]("assist-review")
review_words = Action[PuzzleId]("assist-review-words")

cancel = Action[PuzzleId]("assist-cancel")
choose_game = Action[PuzzleId, BoardCount]("assist-boards")
ask_again = Action[PuzzleId]("assist-ask-again")
assume_word = Action[PuzzleId, Number]("assist-row-assume")
rows = Action[PuzzleId]("assist-rows")
row = Action[PuzzleId, Number, Tiles, BoardNumber]("assist-row")
save_row = Action[PuzzleId, Number, Tiles, BoardIndex]("assist-correct")
row_reply = Action[PuzzleId, Number, MenuIndex]("assist-row-reply")
row_word = Action[PuzzleId, Number, Tiles, BoardIndex]("assist-row-word")
row_word_given = Action[PuzzleId, Number, Tiles, BoardIndex]("assist-row-word-given")
remove_row = Action[PuzzleId, Number]("assist-row-remove")
words = Action[PuzzleId]("assist-words")
colour_word = Action[PuzzleId]("assist-colour-word")
edit_text = Action[PuzzleId]("assist-edit")
text_edited = Action[PuzzleId]("assist-edited")

"""The actions behind the buttons of rounds and contests. Their handlers are elsewhere."""

from cogs.shared.actions import Action
from cogs.shared.list_ids import play_list as play_list

TypedId = int  # Of what a player typed, which the database keeps. 0 is nothing.

# The first number of each is a round's id.
guess = Action[int]("round-guess")
guessed = Action[int]("round-guessed")
guess_again = Action[int, TypedId]("round-guess-again")
guess_confirmed = Action[int, TypedId]("round-play-word")
replies_confirmed = Action[int, TypedId]("round-play-reply")
hint = Action[int]("round-hint")
hint_confirmed = Action[int]("round-hint-confirmed")
give_up = Action[int]("round-give-up")
give_up_confirmed = Action[int]("round-give-up-confirmed")
as_text = Action[int, int]("round-text")  # The second number is the page.
again = Action[int]("round-again")
review = Action[int]("round-review")

daily = Action[[]]("round-daily")
retype = Action[TypedId]("round-retype")  # A refused word that named no round.
retyped = Action[[]]("round-retyped")
never_mind = Action[[]]("round-never-mind")
only_chat = Action[int]("round-only-chat")  # The number is who may press it.

# The first number of each is a contest's id.
join = Action[int]("contest-join")
join_with_guess = Action[int, TypedId]("contest-join-word")
bring_back = Action[int]("contest-bring-back")
words = Action[int]("contest-words")
end = Action[int]("contest-end")
end_confirmed = Action[int]("contest-end-confirmed")
rematch = Action[int]("contest-again")

# The numbers are the mode's place in MODES, and 1 for hard mode; then the word and the list.
set_word = Action[int, int, TypedId, TypedId]("contest-set")
word_set = Action[int, int]("contest-word-set")

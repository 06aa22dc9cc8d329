"""The buttons and forms that more than one cog shows. A comment names each one's numbers."""

from cogs.shared.actions import Action

# Handled in reviews.py.
review_confirm = Action[int]("review-confirm")  # review_id
review_boards = Action[int, int]("review-boards")  # review_id, boards
review_edit = Action[int]("review-edit")  # review_id
review_edited = Action[int]("review-edited")  # review_id
review_share = Action[int]("review-share")  # review_id
review_result = Action[int]("review-result")  # puzzle
review_result_words = Action[int, int, int]("review-result-words")  # puzzle, hard, list

# Handled in uploads.py.
list_checked = Action[int, int]("list-checked")  # asked, is_right

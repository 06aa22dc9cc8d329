"""The button that a list's page shows, and that the game's cog handles."""

from cogs.shared.actions import Action

play_list = Action[int]("round-on-list")  # The saved list's id.

"""Winnow, the Wordle bot for Discord."""

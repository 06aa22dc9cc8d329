"""Puzzles: games played elsewhere, which Winnow assists or reviews."""

"""What may happen on an assist board: a game played elsewhere, copied here for advice."""

"""Results: recording them, and the leaderboards and cards that are made from them."""

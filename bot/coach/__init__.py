"""Keep reviewed games, and find the habits in them that cost a player most."""

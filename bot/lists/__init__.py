"""Word lists that servers and members save, and the game that a command's options mean."""

"""Discord in, Discord out. `bot.app` loads the three cogs by name."""

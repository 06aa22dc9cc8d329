"""What every feature stands on: the database, timers, workers, settings, games and text."""

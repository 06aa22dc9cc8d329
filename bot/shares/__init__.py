"""Read the results that daily games copy for sharing, and the Wordle app's recaps."""

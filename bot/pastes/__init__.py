"""Text in; rows, scores or word lists out."""

"""The New York Times' past answers, by day: from its feed, or from a file."""

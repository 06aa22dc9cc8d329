"""What the cogs have in common."""

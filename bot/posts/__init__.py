"""What Winnow says unasked: a server's daily post, and a member's reminder."""

"""Boards, advice and figures as Discord markdown and as PNG. Nothing here sends anything."""

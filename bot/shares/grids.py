"""How the colours of a game are kept: a row for each guess, with its boards side by side.

A Dordle solved on the second and third guess is `BYBBB/BBBBB GGGGG/BYYBB -/GGGGG`. Where a share
tells only when each board was solved, the same game is `?/? GGGGG/? -/GGGGG`.
"""

from collections.abc import Iterable, Sequence

WON, SOLVED_EARLIER, UNKNOWN = "GGGGG", "-", "?"


def row_of(replies: str | Iterable[str | None]) -> str:
    """Of one reply, or of one for each board, with None for a board solved earlier."""
    if isinstance(replies, str):
        return replies
    return "/".join(reply or SOLVED_EARLIER for reply in replies)


def boards_of(rows: Iterable[str]) -> list[tuple[str, ...]]:
    return list(zip(*(row.split("/") for row in rows), strict=True))


def without_colours(board: Sequence[str]) -> tuple[str, ...]:
    """Only when it was solved is left."""
    return tuple(reply if reply in (WON, SOLVED_EARLIER) else UNKNOWN for reply in board)

"""Keep background work to a fifth of Discord's global rate limit.

Discord allows a bot 50 calls a second, besides its answers to interactions. Past that, discord.py
pauses all such calls, and so every shared board. Work that no player is waiting for, such as a
thousand reminders at one hour, must therefore leave most of the limit to the players.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import aiohttp
from aiolimiter import AsyncLimiter

GLOBAL_LIMIT = 50  # Calls a second.
BACKGROUND_LIMIT = GLOBAL_LIMIT // 5

_is_background = ContextVar("is_background", default=False)


@contextmanager
def in_background() -> Iterator[None]:
    """Calls to Discord wait their turn if made in this block, or in a task that it starts."""
    token = _is_background.set(True)
    try:
        yield
    finally:
        _is_background.reset(token)


def pacing_hook() -> aiohttp.TraceConfig:
    """For a client's `http_trace`, which aiohttp awaits before each request, retries included."""
    limiter = AsyncLimiter(1, 1 / BACKGROUND_LIMIT)  # Evenly spaced, with no bursts.

    async def wait_for_turn(*_: object) -> None:
        if _is_background.get():
            await limiter.acquire()

    hook = aiohttp.TraceConfig()
    hook.on_request_start.append(wait_for_turn)
    return hook

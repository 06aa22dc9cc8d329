"""Run the bot as a process."""

import asyncio
import contextlib
import gc
import logging
import signal
import sys

from bot.app.client import Winnow
from bot.app.compiling import filling_cache
from bot.app.connecting import CONNECTION_FAULTS, WHERE_THE_TOKEN_IS, explain, is_well_formed
from bot.core import database_file
from bot.errors import HostError

_log = logging.getLogger(__name__)


async def serve(bot: Winnow) -> None:
    """Run until SIGTERM or Ctrl+C. What the host can mend is raised as `HostError`."""
    token = bot.settings.discord_token.get_secret_value()
    if not token:
        raise HostError(
            f"DISCORD_TOKEN is not set. {WHERE_THE_TOKEN_IS}\n"
            "To try Winnow without one: winnow demo"
        )
    if not is_well_formed(token):
        raise HostError(f"DISCORD_TOKEN has spaces or other stray characters. {WHERE_THE_TOKEN_IS}")
    running = asyncio.current_task()
    assert running is not None
    with contextlib.suppress(NotImplementedError):  # Windows has only Ctrl+C.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, running.cancel)
    try:
        async with contextlib.AsyncExitStack() as stack:
            stack.enter_context(database_file.sole_use(bot.settings.database_path))
            _log.info("Starting.")
            compiling = await stack.enter_async_context(filling_cache())
            await stack.enter_async_context(bot)
            await bot.open(compiling)
            gc.freeze()  # Spares the garbage collector Numba's many objects, which stall it.
            # By default a thread may wait 5 ms for the interpreter. A commit waits twice, and
            # under load all other moves wait for it.
            sys.setswitchinterval(0.0005)
            await bot.start(token)
    except asyncio.CancelledError:
        _log.info("Stopped.")
    except CONNECTION_FAULTS as error:
        raise HostError(explain(error)) from None

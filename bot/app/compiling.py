"""Compile the solver in a child process, as the compiler never gives its memory back.

The child leaves the machine code in Numba's cache, from which the bot then loads it. The searches
take most of the time, so the bot goes online without them, and only advice waits.
"""

import asyncio
import contextlib
import logging
import os
import sys
from collections.abc import AsyncIterator

from numba.core import event

from bot.core.solvers import WARM_UP_STEPS, warm_up_fully

_CHILD = """
from bot.core.solvers import WARM_UP_STEPS
for step in WARM_UP_STEPS.values():
    step()
    print(flush=True)
"""

_log = logging.getLogger(__name__)


class _NotCachedError(Exception):
    """Its argument is the cache's folder, or None if there is nowhere to keep one."""


class _StopCompiling(event.Listener):  # type: ignore[misc]
    def on_start(self, compiling: event.Event) -> None:
        raise _NotCachedError(compiling.data["dispatcher"].stats.cache_path)

    def on_end(self, compiling: event.Event) -> None:
        pass


def _cache_needs_filling() -> bool:
    """Load the kernels, up to the first that would have to be compiled."""
    try:
        with event.install_listener("numba:compile", _StopCompiling()):
            warm_up_fully()
    except _NotCachedError as error:
        return error.args[0] is not None
    return False


async def _follow(child: asyncio.subprocess.Process, first_step_done: asyncio.Event) -> None:
    """Log the child's progress, and then load its work. What it failed at is compiled here."""
    assert child.stdout is not None
    for number, name in enumerate(WARM_UP_STEPS, 1):
        _log.info("Compiling the solver, step %d of %d: %s.", number, len(WARM_UP_STEPS), name)
        await child.stdout.readline()
        first_step_done.set()
    await child.wait()
    await asyncio.to_thread(warm_up_fully)
    _log.info("The solver is compiled. Later starts are quick.")


@contextlib.asynccontextmanager
async def filling_cache() -> AsyncIterator[asyncio.Task[None] | None]:
    """The block begins once the bot can serve. It is given the task that finishes the job.

    There is none if the cache is full, or if there is nowhere to keep one.
    """
    if not await asyncio.to_thread(_cache_needs_filling):
        yield None
        return
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-c", _CHILD),
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},  # So it runs the same code.
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
    )
    first_step_done = asyncio.Event()
    following = asyncio.create_task(_follow(child, first_step_done))
    try:
        await first_step_done.wait()
        yield following
    finally:  # The bot may be stopped meanwhile.
        following.cancel()
        with contextlib.suppress(ProcessLookupError):
            child.kill()
        await child.wait()

"""The request that is being handled, as the database sees it.

A request is one interaction or message, from its arrival to its last reply. `Database.write` finds
its context through a context variable, so every write keeps two promises, whichever service makes
it: an error message can say whether anything was saved, and nothing is written for a member who
has deleted their data since the request began.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from bot.errors import WinnowError

_current: ContextVar["RequestContext | None"] = ContextVar("request", default=None)


@dataclass(eq=False)
class RequestContext:
    user_id: int
    saved: bool = False  # Whether any of its writes has changed something.
    cancelled: bool = False  # By the deletion of the member's data.

    def check_not_cancelled(self) -> None:
        if self.cancelled:
            raise WinnowError("You deleted your data while I was working on that, so I stopped.")


class ActiveRequests:
    def __init__(self) -> None:
        self._running: set[RequestContext] = set()

    @contextmanager
    def run(self, request: RequestContext) -> Iterator[None]:
        """Writes in the block are the request's."""
        self._running.add(request)
        token = _current.set(request)
        try:
            yield
        finally:
            _current.reset(token)
            self._running.remove(request)

    @property
    def current(self) -> RequestContext | None:
        """A task inherits the request that started it, but only for as long as that runs."""
        request = _current.get()
        return request if request in self._running else None

    def cancel_others(self, user_id: int) -> None:
        """Refuse all further writes by the member's other requests."""
        for request in self._running - {self.current}:
            request.cancelled |= request.user_id == user_id

"""A stand-in for the New York Times' feed, on loopback."""

import json
import threading
from contextlib import contextmanager
from datetime import date
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random

from bot.solver.history import SHIPPED_UNTIL, shipped
from bot.solver.vocabulary import read

_UNUSED = sorted(set(read("classic")) & set(read("likely")) - shipped())
Random(0).shuffle(_UNUSED)


def answer_on(day):
    """Made up."""
    return _UNUSED[(day - SHIPPED_UNTIL).days % len(_UNUSED)]


def puzzle(day, **changes):
    fields = {"id": 1, "solution": answer_on(day), "print_date": str(day), "editor": "Nobody"}
    return json.dumps(fields | changes)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        feed, day = self.server, date.fromisoformat(self.path.removeprefix("/v2/")[:-5])
        feed.asked.append(day)
        reply = feed.fault(day) or (200, puzzle(day), {})
        if reply == "hang":
            feed.closing.wait()
        elif reply != "drop":
            status, body, headers = reply
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@contextmanager
def stand_in():
    """Set its `fault` to a function from a day to (status, body, headers), "hang" or "drop"."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as feed:
        feed.url = f"http://127.0.0.1:{feed.server_port}/v2"
        feed.asked, feed.fault, feed.closing = [], lambda day: None, threading.Event()
        threading.Thread(target=feed.serve_forever, args=(0.01,)).start()
        try:
            yield feed
        finally:
            feed.closing.set()
            feed.shutdown()

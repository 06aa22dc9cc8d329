"""Feed the readers awkward text: they may raise only named errors, in time linear in its length."""

import contextlib
import time
from random import Random

from bot.errors import NAMED
from bot.pastes.text import MAX_CHARACTERS
from bot.pastes.word_lists import MAX_BYTES
from tests.benchmarks.measure import finish, report
from tests.pastes.fuzzing import FRAGMENTS, READERS

INPUTS = 30_000


def seconds(reader, text, repeats=1):
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        with contextlib.suppress(*NAMED):  # Any other error ends the benchmark.
            reader(text)
        times.append(time.perf_counter() - started)
    return min(times)


if __name__ == "__main__":
    random = Random(0)
    for name, reader in READERS.items():
        for _ in range(INPUTS):
            seconds(reader, "".join(random.choices(FRAGMENTS, k=random.randint(1, 30))))
        # Repetition is what makes a pattern backtrack.
        size = MAX_BYTES // 4 if name == "word lists" else MAX_CHARACTERS - 40
        pairs = [
            "".join(random.choices(FRAGMENTS, k=2)) for _ in range(20 if size > 10**5 else 400)
        ]
        texts = [(unit * size)[:size] for unit in [*FRAGMENTS, *pairs, "\u0301\u0316"]]
        slowest = max(texts, key=lambda text: seconds(reader, text))
        whole, quarter = seconds(reader, slowest, 3), seconds(reader, slowest[: size // 4], 3)
        report(f"{name}: slowest of {size:,} characters, {slowest[:8]!r}", 1000 * whole, "ms")
        report(f"{name}: time for four times the text", whole / quarter, "times", at_most=8)
    finish()

"""Feed the readers awkward input: they may raise only named errors, in time linear in its length.

`python -m tests.benchmarks.fuzz [INPUTS]` gives each reader that many texts. Times are processor
time.
"""

import sys
import time
import traceback
from random import Random

from bot.assist.pasting import Paste
from bot.errors import NAMED
from tests.benchmarks.measure import finish, report, report_times
from tests.pastes.fuzzing import READERS, assist, awkward_file, awkward_picture, awkward_text

INPUTS = 10_000
QUICK = 0.005  # Seconds. The ratio of two times below this is mostly noise.
crashes = set()


def seconds(read, given):
    started = time.process_time()
    try:
        read(given)
    except NAMED as error:
        str(error).encode()  # It can be sent.
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        if (crash := f"{type(error).__name__} at {place.filename}:{place.lineno}") not in crashes:
            print(f"  {crash}, for {given!r:.300}")
            crashes.add(crash)
    return time.process_time() - started


def repetition(name, reader, random):
    """That is what makes a pattern backtrack."""
    size, fragments = reader.longest, reader.fragments
    pairs = ["".join(random.choices(fragments, k=2)) for _ in range(20 if size > 10**5 else 200)]
    units = [*fragments, *pairs, *reader.samples, "\u0301\u0316"]
    texts = ((unit * (size // len(unit) + 1))[:size] for unit in units)
    slowest = max(texts, key=lambda text: seconds(reader.read, text))
    whole, quarter = (
        min(seconds(reader.read, text) for _ in range(3))
        for text in (slowest, slowest[: size // 4])
    )
    report(f"{name}: slowest of {size:,} characters, {slowest[:8]!r}", 1000 * whole, "ms")
    growth = whole / max(quarter, QUICK / 4)
    report(f"{name}: time for four times the text", growth, "times", at_most=8)


if __name__ == "__main__":
    inputs, random = int(sys.argv[1]) if sys.argv[1:] else INPUTS, Random(0)
    for name, reader in READERS.items():
        for _ in range(inputs):
            seconds(reader.read, awkward_text(random, reader))
        for _ in range(inputs // 5 if reader.read_bytes else 0):
            seconds(reader.read_bytes, awkward_file(random, reader))
        repetition(name, reader, random)
    pictures = (Paste(picture=awkward_picture(random)) for _ in range(inputs // 5))
    report_times("Damaged screenshots", [seconds(assist, picture) for picture in pictures])
    report("Places that raised an error with no name", len(crashes), at_most=0)
    finish()

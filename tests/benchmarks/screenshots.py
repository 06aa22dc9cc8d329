"""How often screenshots are read rightly, how fast, and in how much memory.

`python -m tests.benchmarks.screenshots [FOLDER]` draws its own pictures, or reads those that
FOLDER/labels.jsonl lists. A line of that has `file`, `kind` (nyt, clone, multi or none), `hard`
(obscured, so that asking is fine) and `rows` as [word, reply] pairs, or `boards` of such rows.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from PIL import Image

from bot.assist.pasting import AsChosen, Paste
from bot.assist.puzzle import Puzzle
from bot.assist.step import Question, step
from bot.core.game import Game
from bot.errors import PasteError
from bot.screenshots import read_screenshot, warm_up
from bot.solver.words import built_in
from tests.benchmarks.measure import finish, report, report_times
from tests.boards import turns
from tests.screenshots.drawing import (
    CLONE_THEMES,
    FONTS,
    NYT_THEMES,
    THEMES,
    draw,
    play,
    save,
    several_boards,
)
from tests.screenshots.quordle import LOOKS, SCREENS, boards_of, dithered, quordle

TARGETS = {"nyt": 97, "clone": 85}
# tests/benchmarks/load.py measures the formats that can only be decoded whole.
LARGE_FILES = {
    "PNG": ("PNG", {}, 110),
    "JPEG": ("JPEG", {}, 110),
    "lossy WebP": ("WEBP", {"method": 0}, 110),
}
PEAK_MEMORY = """
import pathlib, sys
from bot.screenshots import read_screenshot
from bot.solver.words import built_in
def megabytes(name):
    return int(pathlib.Path("/proc/self/status").read_text().split(name)[1].split()[0]) / 1024
words = built_in("nyt")
before = megabytes("VmRSS:")
assert read_screenshot(pathlib.Path(sys.argv[1]).read_bytes(), words).boards[0][0].sure
print(megabytes("VmHWM:") - before)
"""


def drawn(count, seed=0):
    random, words = Random(seed), built_in("nyt")
    for number in range(count):
        kind = random.choice(["nyt"] * 5 + ["clone"] * 4 + ["multi"])
        guesses = random.sample(words.guesses, random.randint(1, 5))
        secrets = random.sample(words.secrets, random.choice([2, 4, 8]) if kind == "multi" else 1)
        won = kind != "multi" and random.random() < 0.4
        boards = [play(secret, *guesses, *[secret] * won) for secret in secrets]
        toast = random.choice(["Splendid", "Not in word list"]) if random.random() < 0.1 else ""
        picture = draw(
            boards,
            random.choice(list(NYT_THEMES if kind == "nyt" else CLONE_THEMES)),
            font=random.choice(list(FONTS)[: 3 if kind == "nyt" else None]),
            tile=random.randint(50, {1: 190, 8: 60}.get(len(boards), 90)),
            layout=random.choice(["phone", "desktop", "crop"]),
            typed=random.choice(words.guesses)[: random.choice([0, 0, 2, 5])],
            toast=toast,
            lines=len(boards) + 5,
            across=4 if len(boards) == 8 else 2,
        )
        scale = random.choice([1, random.uniform(0.45, 1)])
        picture = picture.resize([round(side * scale) for side in picture.size], Image.LANCZOS)
        data = save(picture, random.choice(["PNG", "JPEG", "WEBP"]), quality=random.randint(50, 95))
        yield {"file": number, "kind": kind, "hard": bool(toast), "boards": boards}, data


def drawn_quordles(count, seed=0):
    random, words = Random(seed), built_in("nyt").secrets
    for number in range(count):
        secrets = random.sample(words, 4)
        guesses = random.sample(words, random.randint(1, 4))
        boards = boards_of(secrets, guesses + random.sample(secrets, random.randrange(4)))
        picture = quordle(
            boards,
            random.choice(list(LOOKS)),
            random.choice(list(SCREENS)),
            shape=random.choice([0.5, 0.625, 0.75, 0.875, 1]),
            typed=random.choice(words)[: random.choice([0, 0, 2, 5])],
            bars=random.random() < 0.5,
        )
        scale = random.choice([1, random.uniform(0.7, 1.5)])
        picture = picture.resize([round(side * scale) for side in picture.size], Image.LANCZOS)
        if random.random() < 0.2:
            data = save(dithered(picture))
        else:
            kind = random.choice(["PNG", "JPEG", "WEBP"])
            data = save(picture, kind, quality=random.randint(50, 95))
        yield {"file": number, "kind": "Quordle", "hard": False, "boards": boards}, data


def labelled(folder):
    for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines():
        label = json.loads(line)
        yield label, (folder / label["file"]).read_bytes()


def judge(label, seen):
    """Whether all is right and sure, how many sure rows are wrong, and whether any row is lost."""
    truth = [] if label["kind"] == "none" else label.get("boards") or [label["rows"]]
    truth = [[(*row, True, True) for row in rows] for rows in truth]
    wrong = sum(
        row.sure and not (board < len(truth) and truth[board][number : number + 1] == [row])
        for board, rows in enumerate(seen)
        for number, row in enumerate(rows)
    )
    lost = bool(seen) and sum(map(len, seen)) < sum(map(len, truth))
    return seen == truth, wrong, lost


def accuracy(pictures):
    words, seconds = built_in("nyt"), []
    total, right, wrong_rows, lost_rows = Counter(), Counter(), 0, 0
    for label, data in pictures:
        start = time.process_time()
        try:
            seen = read_screenshot(data, words).boards
        except PasteError:
            seen = []
        seconds.append(time.process_time() - start)
        exact, wrong, lost = judge(label, seen)
        kind = "obscured or unusual" if label["hard"] else label["kind"]
        total[kind] += 1
        right[kind] += exact
        wrong_rows += wrong
        lost_rows += lost
        if wrong or lost or not (exact or label["hard"]):
            print(f"  {label['file']}: {'WRONG' if wrong else 'lost' if lost else 'missed'}")
    for kind, count in sorted(total.items()):
        name = f"Wholly right and sure, {kind} ({right[kind]} of {count})"
        report(name, 100 * right[kind] / count, "%", at_least=TARGETS.get(kind))
    report("Wrong rows given as sure", wrong_rows, at_most=0)
    report("Pictures read with a row left out", lost_rows)
    report_times("Processor time", seconds, p95=700)


def of_several_boards(count, seed=0):
    """Games at any stage, with some boards solved, in every theme."""
    random, words = Random(seed), built_in("classic").secrets
    for _ in range(count):
        boards = random.choice([2, 4, 8])
        secrets, guesses = random.sample(words, boards), random.sample(words, random.randint(1, 4))
        guesses += random.sample(secrets, random.randrange(boards))
        game = turns(secrets, guesses)
        picture = several_boards(
            game,
            random.choice([None, random.choice(list(THEMES))]),
            font=random.choice(list(FONTS)),
            tile=random.randint(36, 90 if boards < 8 else 60),
            layout=random.choice(["phone", "desktop", "crop"]),
            typed=random.choice(words)[: random.choice([0, 0, 2])],
            across=random.choice([2, 4]),
        )
        kind = random.choice(["PNG", "JPEG", "WEBP"])
        yield game, save(picture, kind, quality=random.randint(50, 95))


def as_assist_reads(picture):
    """The outcome for a player who has not said how many boards there are."""
    wordle = Game()
    outcome = step(wordle.solver(), Puzzle(game=wordle), Paste(picture=picture))
    if isinstance(outcome, Question) and outcome.certain:
        game = Game(word_list="classic", boards=outcome.variants[0].boards)
        return step(game.solver(), Puzzle(game=game), AsChosen(outcome.puzzle))
    return outcome


def to_advice(games):
    verdicts, seconds = Counter(), []
    for number, (game, picture) in enumerate(games):
        start = time.process_time()
        outcome = as_assist_reads(picture)
        seconds.append(time.process_time() - start)
        verdict = "right" if list(outcome.puzzle.played) == game else "wrong"
        verdict = "asked" if isinstance(outcome, Question) else verdict
        verdicts[verdict] += 1
        if verdict != "right":
            print(f"  {number}, {len(game[0][1])} boards: {getattr(outcome, 'text', 'WRONG')}")
    name = f"Several boards, of {verdicts.total()}"
    report(f"{name}: the right game and rows, unasked", verdicts["right"])
    report(f"{name}: asked about", verdicts["asked"])
    report(f"{name}: advice on wrong rows", verdicts["wrong"], at_most=0)
    report_times("Processor time to advice", seconds)


def memory():
    board = draw([play("moist", "crane", "sloth")], tile=200).resize((3400, 7350))
    with tempfile.TemporaryDirectory() as folder:
        for name, (kind, options, limit) in LARGE_FILES.items():
            path = Path(folder, "large")
            path.write_bytes(save(board, kind, **options))
            peak = subprocess.check_output([sys.executable, "-c", PEAK_MEMORY, path])
            report(f"Libraries and one 25-megapixel {name}", float(peak), "MB", at_most=limit)


if __name__ == "__main__":
    warm_up()
    if sys.argv[1:]:
        accuracy(labelled(Path(sys.argv[1])))
    else:
        accuracy(drawn(200))
        accuracy(drawn_quordles(100))
        to_advice(of_several_boards(120))
        if sys.platform == "linux":
            memory()
    finish()

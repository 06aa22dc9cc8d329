"""How good and how quick the advice is. Give the path of a `wordlesmith` command to race it."""

import itertools
import json
import resource
import subprocess
import sys
import time
from functools import cache
from random import Random
from statistics import median

from bot.core.solvers import warm_up_fully
from bot.solver import LISTS, RULES, STRATEGIES, Solver
from bot.solver.history import shipped
from bot.solver.playout import play, play_all, play_turns
from bot.solver.review import review
from bot.solver.rules import colours
from bot.solver.strategies import suits
from bot.solver.trials import drawn_secrets, play_games
from bot.solver.vocabulary import Grade, grades, looks_inflected, read
from bot.solver.words import built_in
from tests.benchmarks import baseline
from tests.benchmarks.measure import compare, finish, report, report_times
from tests.examples import random_words, reference
from tests.loopback import ROOT

OPENERS = ["fuzzy", "xylyl", "qajaq", "mamma", "adieu", "audio", "crane", "house"]
BOARD_MEANS = {2: 4.754, 4: 6.811, 8: 10.575}  # Of the seeded games, which repeat exactly.
BENCH = "-m", "bot.cli", "bench", "--no-book", "--opener=tarse", "--threads=1", "--json"
# The processor time of the baseline's `BENCH` on the machine for which the time limits were set.
USUAL_SECONDS = 1.22


def processor_seconds(run, *arguments, **options):
    """Of the process that the call runs."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run(*arguments, **options)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


@cache
def bench_seconds():
    """The baseline's median and today's, of nine runs in turns after one that compiles."""
    with baseline.exported() as old:
        runs = [
            [processor_seconds(baseline.python, tree, *BENCH) for tree in (old, ROOT)]
            for _ in range(10)
        ]
    return [median(column) for column in zip(*runs[1:], strict=True)]


def scaled(milliseconds):
    """A time limit, lengthened by as much as this machine is slower."""
    return round(milliseconds * max(1, bench_seconds()[0] / USUAL_SECONDS))


def timed(rows, *options, **named):
    solver = Solver(*options, **named)  # A new one remembers no advice.
    started = time.perf_counter()
    solver.advise(rows)
    return time.perf_counter() - started


def reference_positions():
    cases = reference("positions")
    times = [timed(case["rows"], "classic", hard=case["hard"]) for case in cases * 5]
    report_times("Advice on the reference positions", times, p95=scaled(50))
    gaps = []
    for case in cases:
        solver = Solver("classic", hard=case["hard"])
        total, open_positions = 0, [solver.position(solver.check(case["rows"]))]
        while open_positions:
            if not (position := open_positions.pop()).solved:
                total += position.candidates.size
                open_positions += position.outcomes(solver.choose(position))
        gaps.append(total - case["best_total"])
    optimum = sum(case["best_total"] for case in cases)
    report("Played out, above the optimum", 100 * sum(gaps) / optimum, "%", at_most=0.1)
    report("Played out, exactly optimal", gaps.count(0), "of 80", at_least=72)


def bad_openers():
    random = Random(0)
    for name in LISTS:
        times = []
        for opener in OPENERS:
            for secret in random.sample(built_in(name).secrets, 12):
                rows = [(opener, RULES["wordle"].score(opener, secret))]
                times.append(timed(rows, name, hard=random.random() < 0.25))
        report_times(
            f"Second guess after bad openers, {name}",
            times,
            p95=scaled(50 if name == "nyt" else 250),
            worst=scaled(1500),
        )


def changing_history():
    """Each advice is the first after a new answer, so it pays for building the new list too."""
    random, history = Random(0), list(shipped())
    unused = sorted(set(read("classic")) - shipped())
    for name, openers in (("bad openers", OPENERS), ("any allowed word", read("allowed"))):
        times = []
        for secret in random.sample(unused, 200):
            opener = random.choice(openers)
            started = time.perf_counter()
            Solver(history=history).advise([(opener, RULES["wordle"].score(opener, secret))])
            times.append(time.perf_counter() - started)
            history.append(secret)
        report_times(f"Second guess after {name}, with a new history", times, p95=scaled(50))


def unlisted_answers():
    """Words that people know and editors might pick, but that the nyt list lacks."""
    solver = Solver()
    common = (word for word, grade in grades().items() if grade is Grade.COMMON)
    listed = set(solver.words.secrets)
    secrets = [word for word in common if word not in listed and not looks_inflected(word)]
    lengths = [len(play(solver, secret)) for secret in secrets]
    report(f"nyt, {len(secrets):,} common words on no list, mean", sum(lengths) / len(lengths))
    report("Of them, won within six", 100 * sum(n <= 6 for n in lengths) / len(lengths), "%")


def widest():
    """Every strategy's first move, with no book, on the lists that cost the most."""
    lists = [
        *LISTS,
        *(random_words(Random(0), n, k) for n, k in ((20_000, 10), (20_000, 5), (5_700, 6))),
    ]
    times = [
        timed([], words, rules.name, strategy=strategy, use_book=False)
        for words in lists
        for rules in RULES.values()
        for strategy in STRATEGIES
        if suits(strategy, rules)
    ]
    report("Widest first move, worst", 1000 * max(times), "ms", at_most=scaled(1500))


def real_puzzles():
    for hard, familiar in itertools.product((False, True), repeat=2):
        tally = play_all(Solver(hard=hard, familiar=familiar), threads=2)
        name = f"nyt, hard={hard}, familiar={familiar}"
        target = None if hard and familiar else 3.3  # Together they leave far fewer guesses.
        report(f"{name}, mean under the weights", tally.weighted_mean, at_most=target)
        report(f"{name}, losses", tally.losses, at_most=0)
    solver, words = Solver(), built_in("nyt")
    for weight in dict.fromkeys(words.weights.tolist()):
        secrets = [s for s, w in zip(words.secrets, words.weights, strict=True) if w == weight]
        report(
            f"nyt, words of weight {weight}, mean",
            sum(len(play(solver, s)) for s in secrets) / len(secrets),
        )


def guess_the_word():
    random = Random(0)
    tallies = [
        play_all(Solver(random_words(random, 100, 6), "matches"), threads=2) for _ in range(100)
    ]
    report(
        "Guess the Word, won in ten", 100 - sum(t.losses for t in tallies) / 100, "%", at_least=99.5
    )
    report("Guess the Word, mean", sum(t.mean for t in tallies) / 100)


class TimedSolver(Solver):
    """It keeps the time of each advice that it had to work out."""

    def __init__(self, *options, **named):
        super().__init__(*options, **named)
        self.times = []

    def _advise(self, turns):
        started = time.perf_counter()
        advice = super()._advise(turns)
        if not advice.solved:
            self.times.append(time.perf_counter() - started)
        return advice


def several_boards():
    """The games of `winnow bench --boards N --familiar`."""
    random = Random(0)
    for boards, mean in BOARD_MEANS.items():
        solver, name = TimedSolver("classic", familiar=True, boards=boards), f"{boards} boards"
        tally = play_games(solver, list(drawn_secrets(solver, 1000, seed=0)))
        report(f"{name}, mean of 1,000 games", tally.mean, at_most=mean)
        report(f"{name}, its standard error", tally.standard_error)
        report(f"{name}, losses", tally.losses, at_most=0)
        report_times(f"{name}, advice", solver.times, p95=scaled(150))
        times = []
        for opener in OPENERS * 5:
            replies = [colours(opener, it) for it in random.sample(solver.words.secrets, boards)]
            times.append(timed([(opener, replies)], "classic", familiar=True, boards=boards))
        report_times(f"{name}, second guess after bad openers", times, worst=scaled(1500))


def absurdle():
    solver = TimedSolver("classic", familiar=True, adversary=True)
    report("Absurdle, guesses from the start", len(play_turns(solver, ())), at_most=4)
    openers = Random(0).sample(solver.words.secrets, 100)
    lengths = [len(play_turns(solver, (), opener=opener)) for opener in openers]
    report("Absurdle, mean after 100 drawn openers", sum(lengths) / len(lengths))
    report("Absurdle, worst of them", max(lengths))
    report_times("Absurdle, advice", solver.times, p95=scaled(150))


def skill():
    """Reviews of made-up players, on 100 classic answers each."""
    random, classic, solver = Random(0), read("classic"), Solver()

    def ordinary(rows):
        fitting = [w for w in classic if all(colours(guess, w) == reply for guess, reply in rows)]
        return random.choice(fitting if rows else ["crane", "adieu", "stare", "audio", "house"])

    def mark(secret, choose):
        rows = []
        while len(rows) < 6 and (secret, "GGGGG") not in rows:
            rows.append((guess := choose(rows), colours(guess, secret)))
        return review(solver, rows, secret).skill

    for name, choose, target in (
        ("a common opener, then any word that fits", ordinary, {"at_least": 75}),
        ("any word, ignoring the colours", lambda _: random.choice(classic), {"at_most": 50}),
    ):
        marks = [mark(secret, choose) for secret in random.sample(classic, 100)]
        report(f"Skill of {name}", sum(marks) / len(marks), **target)


def race():
    before, now = bench_seconds()
    compare("winnow bench from TARSE, processor time", before, now, "s", at_most=0.8)
    report("Its total", json.loads(baseline.python(ROOT, *BENCH))[0]["total"], at_most=7883)
    for peer in sys.argv[1:]:
        command = [peer, "benchmark", "--curated", "--strategy", "entropy"]
        theirs = processor_seconds(subprocess.run, command, check=True, capture_output=True)
        report("wordlesmith", theirs, "s")
        report("Times faster", theirs / now, at_least=30)


if __name__ == "__main__":
    warm_up_fully()
    speed = reference_positions, bad_openers, changing_history, widest
    games = real_puzzles, unlisted_answers, guess_the_word, several_boards, absurdle
    for part in (*speed, *games, skill, race):
        part()
    finish()

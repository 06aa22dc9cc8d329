"""What the players type and send."""

from functools import cache
from random import Random

from bot.shares.registry import SITES
from bot.solver.rules import colours
from bot.solver.vocabulary import read
from tests.benchmarks.load import largest_pictures
from tests.examples import emoji, share
from tests.screenshots.drawing import NYT_THEMES, draw, play, save
from tests.shares.board_shares import board_share


def word(random):
    return random.choice(read("classic"))


def wrong_guesses(random):
    """Allowed words that are never a secret, each once."""
    words = sorted(set(read("allowed")) - set(read("likely")) - set(read("classic")))
    return random.sample(words, len(words))


def grid(random, boards=1, *, won=False):
    """Side by side, if there are several boards."""
    *secrets, first, second = random.sample(read("classic"), boards + 2)
    lines, unsolved = [], set(secrets)
    for guess in [first, second][: random.randint(1, 2)] + secrets * won:
        replies = (emoji(colours(guess, s)) if s in unsolved else "⬛" * 5 for s in secrets)
        lines.append(f"{guess} {' '.join(replies)}")
        unsolved.discard(guess)
    return "\n".join(lines)


def word_list(random):
    """From a handful of words to thousands."""
    return "\n".join(random.sample(read("classic"), random.choice([30, 100, 500, 2000])))


@cache
def pictures():
    """Ordinary screenshots by their number of boards, and under 0 the costliest there can be."""
    random, made = Random(0), {0: list(largest_pictures().values())}
    for boards in (1, 1, 1, 1, 1, 1, 2, 2, 4):
        *secrets, first, second = random.sample(read("classic"), boards + 2)
        rows = [play(secret, first, second) for secret in secrets]
        picture = draw(rows, random.choice(list(NYT_THEMES)), tile=120, lines=5 + boards)
        made.setdefault(boards, []).append(save(picture))
    return made


def won_game(random):
    """Its words."""
    return random.sample(read("classic"), random.randint(2, 6))


def wordle_share(puzzle, words):
    rows = (emoji(colours(word, words[-1])) for word in words)
    return "\n".join([f"Wordle {puzzle:,} {len(words)}/6", *rows])


def shared_result(random, source, day):
    """The text of a share, its puzzle and its score."""
    site, score = SITES[source], random.randint(1, 3)
    puzzle, misses = site.puzzle_of(day), score - 1
    if site.boards > 1:
        solved = random.sample(range(2, site.scoring.worst + 1), site.boards)
        return board_share(site, puzzle, solved), puzzle, max(solved)
    groups = " ".join(tile * 4 for tile in "🟨🟩🟦🟪")
    text = {
        "nyt": share(puzzle, score),
        "connections": f"Connections Puzzle #{puzzle} {'🟨🟩🟨🟨 ' * score}{groups}",
        "strands": f"Strands #{puzzle}\n“Birds”\n{'💡' * score}🔵🔵🟡🔵",
        "mini": f"I solved the {day:%m/%d/%Y} New York Times Mini Crossword in 0:0{score}!",
        "worldle": f"#Worldle #{puzzle} {score}/6 {'🟩🟩🟨⬛⬛⬅️ ' * misses}🟩🟩🟩🟩🟩🎉",
        "globle": f"🌎 {day:%b %d, %Y} 🌍 {'🟧' * misses}🟩 = {score}",
        "nerdle": f"nerdlegame {puzzle} {score}/6 {'🟪⬛⬛🟪⬛🟩⬛🟪 ' * misses}{'🟩' * 8}",
    }
    return text[source], puzzle, score


def spreadsheet(random, first_member, members):
    """Of puzzles long past, which nobody shares."""
    lines = (
        f"{random.randrange(900)},id {10**15 + first_member + random.randrange(members)},4"
        for _ in range(random.choice([10, 2000]))
    )
    return "\n".join(["puzzle,member id,score", *lines]).encode()

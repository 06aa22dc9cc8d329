"""How close the leaderboard comes to players' true order, beside a plain pulled mean.

A server of 30 plays for 30 days. A score is the player's true mean, plus the day's hardness,
plus luck, rounded and kept within 1 to 7.
"""

from datetime import date

import numpy as np

from bot.scores.periods import period_of
from bot.scores.ranking import Scores, rank
from bot.scores.sources import NYT
from tests.benchmarks.measure import finish, report

PLAYERS, DAYS, SERVERS = 30, 30, 1000
FIRST = date(2026, 3, 2).toordinal()
CHEAT = 23  # The player whose true place is 24th.


def season(random):
    """The scores by player and day, with the best player first, and each day's hardness."""
    skill, hardness = np.sort(random.normal(4.1, 0.35, PLAYERS)), random.normal(0, 0.5, DAYS)
    scores = skill[:, None] + hardness + random.normal(0, 0.85, (PLAYERS, DAYS))
    return scores.round().clip(1, NYT.loss).astype(np.int64), hardness


def random_days(random, scores, hardness):
    return random.random(scores.shape) < random.uniform(0.5, 1, (PLAYERS, 1))


def a_third_skip_hard_days(random, scores, hardness):
    posted = random_days(random, scores, hardness)
    posted[random.random(PLAYERS) < 1 / 3] = hardness < np.quantile(hardness, 0.6)
    return posted


def a_third_hide_bad_scores(random, scores, hardness):
    posted = random_days(random, scores, hardness)
    shy = random.random(PLAYERS) < 1 / 3
    posted[shy] &= scores[shy] <= 4
    return posted


def pulled_mean_order(scores, posted, helped):
    """The mean, as if with ten more games at the server's mean. It knows nothing of help."""
    means = ((scores * posted).sum(1) + 10 * scores[posted].mean()) / (posted.sum(1) + 10)
    return [player for player in np.argsort(means).tolist() if posted[player].any()]


def leaderboard_order(scores, posted, helped):
    player, day = np.nonzero(posted)
    columns = player, FIRST + day, day, scores[posted], helped[posted]
    today = date.fromordinal(FIRST + DAYS - 1)
    games = Scores(NYT, np.arange(PLAYERS), *columns)
    rows = rank(games, "mean", period_of("30-days", today), today).standings
    # Ties are broken by id, which here is the true order. So shuffle them.
    placed = {row.user_id: row.place for row in rows if row.place}
    return sorted(placed, key=lambda player: (placed[player], hash((player, int(scores.sum())))))


def pairs_in_order(order):
    return np.mean([a < b for place, a in enumerate(order) for b in order[place + 1 :]])


def agreement(habit, servers=SERVERS):
    """The share of pairs in their true order, among the players whom both orders place."""
    random, shares = np.random.default_rng(1), []
    for _ in range(servers):
        scores, hardness = season(random)
        played = scores, habit(random, scores, hardness), np.zeros(scores.shape, bool)
        new = leaderboard_order(*played)
        old = [player for player in pulled_mean_order(*played) if player in new]
        shares.append([pairs_in_order(old), pairs_in_order(new)])
    return 100 * np.mean(shares, axis=0)


# Each trick changes the cheat's own scores, days posted and days helped.
def plays_fair(random, scores, posted, helped, hardness):
    pass


def copies_advice(random, scores, posted, helped, hardness):
    scores[:], helped[:] = random.choice([2, 3, 4, 5], DAYS, p=[0.13, 0.62, 0.23, 0.02]), True


def takes_a_hint_on_bad_days(random, scores, posted, helped, hardness):
    helped[:] = scores >= 5
    scores -= helped


def skips_hard_days(random, scores, posted, helped, hardness):
    posted[:] = hardness < np.median(hardness)


def posts_three_good_days(random, scores, posted, helped, hardness):
    posted[np.argsort(scores)[3:]] = False


def posts_the_better_half(random, scores, posted, helped, hardness):
    posted[np.argsort(scores)[DAYS // 2 :]] = False


def places(trick, servers=SERVERS):
    """For each server, the cheat's place in each order, where no place counts as the last."""
    found = []
    for seed in range(servers):
        random = np.random.default_rng(seed)
        scores, hardness = season(random)
        posted, helped = random_days(random, scores, hardness), np.zeros(scores.shape, bool)
        posted[CHEAT] = True
        trick(random, scores[CHEAT], posted[CHEAT], helped[CHEAT], hardness)
        orders = (order(scores, posted, helped) for order in (pulled_mean_order, leaderboard_order))
        found.append([o.index(CHEAT) + 1 if CHEAT in o else PLAYERS for o in orders])
    return np.array(found)


if __name__ == "__main__":
    for habit in (random_days, a_third_skip_hard_days, a_third_hide_bad_scores):
        old, new = agreement(habit)
        name = f"Pairs in true order, {habit.__name__.replace('_', ' ')}"
        report(f"{name}, pulled mean", old, "%")
        report(f"{name}, leaderboard", new, "%", at_least=round(old, 1))
    tricks = plays_fair, copies_advice, takes_a_hint_on_bad_days, skips_hard_days
    for trick in (*tricks, posts_three_good_days, posts_the_better_half):
        found, name = places(trick), f"The true 24th, who {trick.__name__.replace('_', ' ')}"
        report(f"{name}: place by pulled mean", found[:, 0].mean())
        report(f"{name}: place on the leaderboard", found[:, 1].mean())
        # Hiding bad scores cannot be told from not playing, so that trick has no limit.
        limit = None if trick is posts_the_better_half else 1
        report(f"{name}: medals", 100 * np.mean(found[:, 1] <= 3), "%", at_most=limit)
    finish()

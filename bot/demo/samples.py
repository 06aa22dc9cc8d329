"""Made-up players and scores, so that the demo's leaderboard has something to show."""

from datetime import datetime
from random import Random

import simcord

from bot.app.services import Services
from bot.core.game import Game
from bot.core.player import Player
from bot.core.time_zones import DAY
from bot.posts import store as posts_store
from bot.posts.schedule import DAILY_POST, Schedule
from bot.scores.service import Origin
from bot.shares.connections import CONNECTIONS
from bot.shares.mini import MINI
from bot.shares.site import Share, Site
from bot.shares.wordle import WORDLE
from bot.solver.review import review
from bot.solver.rules import colours

_BIRDS = (
    "Crane",
    "Finch",
    "Goose",
    "Grebe",
    "Heron",
    "Quail",
    "Raven",
    "Robin",
    "Stork",
    "Swift",
    "Egret",
)
_DAYS = 70
# The visitor's last games, the latest first. None is a real puzzle's.
_REVIEWED = (
    "adieu stork patch batch match",
    "adieu bring cling fling",
    "adieu stone whose those",
    "adieu mound pound sound",
    "adieu shark crank frank",
    "adieu short story",
    "adieu light night might",
)


async def add_samples(
    services: Services, env: simcord.Env, guild: simcord.GuildHandle, friend: simcord.MemberActor
) -> None:
    random = Random(0)
    hardness = [random.gauss(0, 0.5) for _ in range(_DAYS)]
    members = [friend, *(guild.add_member(env.create_user(f"{bird} (sample)")) for bird in _BIRDS)]
    for member in members:
        weakness, keenness = random.uniform(0, 1.3), random.uniform(0.3, 1.1)
        for days_ago in reversed(range(_DAYS)):
            if random.random() < keenness:
                posted, form = env.now() - days_ago * DAY, weakness + hardness[days_ago]
                shares = [_share(WORDLE, posted, random.gauss(3.4 + form, 0.9), least=2)]
                if keenness > 0.8 and days_ago < _DAYS // 2:
                    shares.append(_share(CONNECTIONS, posted, random.gauss(1 + weakness, 1.2)))
                    shares.append(_share(MINI, posted, random.gauss(45 + 30 * weakness, 12), 15))
                player = Player(member.id, member.name)
                await services.recording.shares(guild.id, player, shares, Origin(posted))


def _share(site: Site, posted: datetime, score: float, least: int = 0) -> Share:
    return Share(
        site, site.puzzle_of(posted.date()), min(max(round(score), least), site.scoring.loss)
    )


async def add_reviews(services: Services, guild_id: int, visitor: Player) -> None:
    """Enough of the visitor's own games for the coach."""
    game = Game()
    for days_ago, played in enumerate(_REVIEWED, 1):
        words, posted = played.split(), services.now() - days_ago * DAY
        grid = tuple(colours(word, words[-1]) for word in words)
        share = _share(WORDLE, posted, len(words))._replace(grid=grid)
        await services.recording.shares(guild_id, visitor, [share], Origin(posted))
        reviewed = review(services.solvers.get(game, "best"), zip(words, grid, strict=True))
        await services.coach.record(visitor.id, guild_id, game, reviewed)


async def show_daily_post(
    services: Services, guild: simcord.GuildHandle, channel: simcord.ChannelHandle
) -> None:
    """Switch it on as if a week had been missed, so that one is due with a champion in it."""
    now = services.now()
    schedule = Schedule(DAILY_POST, guild.id, channel.id, 0, "UTC", done=now.date() - 7 * DAY)
    async with services.db.write() as db:
        await posts_store.put_schedule(db, schedule)
        await services.timers.set(db, DAILY_POST, guild.id, now)

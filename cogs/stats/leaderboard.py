"""The leaderboard, a card and the past champions on screen, with their menus."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

import discord

from bot.app.replies import Responder
from bot.coach.habits import FEWEST_GAMES, coach
from bot.coach.pictures import trend_png
from bot.coach.service import Coach
from bot.coach.text import HOW_COSTS_ARE_FOUND, coaching_text, too_few
from bot.core.preferences import MemberSettings
from bot.core.text import name
from bot.core.workers import Workers
from bot.errors import WinnowError
from bot.posts.schedule import DAILY_POST, REMINDER
from bot.scores import text as render
from bot.scores.card_text import card_rule, card_text, scores_text
from bot.scores.leaderboard import Leaderboard
from bot.scores.periods import PERIODS, period_of
from bot.scores.pictures import card_png
from bot.scores.rival_service import Rival
from bot.scores.sources import NYT, SOURCES, Source
from bot.scores.stats_service import Query, Stats
from cogs.shared.actions import MENU_LIMIT, Button, Target, picked
from cogs.shared.forms import text_field, typed
from cogs.shared.interactions import (
    Attachment,
    Interaction,
    Item,
    caller,
    may_attach,
    reset_menu,
    show,
    will_answer_privately,
    will_edit,
    will_send,
)
from cogs.shared.screens import Screen
from cogs.stats import ids, posts
from cogs.stats.access import is_manager, require_manager
from cogs.stats.members import MemberLookup
from cogs.stats.server_state import ServerStates
from cogs.stats.views import (
    back_to_board,
    open_card,
    period_number,
    query_of,
    sort_number,
    source_numbered,
)

_OTHER_DAY, _THAT_DAY = "day", "that-day"  # Values in the menu of periods.


def _view(interaction: Interaction, source: Source, query: Query) -> Target:
    numbers = period_number(query.period), source.number, sort_number(query.sort), query.page
    return ids.stats(interaction.user.id, 0, *numbers)


class LeaderboardActions:
    def __init__(
        self,
        workers: Workers,
        member_settings: MemberSettings,
        states: ServerStates,
        stats: Stats,
        rival: Rival,
        coach: Coach,
        lookup: MemberLookup,
    ) -> None:
        self._workers = workers
        self._member_settings = member_settings
        self._states = states
        self._stats = stats
        self._rival = rival
        self._coach = coach
        self._lookup = lookup

    async def open_stats(
        self, interaction: Interaction, user: discord.abc.User | None, query: Query, day: str | None
    ) -> None:
        if not interaction.guild_id:
            if user and user.id != interaction.user.id:
                raise WinnowError("Here I can show only your own card. Ask in a server for theirs.")
            user = interaction.user
        if day:
            query = await self._stats.day_named(interaction.guild_id or 0, day, query)
        will_send(interaction, private=False)
        if user:
            await show(
                interaction, await self._card(interaction, user.id, user.display_name, query)
            )
        else:
            await self._show(interaction, 0, query)

    @ids.stats_open.handler
    async def open_private(self, interaction: Interaction, period: int, source: int) -> None:
        """From another message, which stays."""
        will_send(interaction)
        await self._show(interaction, 0, query_of(period, source))

    @ids.stats_flip.handler
    async def flip(self, interaction: Interaction, is_card: int, period: int, source: int) -> None:
        """Between the leaderboard and one's own card. Either is private from here on."""
        will_answer_privately(interaction)
        await self._show(
            interaction, interaction.user.id if is_card else 0, query_of(period, source)
        )

    @ids.stats.handler
    async def view(
        self,
        interaction: Interaction,
        owner_id: int,
        user_id: int,
        period: int,
        source: int,
        sort: int,
        page: int,
    ) -> None:
        await self._change(interaction, owner_id, user_id, query_of(period, source, sort, page))

    @ids.stats_period.handler
    async def pick_period(
        self, interaction: Interaction, owner_id: int, user_id: int, source: int, sort: int
    ) -> None:
        (value,) = picked(interaction)
        if value in PERIODS:
            query = replace(query_of(0, source, sort), period=value)
            await self._change(interaction, owner_id, user_id, query)
            return
        field = text_field("A date, a weekday or a puzzle's number", example="3 May", most=40)
        await ids.stats_day(owner_id, user_id, source).ask(interaction, "Which day?", field)

    @ids.stats_day.handler
    async def day_given(
        self, interaction: Interaction, owner_id: int, user_id: int, source: int
    ) -> None:
        guild_id = interaction.guild_id or 0
        query = await self._stats.day_named(guild_id, typed(interaction), query_of(0, source))
        await self._change(interaction, owner_id, user_id, query)

    @ids.stats_source.handler
    async def pick_source(
        self, interaction: Interaction, owner_id: int, user_id: int, period: int, sort: int
    ) -> None:
        source = SOURCES[picked(interaction)[0]]
        query = query_of(period, source.number, sort)
        if query.sort not in render.sort_labels(source):
            query = replace(query, sort=Query.sort)
        await self._change(interaction, owner_id, user_id, query)

    async def _change(
        self, interaction: Interaction, owner_id: int, user_id: int, query: Query
    ) -> None:
        """The message is its owner's. Anyone else who uses it gets a private copy."""
        if interaction.user.id == owner_id:
            will_edit(interaction)
        else:
            will_send(interaction)
            await reset_menu(interaction)
        await self._show(interaction, user_id, query)

    async def _show(self, interaction: Interaction, user_id: int, query: Query) -> None:
        """A leaderboard is shown at once, and corrected if members turn out to have left."""
        guild_id = interaction.guild_id or 0
        if user_id:
            is_own = user_id == interaction.user.id
            who = (
                interaction.user.display_name
                if is_own
                else await self._lookup.name(guild_id, user_id)
            )
            await show(interaction, await self._card(interaction, user_id, who, query))
            return
        screen, players = await self._leaderboard(interaction, query)
        message_id = await show(interaction, screen)
        if await self._lookup.check_members(guild_id, players):
            screen, _ = await self._leaderboard(interaction, query)
            await Responder.of(interaction).edit(message_id, screen)

    def _menus(
        self,
        interaction: Interaction,
        user_id: int,
        source: Source,
        query: Query,
        played: Sequence[Source],
    ) -> list[list[Item]]:
        whose, sort = (interaction.user.id, user_id), sort_number(query.sort)
        periods, current = {key: title for key, (title, _) in PERIODS.items()}, query.period
        if isinstance(current, date):
            periods[_THAT_DAY], current = period_of(current, current).title, _THAT_DAY
        periods[_OTHER_DAY] = "Another day…"
        menus = [[ids.stats_period(*whose, source.number, sort).menu(periods, current)]]
        games = {each.name: each.title for each in (*played[: MENU_LIMIT - 1], source)}
        if len(games) > 1:
            target = ids.stats_source(*whose, period_number(query.period), sort)
            menus.append([target.menu(games, source.name)])
        return menus

    async def _leaderboard(
        self, interaction: Interaction, query: Query
    ) -> tuple[Screen, list[int]]:
        who = caller(interaction)
        board, played = await self._stats.leaderboard(who, query), await self._stats.sources(who)
        server, source = await self._states.of(who.guild_id), board.ranking.source
        query = replace(query, page=board.page)
        buttons = [open_card(query.period, source.number), *_turning(interaction, board, query)]
        if not server.is_set_up and not board.standings:
            buttons.insert(0, ids.set_up().button("Set up"))
        more = [
            _view(interaction, source, replace(query, sort=sort, page=0)).button(label)
            for sort, label in render.sort_labels(source).items()
            if sort != query.sort
        ]
        more += [ids.stats_champions(source.number).button("Past champions"), posts.offer(REMINDER)]
        if is_manager(interaction) and not server.posts_daily:
            more.append(posts.offer(DAILY_POST))
        if is_manager(interaction) and board.match and board.match.game.is_provisional:
            more.append(
                ids.stats_clear_answer(board.period.first.toordinal()).button(
                    "Clear Winnow's score"
                )
            )
        pages = f"Page {board.page + 1} of {board.pages}. " if board.pages > 1 else ""
        screen = Screen(
            text=render.leaderboard_text(board, server.share_channel),
            panel=self._menus(interaction, 0, source, query, played) if played else (),
            buttons=buttons,
            more=more if played else more[-2:],
            small_print=pages + render.rule(board) if board.standings else "",
        )
        return screen, board.onward

    async def _card(
        self, interaction: Interaction, user_id: int, user_name: str, query: Query
    ) -> Screen:
        who, chart = caller(interaction), None
        card, is_own = await self._stats.card(who, user_id, query), user_id == who.id
        if card.games and may_attach(interaction):
            contrast = (await self._member_settings.get(who.id)).high_contrast
            data = await self._workers.light(lambda: card_png(card, contrast))
            chart = Attachment("card.png", data, f"A calendar of results. {scores_text(card)}.")
        buttons = [back_to_board(query.period, card.source.number)] if who.guild_id else []
        if is_own and card.source.reviewed and len(await self._coach.games(who.id)) >= FEWEST_GAMES:
            buttons.insert(0, ids.coach().button("Coach"))
        channel_id = (await self._states.of(who.guild_id)).share_channel
        return Screen(
            text=card_text(
                card,
                name(user_name, user_id),
                is_own=is_own,
                pictured=bool(chart),
                channel_id=channel_id,
            ),
            picture=chart,
            panel=self._menus(
                interaction, user_id, card.source, query, await self._stats.sources(who)
            ),
            buttons=buttons,
            small_print=card_rule(card),
        )

    @ids.coach.handler
    async def show_coach(self, interaction: Interaction) -> None:
        """Always in private, and always of whoever presses: its examples show their words."""
        will_answer_privately(interaction)
        games, back = await self._coach.games(interaction.user.id), [open_card()]
        if len(games) < FEWEST_GAMES:
            await show(interaction, Screen(text=too_few(len(games)), buttons=back))
            return
        contrast, chart = (await self._member_settings.get(interaction.user.id)).high_contrast, None
        if may_attach(interaction):
            data = await self._workers.light(lambda: trend_png(games, contrast))
            chart = Attachment("trend.png", data, "Skill and luck in your last reviews.")
        text = coaching_text(coach(games), contrast)
        await show(
            interaction,
            Screen(text=text, picture=chart, buttons=back, small_print=HOW_COSTS_ARE_FOUND),
        )

    @ids.stats_champions.handler
    async def champions(self, interaction: Interaction, source: int) -> None:
        will_answer_privately(interaction)
        found = await self._stats.champions(interaction.guild_id or 0, source_numbered(source))
        this_month = ids.stats(interaction.user.id, 0, period_number("month"), source, 0, 0)
        buttons = [this_month.button("This season")]
        await show(
            interaction,
            Screen(
                text=render.champions_text(*found), buttons=buttons, small_print=render.SEASON_RULE
            ),
        )

    @ids.stats_clear_answer.handler
    async def clear_answer(self, interaction: Interaction, day: int) -> None:
        guild_id = require_manager(interaction)
        will_edit(interaction)
        await self._rival.clear(guild_id, date.fromordinal(day))
        await self._show(interaction, 0, query_of(day, NYT.number))


def _turning(interaction: Interaction, board: Leaderboard, query: Query) -> list[Button]:
    """To the pages beside this one. With only one, to the day's scores or back from them."""
    source = board.ranking.source
    buttons = [
        _view(interaction, source, replace(query, page=page)).button(label)
        for page, label in ((board.page - 1, "Previous"), (board.page + 1, "Next"))
        if 0 <= page < board.pages
    ]
    if source.daily and len(buttons) < 2 and board.standings:
        period = "30-days" if board.period.is_one_day else "today"
        buttons.append(_view(interaction, source, Query(period)).button(PERIODS[period][0]))
    return buttons

"""Winnow's own games of the real puzzles. The clock starts on 10 March 2026."""

from datetime import date

import pytest

from bot.history import store as history_store
from bot.scores import rival, rival_service


@pytest.mark.parametrize(
    ("answer", "is_trap"), [("catch", True), ("light", True), ("moist", False)]
)
def test_a_trap_is_one_of_many_answers_that_differ_in_one_place(answer, is_trap):
    assert rival.is_trap(answer) == is_trap


async def test_it_plays_each_day_once_knowing_only_earlier_answers(services, monkeypatch):
    known = {}
    monkeypatch.setattr(
        rival_service, "play", lambda word, earlier: known.update({word: earlier}) or (3, 4)
    )
    answers = {date(2026, 3, day): word for day, word in enumerate(["moist", "hoist", "joist"], 1)}
    async with services.db.write() as db:
        await history_store.add(db, answers)
    games = await services.rival.games(1, list(answers))
    assert known == {"moist": [], "hoist": ["moist"], "joist": ["moist", "hoist"]}
    known.clear()
    assert (await services.rival.games(2, list(answers)), known) == (games, {})
    assert [games[date(2026, 3, 1)].against(hard) for hard in (False, True)] == [3, 4]

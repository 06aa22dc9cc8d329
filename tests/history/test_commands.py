import json
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pytest

from bot.cli.history import stored_answers, stored_history
from bot.core.settings import Settings, load_settings
from bot.errors import HostError
from bot.history import days
from bot.solver.history import shipped
from tests.history.feed import answer_on


def write(answers):
    Path("answers.csv").write_text("".join(f"{day},{word}\n" for day, word in answers.items()))
    return "answers.csv"


@pytest.fixture
def last_days(winnow):
    """Leaves only the last twelve finished days missing."""
    missing = days.missing({}, datetime.now(UTC))
    winnow("history", "import", write({day: answer_on(day) for day in missing[:-12]}))
    return missing[-12:]


def test_update_fetches_just_the_missing_days(winnow, feed, last_days):
    assert "stale: it lacks 12 days" in winnow("doctor")[1]
    code, said = winnow("history", "update", "--pause=0")
    assert (code, feed.asked) == (0, last_days)
    assert "Added 12 answers" in said
    assert winnow("history", "update")[0] == 0
    assert feed.asked == last_days
    assert f"History: ends on {last_days[-1]} and is up to date" in winnow("doctor")[1]


def test_update_goes_past_a_gap_and_a_short_failure(winnow, feed, last_days):
    faults = {last_days[1]: [(404, "", {})], last_days[2]: [(429, "", {}), "drop"]}
    feed.fault = lambda day: faults[day].pop() if faults.get(day) else None
    code, said = winnow("history", "update", "--pause=0")
    assert (code, set(last_days) - set(stored_answers())) == (1, {last_days[1]})
    assert f"no puzzle for {last_days[1]}" in said


@pytest.mark.parametrize(("status", "cause"), [(500, "again later"), (404, "ANSWER_FEED_URL")])
def test_update_gives_up_on_a_lasting_fault_and_keeps_what_it_got(
    winnow, feed, last_days, status, cause
):
    feed.fault = lambda day: (status, "", {}) if day > last_days[0] else None
    code, said = winnow("history", "update", "--pause=0")
    assert (code, max(stored_answers())) == (1, last_days[0])
    assert cause in said


def test_import_leaves_out_open_puzzles_and_can_correct_a_slip(winnow):
    day, open_day = date(2025, 10, 1), days.last_finished(datetime.now(UTC)) + timedelta(days=1)
    file = write({date(2021, 6, 19): "cigar", day: "crnae", open_day: "moist"})
    said = winnow("history", "import", file)[1]
    assert stored_answers() == {day: "crnae"}
    assert all(part in said for part in ("1 day up to", "Left out 1 puzzle", "CRNAE of 2025-10-01"))
    assert "from CRNAE to GIZMO" in winnow("history", "import", write({day: "gizmo"}))[1]
    assert stored_history() == shipped() | {"gizmo"}


def test_an_answer_that_contradicts_the_shipped_ones_is_named(winnow):
    said = winnow("history", "import", write({"2021-06-19": "cigar", "2021-06-20": "xylyl"}))[1]
    assert "XYLYL of 2021-06-20 contradicts them" in said
    assert ("already had" in said, "CIGAR" in said, stored_answers()) == (False, False, {})


def test_the_home_folder_of_an_unknown_user_is_a_missing_file(winnow):
    for command in (["history", "import"], ["assist", "--list"], ["assist", "x", "--image"]):
        code, said = winnow(*command, "~nobody-here/file")
        assert (code, "cannot be read: No such file" in said) == (2, True)


def test_a_faulty_file_adds_nothing(winnow):
    code, said = winnow("history", "import", write({"2025-10-01": "crane", "2025-10-02": "cran"}))
    assert (code, stored_answers()) == (2, {})
    assert "Line 2" in said


def test_reading_the_history_makes_no_database_and_survives_a_damaged_one(winnow, capsys):
    assert "History: ends on 2025-09-29 and is stale" in winnow("doctor")[1]
    assert not Settings().database_path.exists()
    Settings().database_path.write_text("not a database" * 100)
    assert stored_history() == shipped()
    assert "Only the shipped history" in capsys.readouterr().err


def test_bench_plays_dated_answers_with_or_without_learning(winnow):
    # The same word again and again: once it is known to be used, it takes longer to find.
    file = write(
        {date(2025, 10, 1) + timedelta(days=n): answer_on(date(2025, 10, 1)) for n in range(4)}
    )
    learning, stale = (
        json.loads(winnow("bench", "--answers", file, "--json", *more)[1])[0]
        for more in ([], ["--stale"])
    )
    assert (learning["opener"], learning["games"], learning["losses"]) == ("slate", 4, 0)
    assert list(stale["distribution"].values()) == [4]
    assert list(learning["distribution"].values()) == [2, 2]


def test_the_feeds_address_as_people_paste_it(feed, monkeypatch):
    for typed in (f' "{feed.url}/" ', f"{feed.url}/2025-10-01.json"):
        monkeypatch.setenv("ANSWER_FEED_URL", typed)
        assert load_settings().answer_feed_url == feed.url
    monkeypatch.setenv("ANSWER_FEED_URL", feed.url.removeprefix("http://"))
    with pytest.raises(HostError, match=r"ANSWER_FEED_URL: .* starts with https"):
        load_settings()

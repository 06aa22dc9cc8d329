import contextlib
import re
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo, available_timezones

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import PasteError
from bot.history import days
from bot.history.answer_files import MAX_BYTES, read_answer_file, read_answers


@pytest.mark.parametrize(
    "text",
    [
        "date,answer\n2022-01-02,boost\n2022-01-13,abbey\n",
        "2022-01-13,ABBEY\n\n2022-01-02, Boost \n2022-01-13,abbey",
        "2022-01-02 boost\n2022-01-13 abbey",
        "sep=;\nWord;#;Date\nboost;197;02.01.2022\nabbey;208;13.01.2022\n;;",
        "Answers, 2022\n\nDate,Answer\n1/2/22,boost\n1/13/22,abbey",
        "My list\nDatum\tWort\n2022/01/02\tboost\n2022/01/13\tabbey",
        'Day,Date,Solution,Editor\n197,"Jan 2, 2022",boost,Tracy\n208,13-Jan-22,abbey,Tracy',
        '# Notes\ndate,answer\n"Sunday, 2nd January 2022",boost\n# more\n20220113,abbey',
        "date,answer\n2022-01-02 00:00:00,boost\ndate,answer\n2022-01-13T00:00Z,abbey",
        "Jan. 2nd 2022;boost\nThurs 13 January 2022 11:59 PM;abbey",
        "2022-1-2 0:00,boost,197\n2022-01-13T23:30:00-08:00,abbey,101122",
        '{"2022-01-02": "boost", "2022-01-13": {"solution": "abbey"}}',
        '[["2022-01-02", "boost"], ["2022-01-13", "abbey"]]',
        '```json\n[["2022-01-02", "boost"], ["2022-01-13", "abbey"]]\n```',
        "```csv\n2022-01-02,boost\n2022-01-13,abbey\n```",
        '{"count": 2, "answers": [{"date": "2022-01-02", "word": "boost"},\n'
        '{"id": 9, "print_date": "2022-01-13", "solution": "abbey", "editor": "Tracy"}]}',
        '{"date": "2022-01-02", "answer": "boost"}\n{"date": "2022-01-13", "answer": "abbey"}\n',
    ],
)
def test_files_as_people_save_them(text):
    Path("answers").write_text(text.replace("\n", "\r\n"), encoding="utf-16")
    found = read_answer_file(Path("answers"))
    assert list(found.items()) == [(date(2022, 1, 2), "boost"), (date(2022, 1, 13), "abbey")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no answers"),
        ("date,answer", "no answers"),
        ("cigar\nrebut", "no answers. Each line needs a date"),
        ("01/02/2022,boost", "Line 1: 01/02/2022 could have the day or the month first"),
        ("13/01/2022,abbey\n01/14/2022,tangy\n01/02/2022,boost", "Line 3: 01/02/2022 could"),
        ("date,answer\n2022-02-30,boost", "Line 2: 2022-02-30 is not a date"),
        ("date,answer\n32/01/22,boost", "Line 2: 32/01/22 is not a date"),
        ("date,answer\n2022-13-01,boost", "Line 2: 2022-13-01 is not a date"),
        ("date,answer\nJan 2022,boost", "Line 2: JAN 2022 is not a date"),
        ("date,answer\nJan 13,boost", "Line 2: JAN 13 is not a date"),
        ("date,answer\n220113,boost", "Line 2: 220113 is not a date"),
        ("Sun 01.02.22 10:30,boost", "could have the day or the month first"),
        ("2022-02-30,boost\n2022-01-13,abbey", "Line 1 has no date"),
        ("date,answer\n2022-01-02,boosts", "Line 2: BOOSTS is not five letters"),
        ("date,answer\n2022-01-02,", "Line 2: a blank is not five letters"),
        ("2022-01-02,boost,Tracy", "several dates or words"),
        ("2022-01-02,boost\n2022-01-02,abbey", "Line 2: 2022-01-02 has both BOOST and ABBEY"),
        ("2021-06-18,boost", "before the first puzzle"),
        ('["cigar"]', "Entry 1 needs both"),
        ('[{"date": "2022-01-02", "answer": false}]', "Entry 1: a blank is not five letters"),
        ('[{"date": ', "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
    ],
    ids=lambda value: value[:30],
)
def test_faults_are_named(text, message):
    with pytest.raises(PasteError, match=re.escape(message)):
        read_answers(text)


def test_a_missing_or_huge_file_is_refused():
    Path("huge").write_bytes(b" " * (MAX_BYTES + 1))
    for name, message in (("nowhere", "cannot be read"), ("huge", "over 2 MB")):
        with pytest.raises(PasteError, match=message):
            read_answer_file(Path(name))


@given(st.lists(st.sampled_from([*'[]{},;:"\n 1', "2022-01-02", "boost", "date", "answer"])))
def test_any_text_gives_what_it_holds_or_a_named_error(pieces):
    with contextlib.suppress(PasteError):
        assert set(read_answers("".join(pieces)).values()) == {"boost"}


@pytest.mark.parametrize(("hour", "minute", "day"), [(0, 0, 8), (11, 59, 8), (12, 0, 9)])
def test_a_puzzle_is_finished_once_its_day_is_over_everywhere(hour, minute, day):
    now = datetime(2026, 3, 10, hour, minute, tzinfo=UTC)
    earliest = min(now.astimezone(ZoneInfo(zone)).date() for zone in available_timezones())
    assert days.last_finished(now) == date(2026, 3, day) == earliest - timedelta(days=1)
    assert days.last_finished(days.next_finish(now)) == date(2026, 3, day + 1)

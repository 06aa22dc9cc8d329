"""Groups' own spreadsheets, as people really keep and save them."""

import csv
import io
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import PasteError
from bot.scores.sources import NYT, SOURCES
from bot.sheets import reading
from bot.sheets.reading import read_sheet

NOW = datetime(2026, 1, 1, tzinfo=UTC)
EXPECTED = {("Ann", 1643, 3), ("Søren", 1643, 7), ("Ann", 1644, 4)}
FORMS = [
    "date,player,score\n2025-12-18,Ann,3\n2025-12-18,Søren,X\n2025-12-19,Ann,4",
    'Name,Wordle #,Guesses\nAnn,"1,643",3/6\nSøren,#1643,X/6\nAnn,1644,4/6*',
    "2025-12-18,Ann,3\n2025-12-18,Søren,x\n2025-12-19,Ann,4",
    "Date,Ann,Søren\n18/12/2025,3,X\n19/12/2025,4,",
    "Date,Ann,Søren,Answer\n12/18/25,3,7,crane\n12/19/25,4,-,moist\nAverage,3.5,7,",
    'Our league,,\n,,\n,Ann,Søren\n"December 18, 2025",3.0,fail\n19 Dec 2025,4.0,n/a\n,,',
    "No.,Date,Ann,Søren,Winner\n1643,2025-12-18,3,X,Ann\n1644,2025-12-19,4,,Ann\n1645,,,,",
    "Timestamp,Who,Result\n12/18/25 9:03,Ann,3\n12/18/25 21:00,Søren,X\n12/19/25 8:00:00,Ann,4",
    "Ann,Søren,Date\n3,X,2025-12-18\n4,,2025-12-19",
    "Date,Ann,Søren\n46009,3,X\n46010,4,",
    "id,puzzle,user,score\n1,1643,Ann,3\n2,1643,Søren,X\n3,1644,Ann,4",
    "No,Wordle,Ann,Søren\n1,1643,3,X\n2,1644,4,",
    "Date,Time,Who,Score\n2025-12-18,8:15,Ann,3\n2025-12-18,9:00,Søren,X\n2025-12-19,7:00,Ann,4",
    "Puzzle,Player,Result,Guesses\n1643,Ann,Win,3\n1643,Søren,Loss,6\n1644,Ann,Win,4",
    "Puzzle,Player,Won,Guesses\n1643,Ann,1,3\n1643,Søren,0,6\n1644,Ann,x,4\n1644,Søren,0,",
    "Puzzle,Who,Guesses,Score\n1643,Ann,a b c,3\n1643,Søren,d e f,X\n1644,Ann,g h i,4",
    "Timestamp,Name,Wordle Score\n2025-12-18,Ann,3\n2025-12-18,Søren,X\n2025-12-19,Ann,4",
]


def read(data, source=NYT):
    sheet = read_sheet(data, source, NOW)
    return {(it.who.name, it.number, it.score) for it in sheet.entries}, sheet.faults


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("separator", "encoding", "line_end"),
    [
        (",", "utf-8", "\n"),
        (";", "utf-8-sig", "\r\n"),
        ("\t", "utf-16", "\r\n"),
        (",", "utf-8", "\r"),
    ],
)
def test_every_form_gives_the_same_scores(form, separator, encoding, line_end):
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator, lineterminator=line_end).writerows(
        csv.reader(form.splitlines())
    )
    assert read(saved.getvalue().encode(encoding)) == (EXPECTED, [])


def test_no_players_column_is_dropped_for_its_name_or_its_gaps():
    lines = [f"{1000 + n},3,4,{'5' if n == 300 else ''},{0 if n else 2}" for n in range(301)]
    found, faults = read("\n".join(["Wordle,Max,George Best,Late Lou,Zed", *lines]).encode())
    assert {who for who, *_ in found} == {"Max", "George Best", "Late Lou", "Zed"}
    assert faults[0].startswith("Line 3: 0 is not a score")


@pytest.mark.parametrize(
    ("game", "columns", "score"),
    [
        ("mini", "Hints,Time\n2025-12-30,Ann,1,0:47", 47),
        ("connections", "Guesses,Mistakes\n2025-12-30,Ann,4,0", 0),
    ],
)
def test_the_score_is_in_the_column_of_the_games_own_unit(game, columns, score):
    ((_, _, found),), _ = read(f"Date,Player,{columns}".encode(), SOURCES[game])
    assert found == score


def test_one_members_own_scores_are_not_taken_for_a_column_of_each_player():
    with pytest.raises(PasteError, match="cannot tell whose"):
        read(b"date,puzzle,guesses,own_guesses,boards\n2025-12-18,1643,3,3,1")


def test_times_and_a_column_of_games():
    data = b"Date,Game,Player,Score\n2025-12-18,The Mini,Ann,2:34\n2025-12-18,connections,Ann,0"
    assert {score for *_, score in read(data)[0]} == {154, 0}
    assert read(b"Date,Ann\n2025-12-18,0:45", SOURCES["mini"])[0] == {("Ann", 4137, 45)}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("2025-12-20,Ann,8", "8 is not a score"),
        ("2027-01-01,Ann,3", "not out yet"),
        ("2019-01-01,Ann,3", "Wordle began on"),
        ("someday,Ann,3", "is not a date"),
        ("2025-12-20,,3", "names no player"),
    ],
)
def test_a_faulty_line_is_named_and_the_rest_is_read(line, cause):
    found, (fault,) = read(f"{FORMS[0]}\n\n{line}".encode())
    assert (found, fault.startswith("Line 6: "), cause in fault) == (EXPECTED, True, True)


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_SCORES", "MAX_PLAYERS"])
def test_limits(monkeypatch, limit):
    monkeypatch.setattr(reading, limit, 1)
    with pytest.raises(PasteError, match=r"limit|may hold"):
        read(FORMS[0].encode())


@given(st.sampled_from(FORMS), st.data())
def test_a_damaged_file_is_refused_or_gives_possible_scores(form, data):
    start = data.draw(st.integers(0, len(form)))
    added = data.draw(st.sampled_from(["", '"', ",", "\n", "\0", "9" * 30, "-", "="]))
    try:
        found, _ = read(
            (form[:start] + added + form[start + data.draw(st.integers(0, 9)) :]).encode()
        )
    except PasteError:
        return
    assert all(0 <= puzzle <= 1658 and 1 <= score <= 7 for _, puzzle, score in found)

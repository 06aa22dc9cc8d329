import pytest

from bot.assist.merge import catch_up, continued, with_typed_row, with_words
from bot.assist.puzzle import PuzzleRow
from bot.solver.words import built_in

CRANE, TOILS = PuzzleRow("crane", ("YYBBB",)), PuzzleRow("toils", ("GGBBB",))
SLATE, TORCH = PuzzleRow("slate", ("YYBBB",)), PuzzleRow("torch", ("GGGGG",))
FIXED = CRANE._replace(replies=("YGBBB",))


def bare(row):
    return PuzzleRow("", row.replies, assumed=True)


def assumed(row):
    return row._replace(assumed=True)


@pytest.mark.parametrize(
    ("rows", "typed", "merged"),
    [
        ([], CRANE, [CRANE]),
        ([CRANE], TOILS, [CRANE, TOILS]),
        ([CRANE], bare(CRANE), [CRANE]),
        ([CRANE, TOILS], bare(TOILS), [CRANE, TOILS, bare(TOILS)]),
        ([CRANE, TOILS], TOILS, [CRANE, TOILS]),
        ([assumed(SLATE), TOILS], CRANE, [CRANE, TOILS]),
        ([TOILS, assumed(SLATE)], CRANE, [TOILS, CRANE]),
        ([CRANE, TOILS], FIXED, [FIXED, TOILS]),
    ],
)
def test_a_typed_row_extends_or_corrects(rows, typed, merged):
    assert with_typed_row(rows, typed)[0] == merged


@pytest.mark.parametrize(
    ("rows", "given", "merged"),
    [
        ([], [CRANE, TOILS], [CRANE, TOILS]),
        ([CRANE], [bare(CRANE), bare(TOILS)], [CRANE, bare(TOILS)]),
        ([assumed(SLATE)], [CRANE, TOILS], [CRANE, TOILS]),
        ([CRANE], [FIXED, TOILS], [FIXED, TOILS]),
        ([CRANE, TOILS], [SLATE, TOILS], [SLATE, TOILS]),
        ([CRANE, TOILS], [bare(FIXED), bare(TOILS)], [FIXED, TOILS]),
        ([CRANE], [PuzzleRow("cr?ne", ("YY?BB",), doubtful=True), TOILS], [CRANE, TOILS]),
    ],
)
def test_several_rows_continue_if_they_begin_with_the_rows_or_correct_one(rows, given, merged):
    assert continued(rows, given) == merged


@pytest.mark.parametrize(
    ("rows", "given"),
    [
        ([CRANE], [TOILS, CRANE]),
        ([CRANE], [SLATE, TOILS]),
        ([CRANE], [bare(FIXED), bare(TOILS)]),
        ([CRANE, TOILS], [CRANE]),
        ([CRANE, TOILS], [CRANE, TORCH]),
        ([CRANE, TOILS], [FIXED, TOILS._replace(replies=("BBBBB",))]),
        ([TOILS, CRANE], [FIXED, TORCH]),
    ],
)
def test_any_other_rows_are_a_new_game(rows, given):
    assert continued(rows, given) is None


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([assumed(CRANE), bare(TOILS)], ["crane", "story"]),
        ([assumed(CRANE), TOILS], ["story", "toils"]),
        ([CRANE._replace(word="sotry"), assumed(TOILS)], ["story", "toils"]),
        ([CRANE, TOILS], ["crane", "story"]),
    ],
)
def test_one_word_goes_to_the_row_whose_word_is_least_sure(rows, words):
    assert [row.word for row in with_words(rows, ["story"], built_in("nyt"))] == words


@pytest.mark.parametrize(
    ("now", "expected"),
    [
        ([CRANE, TORCH], [CRANE, TOILS, TORCH]),
        ([FIXED], [FIXED, TOILS]),
        ([CRANE, TOILS._replace(replies=("BBBBB",))], [CRANE, TOILS]),
    ],
    ids=["a later row", "a later correction", "the same row"],
)
def test_an_older_edit_catches_up(now, expected):
    assert catch_up([CRANE, TOILS], [CRANE], now) == expected

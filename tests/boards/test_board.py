import pytest

from bot.boards.board import BoardRow, Merge, merge

CRANE, TOILS = BoardRow("crane", "YYBBB"), BoardRow("toils", "GGBBB")


def bare(row):
    return BoardRow("", row.reply, assumed=True)


@pytest.mark.parametrize(
    ("board", "pasted", "how", "rows"),
    [
        ([], [CRANE], Merge.EXTENDED, [CRANE]),
        ([CRANE], [bare(CRANE), bare(TOILS)], Merge.EXTENDED, [CRANE, bare(TOILS)]),
        ([CRANE], [bare(CRANE)], Merge.REPEATED, [CRANE]),
        ([CRANE, TOILS], [TOILS], Merge.REPEATED, [CRANE, TOILS]),
        ([CRANE._replace(assumed=True)], [CRANE, TOILS], Merge.EXTENDED, [CRANE, TOILS]),
        ([CRANE], [TOILS], Merge.APPENDED, [CRANE, TOILS]),
        ([CRANE], [TOILS, CRANE], Merge.REPLACED, [TOILS, CRANE]),
        (
            [CRANE],
            [BoardRow("slate", "YYBBB"), TOILS],
            Merge.REPLACED,
            [BoardRow("slate", "YYBBB"), TOILS],
        ),
    ],
)
def test_merge(board, pasted, how, rows):
    assert merge(board, pasted) == (how, rows)

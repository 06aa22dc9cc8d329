"""A chart of skill and luck from 0 to 100, game by game."""

from collections.abc import Sequence

from PIL import ImageDraw

from bot.coach.habits import Judged
from bot.core.canvas import Ink, box, card, fill_index, ink_of, png

TREND_GAMES = 20
_WIDTH, _HEIGHT = 660, 280
_LEFT, _RIGHT, _TOP, _BOTTOM = 90, 620, 84, 250


def trend_png(games: Sequence[Judged], high_contrast: bool) -> bytes:
    """Of the last few games, which are at least two. Skill's line is the thicker."""
    games, picture = games[-TREND_GAMES:], card(_WIDTH, _HEIGHT)
    pen = ImageDraw.Draw(picture)

    def height(mark: int) -> int:
        return _BOTTOM - (_BOTTOM - _TOP) * mark // 100

    for mark in (0, 50, 100):
        picture.paste(box(60, 40, Ink.CARD, str(mark), 24), (16, height(mark) - 20))
        pen.line((_LEFT, height(mark), _RIGHT, height(mark)), fill_index(Ink.GREY), 2)
    lines = (
        ("Luck", "Y", 3, _LEFT + 110, [game.luck for game in games]),
        ("Skill", "G", 7, _LEFT, [game.skill for game in games]),
    )
    for title, colour, width, title_left, values in lines:
        ink = ink_of(colour, high_contrast)
        picture.paste(box(96, 44, ink, title, 26), (title_left, 16))
        points = [
            (_LEFT + (_RIGHT - _LEFT) * index // (len(values) - 1), height(value))
            for index, value in enumerate(values)
            if value is not None
        ]
        pen.line(points, fill_index(ink), width, joint="curve")
        for point in points:
            pen.circle(point, width + 2, fill_index(ink))
    picture.paste(box(200, 44, Ink.CARD, f"last {len(games)} reviews", 24), (_RIGHT - 190, 16))
    return png(picture)

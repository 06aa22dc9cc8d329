"""What a round's picture shows, read back from its pixels."""

import io
from dataclasses import replace
from datetime import UTC, datetime
from importlib.resources import files
from string import ascii_uppercase

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from bot.core.game import Game
from bot.core.player import Player
from bot.pastes.word_lists import read_word_list
from bot.rounds.alphabet import key_rows
from bot.rounds.modes import SOLO
from bot.rounds.pictures import board_png, can_draw
from bot.rounds.round import Round
from tests.examples import MISSES

NOW = datetime(2026, 1, 1, tzinfo=UTC)
FONT = ImageFont.truetype(str(files("fontpkg_fira_sans") / "files/FiraSans-SemiBold.ttf"), 130)
FILLS = {
    (0x34, 0x87, 0x3F): "green",
    (0xE5, 0xBB, 0x2E): "yellow",
    (0x45, 0x48, 0x52): "grey",
    (0x5F, 0x6B, 0x8C): "played",
    (0xD3, 0xD6, 0xDE): "unused",
    (0x28, 0x2A, 0x32): "empty",
}


def runs(flags):
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    return [slice(*pair) for pair in edges.reshape(-1, 2)]


def shape(mask):
    picture = Image.fromarray(mask)
    return np.array(picture.crop(picture.getbbox()).resize((24, 24)))


def drawn(character):
    picture = Image.new("1", (200, 200))
    ImageDraw.Draw(picture).text((20, 30), character, 1, FONT)
    return shape(np.array(picture))


SHAPES = {character: drawn(character) for character in ascii_uppercase + "12"}


def read_box(pixels, shapes=SHAPES):
    inside = pixels[6:-6, 6:-6].astype(int)
    ink = np.abs(inside - inside[0, 0]).sum(axis=2) > 150
    closest = min(shapes, key=lambda c: (shapes[c] != shape(ink)).sum()) if ink.any() else ""
    return closest, FILLS[tuple(inside[0, 0])]


def pixels_of(game, secrets, words):
    times = {"day": NOW, "began": NOW, "touched": NOW}
    round_ = Round(guild_id=0, channel_id=1, starter=Player(1, ""), mode=SOLO, game=game, **times)
    round_ = replace(round_, secrets=tuple(secrets))
    for word in words:
        round_ = round_.guess(Player(1, "Ann"), word, NOW)
    return np.array(Image.open(io.BytesIO(board_png(round_, False))).convert("RGB"))


def boxes_of(pixels):
    """For each line of boxes, each box's pixels."""
    painted = (pixels != pixels[0, 0]).any(axis=2)
    return [
        [pixels[line, box] for box in runs(painted[line].any(axis=0))]
        for line in runs(painted.any(axis=1))
    ]


def read_picture(rules, secret, *words):
    """For each line of boxes, each box's letter and colour."""
    pixels = pixels_of(Game(word_list="classic", rules_name=rules), [secret], words)
    return [list(map(read_box, line)) for line in boxes_of(pixels)]


def on_list(text, **options):
    return Game(**options).with_words(read_word_list(text).words)


def test_tiles_show_each_letter_on_its_colour():
    first, second, third, *_ = read_picture("wordle", "react", "crane", "heart")
    assert first == list(zip("CRANE", ["yellow", "yellow", "green", "grey", "yellow"], strict=True))
    assert second == list(zip("HEART", ["grey", "green", "green", "yellow", "green"], strict=True))
    assert third == [("", "empty")] * 5


@pytest.mark.parametrize(
    ("rules", "words", "expected"),
    [
        # E is yellow, then green, then grey as a second copy: the best of them stands.
        ("wordle", ["crane", "heart", "geese"], {"green": "AET", "yellow": "CR", "grey": "GHNS"}),
        ("counts", ["crane", "moldy"], {"played": "ACENR", "grey": "DLMOY"}),
    ],
)
def test_the_keyboard_shows_the_best_that_is_known_of_each_letter(rules, words, expected):
    keys = [key for line in read_picture(rules, "react", *words)[-3:] for key in line]
    layout = "QWERTYUIOPASDFGHJKLZXCVBNM"
    colours = {letter: colour for colour, letters in expected.items() for letter in letters}
    assert [colour for _, colour in keys] == [colours.get(letter, "unused") for letter in layout]
    assert "".join(letter for letter, _ in keys) == layout


def test_counts_are_drawn_beside_the_word():
    assert read_picture("counts", "react", "track")[0][5:] == [("2", "green"), ("2", "yellow")]


@pytest.mark.parametrize(
    ("text", "guess", "tiles"),
    [
        ("kırık sınır sinir", "kırık", "KIRIK"),
        ("kırık sınır sinir", "sinir", "SİNİR"),
        ("maß süß", "süß", "SÜẞ"),
        ("λόγος σοφία", "λόγος", "ΛΟΓΟΣ"),
        ("ñandú éxito", "ñandú", "ÑANDÚ"),
        ("жемчужинка библиотека", "жемчужинка", "ЖЕМЧУЖИНКА"),
    ],
)
def test_tiles_show_the_capitals_of_the_lists_language(text, guess, tiles):
    game = on_list(text)
    shapes = {letter: drawn(letter) for letter in {*tiles, *"IİNSUB"}}
    first, *_ = boxes_of(pixels_of(game, game.words.secrets[:1], [game.words.read(guess)]))
    assert can_draw(game)
    assert "".join(read_box(tile, shapes)[0] for tile in first) == tiles


@pytest.mark.parametrize(
    ("alphabet", "rows"),
    [
        ("abcdefghilmnoprstuñ", "qwertyuiop asdfghjklñ zxcvbnm"),
        ("abcdefghilmnoprstuñáéíóú", "qwertyuiop asdfghjklñ zxcvbnm áéíóú"),
        ("abcdefghilmnoprstuäö", "qwertzuiopü asdfghjklöä yxcvbnm"),
        ("abcdefghilmnoprstuzżłąę", "qwertyuiop asdfghjkl zxcvbnm ąężł"),
        ("abcçdegğıiklmnoöşü", "ertyuıopğü asdfghjklşi zcvbnmöç"),
        ("абвгдежзиклмны", "йцукенгшщзхъ фывапролджэ ячсмитьбю"),
        ("abcdefghijk12", "12 qwertyuiop asdfghjkl zxcvbnm"),
        ("fedcba", "abcdef"),
        ("0123456789", "1234567890"),
    ],
)
def test_the_keyboard_is_a_familiar_one_or_else_in_order(alphabet, rows):
    words = Game(word_list="own", own_words=" ".join(c * 3 for c in alphabet)).words
    assert " ".join(key_rows(words)) == rows


@pytest.mark.parametrize(
    "game",
    [
        on_list("さくら すいか"),
        on_list("שלום ספרי"),
        on_list(
            " ".join(chr(point) * 3 for point in [*range(0x101, 0x131, 2), *range(0x430, 0x460)])
        ),  # Too many keys.
        on_list("abcdefghij", boards=8),  # Too small to read.
    ],
)
def test_what_cannot_be_drawn_is_left_to_text(game):
    assert not can_draw(game)


@pytest.mark.parametrize(("boards", "columns"), [(2, 2), (4, 2), (8, 4)])
def test_each_board_has_its_tiles_and_its_patch_of_each_key(boards, columns):
    secrets = ["tulip", "moist", "whack", "merry", "about", "often", "dodgy", "toxic"][:boards]
    colours = ["green", "yellow", "grey", "grey", "yellow", "yellow", "grey", "green"][:boards]
    lines = boxes_of(pixels_of(Game(word_list="classic", boards=boards), secrets, ["train"]))
    rows = (len(lines) - 3) * columns // boards
    tiles = [tile for line in lines[:-3:rows] for tile in line[::5]]
    assert [FILLS[tuple(tile[len(tile) // 2, 2])] for tile in tiles] == colours
    assert min(tile.shape[1] for tile in tiles) >= 27  # 12 px on a phone.
    key = lines[-3][4]  # T
    middles = [int((column + 0.5) * key.shape[1] / columns) for column in range(columns)]
    heights = [5, -6][: boards // columns]
    assert [FILLS[tuple(key[y, x])] for y in heights for x in middles] == colours


@pytest.mark.parametrize(("played", "rows"), [(0, 6), (9, 10)])
def test_an_adversarys_board_grows_as_it_is_played(played, rows):
    game = Game(word_list="classic", adversary=True)
    assert len(boxes_of(pixels_of(game, ["react"], MISSES[:played]))) == rows + 3

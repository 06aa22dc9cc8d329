"""Files of every kind: odd but sound, refused, and damaged."""

import struct
import subprocess
import sys
import zlib
from random import Random
from unittest.mock import Mock

import numpy as np
import pytest
import pyvips
from PIL import ExifTags, Image

from bot.errors import PasteError
from bot.screenshots import (
    MAX_BYTES,
    check_picture_size,
    decoding,
    grids,
    is_picture,
    read_screenshot,
)
from bot.solver.words import built_in
from tests.screenshots.drawing import draw, play, save

WORDS = built_in("nyt")
ROWS = play("moist", "crane", "sloth")
READING = [[(*row, True, True) for row in ROWS]]
PICTURE = draw([ROWS], "light", layout="crop", tile=40)


def transparent():
    pixels = np.array(PICTURE.convert("RGBA"))
    pixels[:, :3] = pixels[100:] = 0  # Black, where nothing should show.
    return Image.fromarray(pixels)


def sixteen_bit():
    return pyvips.Image.new_from_array(np.array(PICTURE)).colourspace("rgb16").pngsave_buffer()


def turned():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    return save(PICTURE.rotate(90, expand=True), "JPEG", exif=exif)


def display_p3():
    return pyvips.Image.new_from_buffer(save(PICTURE), "").icc_transform("p3").pngsave_buffer()


def ultra_hdr():
    return pyvips.Image.new_from_buffer(save(PICTURE), "").colourspace("scrgb").uhdrsave_buffer()


FILES = {
    "alpha": lambda: save(transparent()),
    "alpha WebP": lambda: save(transparent(), "WEBP", lossless=True),
    "palette": lambda: save(PICTURE.quantize(32)),
    "16-bit": sixteen_bit,
    "CMYK": lambda: save(PICTURE.convert("CMYK"), "JPEG"),
    "progressive": lambda: save(PICTURE, "JPEG", progressive=True),
    "turned": turned,
    "Display P3": display_p3,
    "broken profile": lambda: save(PICTURE, icc_profile=bytes(500)),
    "Ultra HDR": ultra_hdr,
    "animated": lambda: save(PICTURE, "WEBP", save_all=True, append_images=[PICTURE.rotate(9)]),
}


@pytest.mark.parametrize("name", FILES)
def test_every_way_of_saving_reads_alike(name):
    assert read_screenshot(FILES[name](), WORDS).boards == READING


def test_a_colour_profile_is_converted_to_srgb():
    change = abs(decoding.decode(display_p3()).astype(int) - np.array(PICTURE))
    assert change.max() <= 2


@pytest.mark.parametrize("kind", ["GIF", "BMP", "TIFF"])
def test_other_formats_are_pictures_and_are_refused_by_name(kind):
    data = save(PICTURE, kind)
    assert is_picture(data)
    with pytest.raises(PasteError, match=f"cannot read {kind} pictures"):
        read_screenshot(data, WORDS)


def test_an_iphone_photo_is_refused_by_name():
    with pytest.raises(PasteError, match="cannot read HEIC pictures"):
        read_screenshot(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", WORDS)


@pytest.mark.parametrize("data", [b"", b"BMX\nGIFTS\nRIFFS", "crane\nsloth".encode("utf-16")])
def test_a_word_list_is_not_a_picture(data):
    assert not is_picture(data)
    with pytest.raises(PasteError, match="not a picture"):
        read_screenshot(data, WORDS)


def test_the_limit_on_bytes():
    check_picture_size(MAX_BYTES)
    with pytest.raises(PasteError, match="over 10 MB"):
        read_screenshot(save(PICTURE).ljust(MAX_BYTES + 1, b"\0"), WORDS)


@pytest.mark.parametrize(
    ("size", "message"),
    [((5001, 5000), "over 25 megapixels"), ((40_000, 9), "pixels long"), ((5000, 5000), "damaged")],
)
def test_the_limit_on_pixels_is_judged_by_the_header(size, message):
    data = save(PICTURE)
    header = b"IHDR" + struct.pack(">II", *size) + data[24:29]
    data = data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]
    with pytest.raises(PasteError, match=message):
        read_screenshot(data, WORDS)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_half_a_file_is_damaged(kind):
    data = save(PICTURE, kind)
    with pytest.raises(PasteError, match="damaged"):
        read_screenshot(data[: len(data) // 2], WORDS)


@pytest.mark.parametrize("size", [(1, 1), (3000, 1), (2, 900), (300, 300)])
def test_noise_has_no_board(size):
    noise = np.random.default_rng(0).integers(0, 256, (*size, 3), np.uint8)
    with pytest.raises(PasteError, match="no Wordle board"):
        read_screenshot(save(Image.fromarray(noise)), WORDS)


def test_a_mosaic_is_given_up_on_after_a_few_walks(monkeypatch):
    walk = Mock(wraps=grids._spread)
    monkeypatch.setattr(grids, "_spread", walk)
    monkeypatch.setattr(grids, "_MOST_STEPS", 100)
    monkeypatch.setattr(grids, "_grid", lambda *_: None)  # As when no walk ends in a grid.
    squares = np.random.default_rng(0).integers(0, 256, (12, 12, 3), np.uint8)
    with pytest.raises(PasteError, match="no Wordle board"):
        read_screenshot(save(Image.fromarray(squares).resize((240, 240), Image.NEAREST)), WORDS)
    assert 0 < walk.call_count < 10


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_damaged_file_is_refused_or_gives_no_wrong_word_as_sure(kind):
    random, sound = Random(kind), save(PICTURE, kind)
    for _ in range(25):
        data = bytearray(sound)
        start = random.randrange(random.choice([200, len(data)]))
        data[start : start + random.randint(0, 8)] = random.randbytes(random.randint(0, 8))
        try:
            boards = read_screenshot(bytes(data), WORDS).boards
        except PasteError:
            continue
        assert {row.word for rows in boards for row in rows if row.sure} <= {"crane", "sloth"}


def test_the_libraries_are_not_loaded_until_a_picture_is_read():
    code = "import sys, bot.screenshots; print({'cv2', 'pyvips'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("JPEG", {"progressive": True}),
        ("WEBP", {"lossless": True, "method": 0}),
        ("WEBP", {"lossless": True, "method": 0, "icc_profile": bytes(20_000)}),
    ],
)
def test_a_file_that_must_be_decoded_whole_has_a_lower_limit(kind, options):
    with pytest.raises(PasteError, match="over 9 megapixels"):
        read_screenshot(save(Image.new("L", (3100, 3000)), kind, **options), built_in("nyt"))


def test_ultra_hdr_has_the_lower_limit_and_ordinary_files_do_not(monkeypatch):
    monkeypatch.setattr(decoding, "_MAX_WHOLE_PIXELS", 1000)  # A large one is slow to make.
    with pytest.raises(PasteError, match="progressive, lossless or HDR"):
        read_screenshot(ultra_hdr(), WORDS)
    for kind in ("PNG", "JPEG", "WEBP"):
        assert read_screenshot(save(PICTURE, kind), WORDS).boards == READING

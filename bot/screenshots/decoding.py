"""From a file's bytes to upright sRGB pixels, few enough to search quickly.

libvips shrinks a picture as it decodes it, so most large ones are never whole in memory.
"""

import logging

import numpy as np
import pyvips

from bot.errors import PasteError
from bot.screenshots.formats import MAX_PIXELS, READABLE, check_picture_size, picture_format
from bot.screenshots.glyphs import Pixels

_WORKING_PIXELS = 3_700_000  # A phone's or a 1440p monitor's screenshot is kept as it is.
_LONGEST_SIDE = 30_000  # Memory is needed by the line, however few lines there are.
# Of a file that cannot be shrunk as it is decoded, and so takes up to six bytes a pixel.
_MAX_WHOLE_PIXELS = 9_000_000
_SEND = "Send a PNG, JPEG or WebP screenshot."

logging.getLogger("pyvips").setLevel(logging.ERROR)  # It describes each step that it takes.
pyvips.cache_set_max(0)  # Its cache would keep players' pictures.
pyvips.concurrency_set(1)


def decode(data: bytes) -> Pixels:
    check_picture_size(len(data))
    kind = picture_format(data)
    if kind is None:
        raise PasteError(f"That file is not a picture. {_SEND}")
    if kind not in READABLE:
        raise PasteError(f"I cannot read {kind} pictures. {_SEND}")
    try:
        header = pyvips.Image.new_from_buffer(data, "", access="sequential")
        _check_dimensions(header.width, header.height)
        if header.width * header.height > _MAX_WHOLE_PIXELS and not _can_shrink(header, data):
            raise PasteError(
                f"That picture is progressive, lossless or HDR, and over "
                f"{_MAX_WHOLE_PIXELS // 10**6} megapixels. Crop it to the board, or save it as an "
                "ordinary PNG or JPEG."
            )
        scale = min(1, (_WORKING_PIXELS / (header.width * header.height)) ** 0.5)
        side = round(max(header.width, header.height) * scale)
        # A picture with no profile is sRGB already, and converting it would take most of a second.
        to_srgb = {"output_profile": "srgb"} if "icc-profile-data" in header.get_fields() else {}
        picture = pyvips.Image.thumbnail_buffer(
            data, side, option_string="fail_on=error", **to_srgb
        )
        picture = picture.colourspace("srgb")
        if picture.hasalpha():
            picture = picture.flatten(background=255)
        pixels = np.frombuffer(picture.write_to_memory(), np.uint8)
        return pixels.reshape(picture.height, picture.width, 3)
    except pyvips.Error as error:
        raise PasteError("That picture is damaged. Take the screenshot again.") from error


def _can_shrink(header: pyvips.Image, data: bytes) -> bool:
    """Whether its loader shrinks it while decoding. That for Ultra HDR JPEG, say, does not."""
    loader = header.get("vips-loader")
    if loader == "webpload_buffer":
        return b"VP8L" not in data  # This names a lossless frame, which libvips does not report.
    return (
        loader in ("jpegload_buffer", "pngload_buffer") and "interlaced" not in header.get_fields()
    )


def _check_dimensions(width: int, height: int) -> None:
    crop = "Crop it to the board and send it again."
    if width * height > MAX_PIXELS:
        raise PasteError(f"That picture is over {MAX_PIXELS // 10**6} megapixels. {crop}")
    if max(width, height) > _LONGEST_SIDE:
        raise PasteError(f"That picture is over {_LONGEST_SIDE:,} pixels long. {crop}")

"""Say which letter each glyph is, with the small network that data/rebuild_letters.py trains."""

from functools import cache
from string import ascii_lowercase

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from bot.screenshots.glyphs import FloatArray, Glyph
from bot.solver.words import DATA

ALPHABET = ascii_lowercase
OTHER = len(ALPHABET)  # The place, after z, of "no English letter".
_I, _L = ALPHABET.index("i"), ALPHABET.index("l")
_UNLIKE_THEIR_CAPITALS = [ALPHABET.index(letter) for letter in "abdefghmnqrt"]
_BATCH = 32


@cache
def layers() -> dict[str, FloatArray]:
    with np.load(DATA / "letters.npz") as file:
        return {name: file[name].astype(np.float32) for name in file.files}


def letter_chances(glyphs: list[Glyph]) -> FloatArray:
    """For each glyph of one board, the chance of each letter from a to z, and then of OTHER."""
    if not glyphs:
        return np.zeros((0, OTHER + 1), np.float32)
    shapes = np.array([glyph.shape for glyph in glyphs])
    starts = range(0, len(shapes), _BATCH)
    chances = np.concatenate([_network(shapes[start : start + _BATCH]) for start in starts])
    capitals, small, other = np.split(chances, [OTHER, 2 * OTHER], axis=1)
    # In most fonts a capital I and a small l are one shape. The board's other letters say which.
    if small[:, _UNLIKE_THEIR_CAPITALS].sum() > capitals[:, _UNLIKE_THEIR_CAPITALS].sum():
        small[:, _L] += capitals[:, _I]
        capitals[:, _I] = 0
    else:
        capitals[:, _I] += small[:, _L]
        small[:, _L] = 0
    return np.concatenate([capitals + small, other], axis=1)


def _network(shapes: FloatArray) -> FloatArray:
    """Three rounds of convolving and pooling, then two dense layers.

    The products are kept small or left to einsum, as NumPy would start threads for large ones.
    """
    weights = layers()
    values = shapes[..., None]  # Glyph, y, x, channel.
    for name in ("conv0", "conv1", "conv2"):
        count, side = values.shape[:2]
        padded = np.pad(values, ((0, 0), (1, 1), (1, 1), (0, 0)))
        windows = sliding_window_view(padded, (3, 3), axis=(1, 2)).reshape(count, side, side, -1)
        kernels = weights[f"{name}_weight"]
        values = windows @ kernels.reshape(len(kernels), -1).T + weights[f"{name}_bias"]
        values = np.maximum(values[:, ::2], values[:, 1::2])
        values = np.maximum(values[:, :, ::2], values[:, :, 1::2]).clip(0)
    values = values.transpose(0, 3, 1, 2).reshape(len(shapes), -1)
    values = np.einsum("gi,oi->go", values, weights["hidden_weight"]) + weights["hidden_bias"]
    scores = np.einsum("gi,oi->go", values.clip(0), weights["last_weight"]) + weights["last_bias"]
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    chances: FloatArray = odds / odds.sum(axis=1, keepdims=True)
    return chances

"""The network's input, as daemon/detection/features.cpp computes it."""
from typing import Any

import numpy as np
import scipy.fft
import scipy.signal
from numpy.typing import NDArray

Array = NDArray[Any]
Random = np.random.Generator

RATE = 24000
HOP = 480
FPS = RATE // HOP
BANDS = 48
INPUTS = 128
FLOOR = 1e-5


def triangles(edges: Array, size: int) -> Array:
    """Filters of unit area on edges given in FFT bins."""
    bins = np.arange(size // 2 + 1)[:, None]
    centre = edges[1:-1]
    below = np.maximum(centre - edges[:-2], 1)
    above = np.maximum(edges[2:] - centre, 1)
    weights = np.minimum(1 + (bins - centre) / below,
                         1 - (bins - centre) / above).clip(0)
    return (weights / weights.sum(0)).astype(np.float32)


STEPS = np.arange(BANDS + 2)
BAND_EDGES = 9 * (480 / 9) ** (STEPS / (BANDS + 1)) - 8
BAND_HZ = BAND_EDGES[1:-1] * RATE / 1024
SEMITONE_HZ = 440 * 2 ** ((STEPS + 44 - 69) / 12)
CENTRES_HZ = np.concatenate([BAND_HZ, SEMITONE_HZ[1:-1]])
BANKS = {1024: triangles(BAND_EDGES, 1024),
         2048: triangles(SEMITONE_HZ * 2048 / RATE, 2048)}


def spectra(audio: Array) -> Array:
    """48 bands and 48 semitones. Frame n ends at sample (n + 1) * HOP."""
    parts = []
    for size, bank in BANKS.items():
        padded = np.pad(audio.astype(np.float32), (size - HOP, 0))
        frames = np.lib.stride_tricks.sliding_window_view(padded, size)[::HOP]
        window = scipy.signal.get_window("hann", size).astype(np.float32)
        parts.append(np.abs(scipy.fft.rfft(frames * window)) @ bank
                     * (4 / size))
    return np.concatenate(parts, axis=1)


def decay(values: Array, keep: float) -> Array:
    """Smooth along axis 0, keeping that share of the past at each step."""
    taps = np.array([[1 - keep, 0], [1, -keep]], np.float32)
    return scipy.signal.lfilter(*taps, values, axis=0)


def running_mean(values: Array, frames: float) -> Array:
    """An exponential mean along axis 0, unbiased at the start."""
    keep = np.float32(1 - 1 / frames)
    total = decay(values, float(keep))
    weight = 1 - keep ** np.arange(1, len(values) + 1, dtype=np.float32)
    return total / weight[:, None]


def compress(magnitudes: Array) -> Array:
    level = running_mean(magnitudes.mean(1, keepdims=True), 3 * FPS)
    return np.log(1 + magnitudes * (6 / (level + FLOOR)))


def features(spectrum: Array) -> Array:
    bands = compress(spectrum[:, :BANDS])
    rise = np.diff(bands, axis=0, prepend=np.float32(0)).clip(0)
    notes = compress(spectrum[:, BANDS:])
    new = (notes - running_mean(notes, 12)).clip(0)
    fold = np.tile(np.eye(12, dtype=np.float32), (4, 1)) / 4
    octaves = np.repeat(np.eye(4, dtype=np.float32), 12, axis=0) / 12
    chroma = notes @ fold
    chroma -= chroma.mean(1, keepdims=True)
    recent = running_mean(chroma, 3)
    change = [np.abs(recent - running_mean(chroma, span))
              .mean(1, keepdims=True) for span in (8, 20, 50, 120)]
    return np.concatenate(
        [bands * 0.5 - 0.75, rise * 2, chroma, new @ fold * 3,
         new @ octaves * 3, *(4 * c for c in change)], axis=1)

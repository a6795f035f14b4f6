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
WINDOW = 1024
SLOWER = 4  # Semitones are measured at a lower rate, so over a longer time.
BANDS = 48
NOTES = 60
INPUTS = 133
FLOOR = 1e-5


def triangles(edges: Array) -> Array:
    """Filters of unit area on edges given in FFT bins."""
    bins = np.arange(WINDOW // 2 + 1)[:, None]
    centre = edges[1:-1]
    below = np.maximum(centre - edges[:-2], 1)
    above = np.maximum(edges[2:] - centre, 1)
    weights = np.minimum(1 + (bins - centre) / below,
                         1 - (bins - centre) / above).clip(0)
    return (weights / weights.sum(0)).astype(np.float32)


BAND_EDGES = 9 * (480 / 9) ** (np.arange(BANDS + 2) / (BANDS + 1)) - 8
BAND_HZ = BAND_EDGES[1:-1] * RATE / WINDOW
SEMITONE_HZ = 440 * 2 ** ((np.arange(NOTES + 2) + 32 - 69) / 12)
CENTRES_HZ = np.concatenate([BAND_HZ, SEMITONE_HZ[1:-1]])
BAND_BANK = triangles(BAND_EDGES)
SEMITONE_BANK = triangles(SEMITONE_HZ * WINDOW * SLOWER / RATE)


def magnitudes(audio: Array, hop: int, bank: Array) -> Array:
    padded = np.pad(audio.astype(np.float32), (WINDOW - hop, 0))
    frames = np.lib.stride_tricks.sliding_window_view(padded, WINDOW)[::hop]
    window = scipy.signal.get_window("hann", WINDOW).astype(np.float32)
    return np.abs(scipy.fft.rfft(frames * window)) @ bank * (4 / WINDOW)


def spectra(audio: Array) -> Array:
    """48 bands and 60 semitones. Frame n ends at sample (n + 1) * HOP."""
    taps = (np.sinc((np.arange(32) - 15.5) / SLOWER)
            * np.sin(np.pi * (np.arange(32) + 0.5) / 32) ** 2)
    slow = np.convolve(audio, taps / taps.sum())[SLOWER - 1:len(audio):SLOWER]
    return np.hstack([magnitudes(audio, HOP, BAND_BANK),
                      magnitudes(slow, HOP // SLOWER, SEMITONE_BANK)])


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


def level(magnitudes: Array) -> Array:
    return running_mean(magnitudes.mean(1, keepdims=True), 3 * FPS) + FLOOR


def compress(magnitudes: Array) -> Array:
    return np.log(1 + magnitudes * (6 / level(magnitudes)))


def rises(bands: Array) -> Array:
    return np.diff(bands, axis=0, prepend=np.float32(0)).clip(0)


def folded(notes: Array) -> Array:
    """The mean over whole octaves."""
    octaves = notes.shape[1] // 12
    return notes @ np.tile(np.eye(12, dtype=np.float32) / octaves,
                           (octaves, 1))


def grouped(values: Array, size: int) -> Array:
    """The means of so many neighbours along the last axis."""
    return values @ np.repeat(np.eye(values.shape[-1] // size,
                                     dtype=np.float32) / size, size, axis=0)


def centred(values: Array) -> Array:
    return values - values.mean(-1, keepdims=True)


def features(spectrum: Array) -> Array:
    bands = compress(spectrum[:, :BANDS])
    notes = compress(spectrum[:, BANDS:])
    new = (notes - running_mean(notes, 12)).clip(0)
    harmony = np.hstack([centred(folded(notes[:, 12:])),
                         centred(folded(notes[:, :24]))])
    recent = running_mean(harmony, 3)
    change = [grouped(np.abs(recent - running_mean(harmony, span)), 12)
              for span in (8, 20, 50, 120)]
    return np.concatenate(
        [bands * 0.5 - 0.75, rises(bands) * 2, harmony[:, :12],
         folded(new) * 3, grouped(new, 12) * 3, *(4 * c for c in change)],
        axis=1)

"""The beat network's input, as daemon/detection/beat_features.cpp has it.

None of it depends on the key or the gain. Most of it says how alike the beat
is to earlier ones.
"""
import numpy as np

from features import (BANDS, Array, centred, compress, folded, grouped, level,
                      rises, running_mean)

SLOTS = 4
LAGS = [1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 32]
# A beat is also compared with the most alike of those so long before it.
MEMORY = range(24, 129)
# The sizes of the features' kinds, in their order.
KINDS = [24, 12, 12, 12, 12, 1, 12, 12, 12, 12, 2]
INPUTS = sum(KINDS)
TURNS = (np.arange(12)[:, None] + np.arange(12)) % 12


def textures(spectrum: Array) -> Array:
    """For each frame 12 levels, 12 rises, the chroma and the bass notes."""
    bands = compress(spectrum[:, :BANDS])
    notes = compress(spectrum[:, BANDS:])
    return np.hstack([grouped(bands, 4) + np.log(level(spectrum[:, :BANDS])),
                      grouped(rises(bands), 4), folded(notes[:, 12:]),
                      folded(notes[:, :24])])


def by_slot(frames: Array, position: Array, beats: int) -> Array:
    """The mean of the frames that end in each quarter of each beat."""
    edges = np.searchsorted(position, np.arange(beats * SLOTS + 1) / SLOTS)
    total = np.vstack([0 * frames[:1], np.cumsum(frames, 0, np.float64)])
    means = np.diff(total[edges], axis=0) / np.diff(edges).clip(1)[:, None]
    return means.reshape(beats, SLOTS, -1).astype(np.float32)


def unit(values: Array) -> Array:
    values = centred(values)
    return values / (np.linalg.norm(values, axis=1, keepdims=True) + 0.1)


def intervals(notes: Array, before: Array) -> Array:
    """How well the notes fit the earlier ones, up by 0 to 11 semitones."""
    return np.einsum("bkn,bn->bk", notes[:, TURNS], before)


def likeness(values: Array) -> Array:
    """From 0 to 1 for each two beats; 0 before the first beat."""
    squares = np.square(values).sum(1)
    apart = squares[:, None] + squares - 2 * values @ values.T
    return np.pad(1 / (1 + apart.clip(0)), ((0, 0), (MEMORY.stop, 0)))


def beat_features(slots: Array, seconds: Array) -> Array:
    """From `by_slot` and the length of each beat."""
    timbre = slots[:, :, :12].mean(1)
    rhythm = slots[:, :, 12:24].reshape(len(slots), -1)
    # The long window still holds the last beat's notes in the first slot.
    chroma, bass = map(unit, np.split(slots[:, 1:, 24:].mean(1), 2, 1))
    key = unit(running_mean(chroma, 48))
    beat = np.arange(len(slots))[:, None]
    parts = [grouped(rhythm, 2) * 6, (timbre - running_mean(timbre, 16)) * 1.5,
             intervals(bass, np.vstack([0 * bass[:1], bass[:-1]])) * 1.5,
             intervals(chroma, key) * 1.5, intervals(bass, key) * 1.5,
             np.log(seconds[:, None] * 2) * 2]
    for values in ((timbre - timbre[0]) * 1.2, rhythm * 3, chroma * 1.5,
                   bass * 1.5):
        alike = likeness(values) * 3
        parts += [alike[beat, beat + MEMORY.stop - np.array(LAGS)] - 1,
                  alike[beat, beat + MEMORY.stop - np.array(MEMORY)].max(
                      1, keepdims=True) - 1]
    for values in (centred(timbre), chroma):
        parts.append(2 * np.linalg.norm(
            running_mean(values, 12) - running_mean(values, 96), axis=1,
            keepdims=True))
    return np.hstack(parts)

"""Training examples for the beat network: clips, cut and blended."""
import numpy as np

import batches
from batches import OCTAVES, Library
from beat_features import KINDS, beat_features, by_slot, textures
from clips import Clip
from features import FPS, Array, Random, decay
from score import pick, wander

BEATS = 160
SHARES = {"recorded": 46, "midi": 17, "composed": 16, "module": 11,
          "groove": 10}
# A beat's labels: its place in the bar, the metre, its bar in the phrase, how
# many bars that is known within, and whether a song has just begun.
IS_NEW = 4


def labels_of(clip: Clip, beats: Array) -> Array:
    lines = np.concatenate([[0], clip.sections, [0]])
    section = np.searchsorted(clip.sections, beats, "right")
    bars = (lines[section + 1] - lines[section]) / clip.meter
    inside = (section > 0) & (section < len(clip.sections))
    known = np.where(inside & (bars % 4 == 0), 8 - bars % 8, 1)
    return np.stack([beats % clip.meter, 0 * beats + clip.meter,
                     (beats - lines[section]) // clip.meter % 8, known,
                     0 * beats], 1)


def period(clip: Clip) -> float:
    return float(np.diff(clip.beats).mean())


def song(rng: Random, library: Library) -> Clip:
    while True:
        clip = batches.any_clip(rng, library, SHARES)
        if len(clip.beats) > 36:
            return clip


def break_down(rng: Random, power: Array, position: Array,
               labels: Array) -> None:
    """A filter takes the bass for whole phrases, and noise may swell."""
    lines = np.flatnonzero((labels[:, 0] == 0) & (labels[:, 2] % 4 == 0)
                           & (labels[:, 3] > 1))
    if not len(lines):
        return
    line = pick(rng, lines.tolist())
    start, end = np.searchsorted(position, [
        line, line + labels[line, 1] * pick(rng, [4, 8, 8, 16])])
    power[start:end] *= 10 ** (-rng.uniform(1, 2.4) * (
        rng.uniform(-3, -0.5) - OCTAVES).clip(0))
    swell = np.linspace(-1, 1, end - start).clip(0)[:, None] ** 3
    power[start:end] += swell * (OCTAVES > 0.5) * 10 ** -rng.uniform(1.5, 4)


def mix(rng: Random, library: Library) -> tuple[Array, Array]:
    """The features and the labels of each beat."""
    lengths = np.zeros(BEATS)
    labels = np.zeros((BEATS, 5))
    parts = []
    end = 0
    clip = song(rng, library)
    while end < BEATS:
        last, clip = clip, song(rng, library) if end else clip
        first = int(rng.integers(max(len(clip.beats) - 100, 16)))
        # A DJ mostly comes in and goes out on the line of a phrase.
        if rng.random() < (0.7 if end else 0.1):
            first = int(max([0, *clip.sections[clip.sections <= first]]))
        overlap = 0
        if (end > 40 and clip.meter == last.meter and len(clip.beats) > 70
                and abs(np.log(period(clip) / lengths[end - 1])) < 0.15):
            overlap = pick(rng, [16, 16, 32])
            first += int(labels[end - overlap, 0] - first) % clip.meter
        start = end - overlap
        stop = min(start + len(clip.beats) - 1 - first, BEATS,
                   start + int(rng.integers(70, 400)))
        line = max([0, *clip.sections[clip.sections <= stop - start + first]])
        spare = int(stop - start + first - line) % (4 * clip.meter)
        if end + spare < stop < BEATS and rng.random() < 0.7:
            stop -= spare
        lengths[end:stop] = lengths[end - 1] if overlap else np.clip(
            period(clip) * np.exp(rng.uniform(-0.12, 0.12)), 0.3, 0.95)
        swap = start + overlap // 2
        labels[swap:stop] = labels_of(clip, np.arange(swap, stop) - start
                                      + first)
        if end:
            labels[start:end + 32, IS_NEW] = np.nan
            labels[end + 4:min(end + 20, stop), IS_NEW] = 1
        parts.append((clip, first, start, overlap, stop))
        end = stop

    times = np.append(0, np.cumsum(lengths))
    position = np.interp((np.arange(int(times[-1] * FPS)) + 1) / FPS, times,
                         np.arange(BEATS + 1))
    power = np.zeros((len(position), len(OCTAVES)), np.float32)
    for clip, first, start, overlap, stop in parts:
        low, swap, alone, high = np.searchsorted(
            position, [start, start + overlap // 2, start + overlap, stop])
        if high - low < 2:
            continue
        part = batches.transposed(rng, batches.power_at(
            clip, clip.frames(position[low:high] - start + first)))
        fade = np.linspace(0, 2, alone - low, dtype=np.float32)[:, None]
        part[:alone - low] *= fade.clip(0, 1) ** 2
        power[low:alone] *= (2 - fade).clip(0, 1) ** 2
        part[:swap - low, OCTAVES < -2.3] *= 0.01
        power[swap:alone, OCTAVES < -2.3] *= 0.01
        power[low:high] += part * np.exp(rng.normal() * 0.3)
    if rng.random() < 0.3:
        break_down(rng, power, position, labels)
    if rng.random() < 0.2:
        power += decay(power, 10 ** (-6 / FPS / rng.uniform(0.3, 2)))
    if rng.random() < 0.4:
        noise = pick(rng, library["noise"])
        talk = batches.power_at(noise, np.arange(rng.integers(
            5 * FPS, len(noise.spectrum))))
        part = power[rng.integers(len(power)):][:len(talk)]
        part *= rng.uniform(0.1, 1)
        part += talk[:len(part)] * 10 ** -rng.uniform(-0.3, 1.5)
    # A tracker's beats are a little off.
    heard = position + 0.025 * rng.normal() + 0.015 * np.interp(
        position, np.arange(BEATS), wander(rng, BEATS, 2))
    spectrum = np.sqrt(power * batches.colour(rng) * 1e-4)
    return beat_features(by_slot(textures(spectrum), heard, BEATS),
                         lengths), labels


def batch(rng: Random, library: Library, size: int) -> tuple[Array, Array]:
    inputs, labels = zip(*(mix(rng, library) for _ in range(size)))
    return (np.stack(inputs, 1, dtype=np.float32),
            np.stack(labels, 1, dtype=np.float32))


def disturbed(rng: Random, inputs: Array, mean: Array) -> Array:
    """Leaves whole kinds of feature out, and bends the rest. Without this the
    network learns the pieces by heart."""
    size = (inputs.shape[1], len(KINDS))
    gain = (rng.random(size) > 0.2) * np.exp(rng.normal(0, 0.2, size))
    return (mean + (inputs - mean) * np.repeat(gain, KINDS, 1)
            + rng.normal(0, 0.2, inputs.shape[1:])).astype(np.float32)

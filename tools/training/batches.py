"""Training examples: excerpts of clips, cut together and degraded."""
from pathlib import Path

import numpy as np

import clips
from features import (BANDS, CENTRES_HZ, FPS, NOTES, Array, Random, decay,
                      features)
from score import pick

FRAMES = 15 * FPS
# A frame's labels: position in beats, BPM, metre, is music, has a kick.
KICK = 4
NO_MUSIC = [np.nan, np.nan, 0, 0, 0]
SHARES = {"composed": 21, "midi": 14, "groove": 10, "module": 7, "noise": 6,
          "recorded": 30, "pulse": 16}
OCTAVES = np.log2(CENTRES_HZ / 1000).astype(np.float32)
Library = dict[str, list[clips.Clip]]


def load_library(folder: Path) -> Library:
    found = {kind: [clips.load(path)
                    for path in sorted(folder.glob(f"{kind}-*.npz"))]
             for kind in SHARES}
    return {kind: members for kind, members in found.items() if members}


def any_clip(rng: Random, library: Library,
             shares: dict[str, int]) -> clips.Clip:
    kinds = [kind for kind in library for _ in range(shares.get(kind, 0))]
    return pick(rng, library[pick(rng, kinds)])


def power_at(clip: clips.Clip, frames: Array) -> Array:
    """Power spectra of unit mean, between the clip's frames."""
    frames = frames.clip(0, len(clip.spectrum) - 2)
    whole = frames.astype(int)
    part = (frames - whole).astype(np.float32)[:, None]
    span = clip.spectrum[whole[0]:whole[-1] + 2].astype(np.float32)
    whole -= whole[0]
    power = np.square(span[whole] * (1 - part) + span[whole + 1] * part)
    return power / (power[:, :BANDS].mean() + 1e-12)


def excerpt(rng: Random, clip: clips.Clip) -> tuple[Array, Array]:
    """Power spectra, and a row of labels for each frame."""
    steps = np.ones(FRAMES)
    if rng.random() < 0.5:
        steps *= np.exp(rng.uniform(-0.15, 0.15))
    if len(clip.beats):
        # Few listeners would count a pulse outside this range as the beat.
        bpm = 60 / np.diff(clip.beats).mean()
        steps = steps.clip(66 / bpm, rng.uniform(170, 200) / bpm)
        if rng.random() < 0.3:
            steps *= np.exp(np.interp(np.arange(FRAMES), np.linspace(
                0, FRAMES, 6), np.cumsum(rng.normal(size=6)) * 0.02))
        elif rng.random() < 0.1:
            steps[rng.integers(FRAMES):] *= np.exp(rng.uniform(-0.2, 0.2))
    frames = np.cumsum(steps)
    frames += rng.integers(max(len(clip.spectrum) - frames[-1] - 1, 1))
    frames = frames.clip(0, len(clip.spectrum) - 2)
    position = clip.position(frames)
    labels = np.stack([position, np.gradient(position) * FPS * 60,
                       np.full(FRAMES, clip.meter),
                       np.full(FRAMES, len(clip.beats) > 0),
                       clip.kicks[frames.round().astype(int)]
                       if len(clip.kicks) else np.full(FRAMES, np.nan)], 1)
    return power_at(clip, frames), labels


def blended(rng: Random, power: Array, labels: Array,
            other: clips.Clip) -> Array:
    """Lays another clip over an excerpt, bar on bar, if it fits."""
    position, bpm, meter = labels[:, :3].T
    spare = len(other.beats) - 2 * other.meter - np.ptp(position)
    if (not 0 < meter[0] == other.meter or not spare > 1
            or abs(np.log(bpm[0] * np.diff(other.beats).mean() / 60)) > 0.25):
        return power
    shift = (rng.integers(spare) // other.meter - position[0] // other.meter)
    labels[:, KICK] = np.nan
    return power + 10 ** -rng.uniform(0, 1) * power_at(
        other, other.frames(position + shift * other.meter))


def colour(rng: Random) -> Array:
    """A power gain for each band: tilt, ripple and cut-offs."""
    decibels = (OCTAVES * rng.normal() * 1.5 + rng.normal() * 3
                * np.sin(OCTAVES * rng.uniform(0.7, 3) + rng.uniform(0, 7)))
    if rng.random() < 0.2:
        decibels -= 18 * (OCTAVES - rng.uniform(0, 3.3)).clip(0)
    if rng.random() < 0.2:
        decibels -= 12 * (rng.uniform(-4, -1.3) - OCTAVES).clip(0)
    return (10 ** (decibels / 10)).astype(np.float32)


def transposed(rng: Random, power: Array) -> Array:
    semitones = rng.integers(-4, 5)
    return power[:, np.concatenate([
        (np.arange(BANDS) + int(semitones / 2.5)).clip(0, BANDS - 1),
        (np.arange(NOTES) + semitones).clip(0, NOTES - 1) + BANDS])]


def swept(rng: Random, power: Array, labels: Array) -> None:
    """A DJ's filter takes the bass or the treble out, for a while."""
    part = slice(*sorted(rng.integers(-FRAMES, 2 * FRAMES, 2).clip(0, FRAMES)))
    high_pass = rng.random() < 0.65
    beyond = (rng.uniform(-2.5, 0) - OCTAVES) * (1 if high_pass else -1)
    power[part] *= 10 ** (-rng.uniform(1.2, 2.4) * beyond.clip(0))
    if high_pass:
        labels[part, KICK] = np.nan


def example(rng: Random, library: Library) -> tuple[Array, Array]:
    power, labels = excerpt(rng, any_clip(rng, library, SHARES))
    if rng.random() < 0.35:
        power = blended(rng, power, labels, any_clip(rng, library, SHARES))
    if rng.random() < 0.15:
        swept(rng, power, labels)
    if rng.random() < 0.22:
        cut = rng.integers(2 * FPS, FRAMES - 3 * FPS)
        other, other_labels = excerpt(rng, any_clip(rng, library, SHARES))
        power[:cut] = other[:cut] * np.exp(rng.normal())
        labels[:cut] = other_labels[:cut]
    elif rng.random() < 0.15:
        start = rng.integers(3 * FPS, FRAMES)
        gap = slice(start, start + rng.integers(10, 2 * FPS))
        power[gap] *= 10 ** -rng.uniform(0.5, 5)
        labels[gap, KICK] = np.nan
    elif rng.random() < 0.1:
        cut = rng.integers(5 * FPS)
        power[:cut] = 0
        labels[:cut] = NO_MUSIC
    elif rng.random() < 0.06:
        cut = rng.integers(4 * FPS, FRAMES - 3 * FPS)
        floor, _ = excerpt(rng, pick(rng, library["noise"]))
        power[cut:] = floor[cut:] * 10 ** -rng.uniform(1.5, 7)
        labels[cut:, KICK] = 0
        labels[cut + 3 * FPS // 2:] = NO_MUSIC
    power = transposed(rng, power)
    if rng.random() < 0.2:
        keep = 10 ** (-6 / FPS / rng.uniform(0.3, 2))
        tail = decay(np.vstack([power[:1], power[:-1]]), keep)
        power += tail * rng.uniform(0.1, 1.5) * rng.standard_exponential(
            power.shape, np.float32) ** 0.5
    if rng.random() < 0.4:
        noise, _ = excerpt(rng, pick(rng, library["noise"]))
        start = rng.integers(FRAMES) if rng.random() < 0.25 else 0
        power[start:] += noise[start:] * 10 ** -rng.uniform(
            -0.5 if start else 0.3, 2.2)
    gain = colour(rng) * 10 ** rng.uniform(-7, -2)
    while rng.random() < 0.45:
        notch = np.abs(OCTAVES - rng.uniform(-4, 3.5)) < rng.uniform(0.3, 1.2)
        gain[notch] *= 0.01
    return features(np.sqrt(power * gain)), labels


def batch(rng: Random, library: Library, size: int) -> tuple[Array, Array]:
    inputs, labels = zip(*(example(rng, library) for _ in range(size)))
    return (np.stack(inputs, 1, dtype=np.float32),
            np.stack(labels, 1, dtype=np.float32))

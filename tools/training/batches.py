"""Training examples: excerpts of clips, cut together and degraded."""
from pathlib import Path

import numpy as np

import clips
from features import BANDS, CENTRES_HZ, FPS, Array, Random, decay, features
from score import pick

FRAMES = 14 * FPS
POSITION, BPM, METER, MUSIC = range(4)
SHARES = {"composed": 30, "midi": 18, "groove": 12, "module": 12, "noise": 6,
          "recorded": 30}
OCTAVES = np.log2(CENTRES_HZ / 1000).astype(np.float32)
Library = dict[str, list[clips.Clip]]


def load_library(folder: Path) -> Library:
    found = {kind: [clips.load(path)
                    for path in sorted(folder.glob(f"{kind}-*.npz"))]
             for kind in SHARES}
    return {kind: members for kind, members in found.items() if members}


def excerpt(rng: Random, clip: clips.Clip) -> tuple[Array, Array]:
    """Power spectra of unit mean, and a row of labels for each frame."""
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
    frames = np.cumsum(steps)
    frames += rng.integers(max(len(clip.spectrum) - frames[-1] - 1, 1))
    frames = frames.clip(0, len(clip.spectrum) - 2)
    whole = frames.astype(int)
    part = (frames - whole).astype(np.float32)[:, None]
    span = clip.spectrum[whole[0]:whole[-1] + 2].astype(np.float32)
    whole -= whole[0]
    power = np.square(span[whole] * (1 - part) + span[whole + 1] * part)
    position = clip.position(frames)
    labels = np.stack([position, np.gradient(position) * FPS * 60,
                       np.full(FRAMES, clip.meter),
                       np.full(FRAMES, len(clip.beats) > 0)], 1)
    return power / (power[:, :BANDS].mean() + 1e-12), labels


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
    index = np.arange(BANDS)
    return power[:, np.concatenate([
        (index + int(semitones / 2.5)).clip(0, BANDS - 1),
        (index + semitones).clip(0, BANDS - 1) + BANDS])]


def example(rng: Random, library: Library) -> tuple[Array, Array]:
    shares = np.array([SHARES[kind] for kind in library])

    def any_excerpt() -> tuple[Array, Array]:
        kind = rng.choice(list(library), p=shares / shares.sum())
        return excerpt(rng, pick(rng, library[kind]))

    power, labels = any_excerpt()
    if rng.random() < 0.25:
        cut = rng.integers(2 * FPS, FRAMES - 3 * FPS)
        other, other_labels = any_excerpt()
        power[:cut] = other[:cut] * np.exp(rng.normal())
        labels[:cut] = other_labels[:cut]
    elif rng.random() < 0.15:
        start = rng.integers(3 * FPS, FRAMES)
        power[start:start + rng.integers(10, 2 * FPS)] *= 10 ** -rng.uniform(
            0.5, 5)
    elif rng.random() < 0.1:
        cut = rng.integers(5 * FPS)
        power[:cut] = 0
        labels[:cut] = [np.nan, np.nan, 0, 0]
    elif rng.random() < 0.06:
        cut = rng.integers(4 * FPS, FRAMES - 3 * FPS)
        floor, _ = excerpt(rng, pick(rng, library["noise"]))
        power[cut:] = floor[cut:] * 10 ** -rng.uniform(1.5, 7)
        labels[cut + 3 * FPS // 2:] = [np.nan, np.nan, 0, 0]
    power = transposed(rng, power)
    if rng.random() < 0.2:
        keep = 10 ** (-6 / FPS / rng.uniform(0.3, 2))
        tail = decay(np.vstack([power[:1], power[:-1]]), keep)
        power += tail * rng.uniform(0.1, 1.5) * rng.standard_exponential(
            power.shape, np.float32) ** 0.5
    if rng.random() < 0.4:
        noise, _ = excerpt(rng, pick(rng, library["noise"]))
        power += noise * 10 ** -rng.uniform(0.4, 2.5)
    gain = colour(rng) * 10 ** rng.uniform(-7, -2)
    if rng.random() < 0.3:
        notch = np.abs(OCTAVES - rng.uniform(-4, 3.5)) < rng.uniform(0.3, 1.2)
        gain[notch] *= 0.01
    return features(np.sqrt(power * gain)), labels


def batch(rng: Random, library: Library, size: int) -> tuple[Array, Array]:
    inputs, labels = zip(*(example(rng, library) for _ in range(size)))
    return (np.stack(inputs, 1, dtype=np.float32),
            np.stack(labels, 1, dtype=np.float32))

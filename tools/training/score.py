"""Notes in beats, and how a band plays them: swing, drift and rubato."""
from dataclasses import dataclass
from typing import Any, Sequence

import numpy as np
import scipy.ndimage

from features import Array, Random

DRUMS = 9
SECONDS = 40
START, LENGTH, CHANNEL, PITCH, VELOCITY = range(5)


@dataclass
class Score:
    """Beat 0 is a downbeat. A row of notes has the five columns above."""

    notes: Array
    programs: dict[int, int]
    bpm: float
    meter: int
    swing: float = 0.5
    swing_unit: float = 1.0
    electronic: bool = False
    sections: tuple[int, ...] = ()  # Their first beats, if they are known.


def pick(rng: Random, options: Sequence[Any]) -> Any:
    return options[rng.integers(len(options))]


def wander(rng: Random, count: int, span: float) -> Array:
    """Smooth noise of unit deviation that changes over about span steps."""
    noise = scipy.ndimage.gaussian_filter1d(rng.normal(size=count), span)
    return noise * np.sqrt(3.5 * span)


def beat_times(rng: Random, score: Score) -> Array:
    count = int(SECONDS * score.bpm / 60 * 1.5) + 16
    stretch = np.zeros(count)
    drums = (score.notes[:, CHANNEL] == DRUMS).any()
    if not score.electronic and rng.random() < 0.6:
        stretch += wander(rng, count, 8) * rng.uniform(0, 0.02)
        stretch += rng.normal(size=count) * rng.uniform(0, 0.01)
    if not drums and not score.electronic and rng.random() < 0.5:
        phrase = score.meter * pick(rng, [2, 4, 4, 8])
        ending = (np.arange(count) % phrase / (phrase - 1)) ** 6
        stretch += ending * rng.uniform(0, 0.2)
        stretch += wander(rng, count, 2.5) * rng.uniform(0.01, 0.06)
    if rng.random() < 0.08:
        ramp = (np.arange(count) - rng.uniform(8, 40)) / rng.uniform(1, 30)
        stretch += ramp.clip(0, 1) * rng.uniform(-0.18, 0.18)
    lengths = 60 / score.bpm * np.exp(stretch)
    return rng.uniform(0.05, 0.5) + np.append(0, np.cumsum(lengths))


def perform(rng: Random, score: Score) -> tuple[Array, Array]:
    """Return the notes in seconds, and the time of each beat."""
    beats = beat_times(rng, score)

    def seconds(position: Array) -> Array:
        whole, part = np.divmod(position / score.swing_unit, 1)
        swung = whole + np.interp(part, [0, 0.5, 1], [0, score.swing, 1])
        return np.interp(swung * score.swing_unit,
                         np.arange(len(beats)), beats)

    notes = score.notes.copy()
    end = seconds(notes[:, START] + notes[:, LENGTH])
    notes[:, START] = seconds(notes[:, START])
    notes[:, LENGTH] = np.maximum(end - notes[:, START], 0.03)
    if not score.electronic and rng.random() < 0.7:
        loose = rng.uniform(0.002, 0.016)
        drums = notes[:, CHANNEL] == DRUMS
        lean = rng.normal(size=16)[notes[:, CHANNEL].astype(int)] * 0.5
        error = rng.normal(size=len(notes))
        notes[:, START] += loose * np.where(drums, error / 2, error + lean)
        notes[:, VELOCITY] *= 1 + rng.normal(size=len(notes)) * 0.1
    notes[:, START] = notes[:, START].clip(0)
    notes[:, VELOCITY] = notes[:, VELOCITY].clip(8, 127)
    return notes[notes[:, START] < SECONDS], beats


def melody(rng: Random, score: Score, channel: int) -> Array:
    """Phrases over whatever harmony the score has."""
    pitched = score.notes[score.notes[:, CHANNEL] != DRUMS]
    phrase = score.meter * pick(rng, [2, 2, 4])
    lengths = pick(rng, [[.5, .5, 1, 1, 1.5, 2], [.25, .5, .5, .75, 1],
                         [1, 1, 2, .5, 3], [.5, .5, .5, 1]])
    centre = pitch = rng.uniform(52, 74)
    rows = []
    rhythm: list[float] = []
    for first in range(0, int(score.notes[:, START].max()), phrase):
        if not rhythm or rng.random() < 0.4:
            rhythm = [pick(rng, [-1, -.5, 0, 0, 0, .5, 1])]
            while rhythm[-1] < phrase * 0.7:
                rhythm.append(rhythm[-1] + pick(rng, lengths))
        if rng.random() < 0.15:
            continue
        for start, end in zip(rhythm, rhythm[1:]):
            near = pitched[np.abs(pitched[:, START] - first - start) < 1.5]
            pitch += rng.normal() * 2.5 + (centre - pitch) * 0.3
            steps = (near[:, PITCH] - round(pitch) + 6) % 12 - 6
            step = steps[np.abs(steps).argmin()] if len(steps) else 0
            rows.append([max(first + start, 0), (end - start) * 0.95, channel,
                         round(pitch) + step, rng.uniform(75, 110)])
    return np.array(rows).reshape(-1, 5)

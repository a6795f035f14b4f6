"""Turns a score into a produced recording, and plays it in a room."""
from pathlib import Path

import numpy as np
import scipy.signal

import instruments
from features import RATE, Array, Random, running_mean
from instruments import band
from score import (CHANNEL, DRUMS, PITCH, START, Score, melody, perform, pick,
                   wander)

LEAD = 15


def level(audio: Array, decibels: float = 0) -> Array:
    gain = 10 ** (decibels / 20) / (float(audio.std()) + 1e-7)
    return (audio * gain).astype(np.float32)


def reverb(rng: Random, audio: Array, seconds: float, wet_db: float) -> Array:
    t = np.arange(int(seconds * RATE)) / RATE
    tail = rng.normal(size=len(t)) * 10 ** (-3 * t / seconds)
    tail[t < rng.uniform(0.004, 0.03)] = 0
    tail = band(tail, 60, rng.uniform(2500, 9000))
    tail *= 10 ** (wet_db / 20) / np.linalg.norm(tail)
    tail[0] = 1
    return scipy.signal.oaconvolve(audio, tail)[:len(audio)]


def master(rng: Random, audio: Array) -> Array:
    """Compress, then drive into a soft clipper."""
    blocks = level(audio).reshape(-1, 48)
    power = running_mean((blocks ** 2).mean(1, keepdims=True),
                         rng.uniform(5, 80))
    squeezed = blocks * np.maximum(power, 0.1) ** -rng.uniform(0, 0.4)
    return np.tanh(level(squeezed.ravel(), rng.uniform(-16, 0)))


def room(rng: Random, audio: Array) -> Array:
    heard = reverb(rng, audio, rng.uniform(0.3, 1.8), rng.uniform(-8, 6))
    return band(heard, rng.uniform(50, 350), rng.uniform(3500, 11000), 2)


def ducking(rng: Random, kicks: Array) -> Array:
    gain = np.zeros(instruments.SAMPLES, np.float32)
    dip = np.linspace(rng.uniform(0.5, 1), 0, int(rng.uniform(.1, .35) * RATE))
    for start in kicks:
        instruments.add(gain, start, dip)
    return (1 - gain).clip(0)


def drum_track(rng: Random, drums: Array, electronic: bool,
               sounds: dict[str, list[Path]]) -> Array:
    if rng.random() < (0.45 if electronic else 0.05):
        return instruments.drum_machine(rng, drums, [])
    if rng.random() < 0.55:
        return instruments.drum_machine(rng, drums, sounds["drums"])
    return instruments.sampled(
        rng, pick(rng, sounds["fonts"] + 2 * sounds["kits"]), drums, {})


def produce(rng: Random, score: Score,
            sounds: dict[str, list[Path]]) -> tuple[Array, Array, Array]:
    """Return the audio, and the times of its beats and its bass drum."""
    if rng.random() < 0.65 and (score.notes[:, CHANNEL] != DRUMS).any():
        score.notes = np.vstack([score.notes[score.notes[:, CHANNEL] != LEAD],
                                 melody(rng, score, LEAD)])
        score.programs[LEAD] = int(rng.integers(88))
    notes, beats = perform(rng, score)
    channel = notes[:, CHANNEL]
    drums = notes[channel == DRUMS]
    if len(drums) <= 20:
        drums = drums[:0]
    kicks = drums[np.isin(drums[:, PITCH], (35, 36)), START]
    sung = (channel == LEAD) & (rng.random() < 0.65)
    synthetic = (rng.random(16) < 0.5 * score.electronic)[channel.astype(int)]
    synthetic &= (channel != DRUMS) & ~sung
    mix = level(instruments.sampled(
        rng, pick(rng, sounds["fonts"]),
        notes[(channel != DRUMS) & ~sung & ~synthetic], score.programs))
    if rng.random() < 0.15:
        amplified = band(np.tanh(mix * rng.uniform(2, 20)), 90, 4500, 2)
        mix = level(level(amplified) + mix * 0.5)
    for n in np.unique(channel[synthetic]):
        mix += level(instruments.synthesiser(rng, notes[channel == n]),
                     rng.uniform(-9, 0))
    if score.electronic and rng.random() < 0.5:
        mix *= ducking(rng, kicks)
    mix = level(mix)
    if sung.any():
        mix += level(instruments.singer(rng, notes[sung]), rng.uniform(-7, 4))
    if rng.random() < 0.2:
        delay = int(60 / score.bpm * pick(rng, [0.5, 0.75, 1]) * RATE)
        mix[delay:] += mix[:-delay] * rng.uniform(0.15, 0.5)
    if rng.random() < 0.8:
        mix = reverb(rng, mix, rng.uniform(0.4, 2.5), rng.uniform(-16, 0))
    if len(drums):
        kit = drum_track(rng, drums, score.electronic, sounds)
        if rng.random() < 0.4:
            kit = master(rng, reverb(rng, kit, rng.uniform(0.2, 1.2), -10))
        mix = level(mix) + level(
            kit, rng.uniform(-12, 2) + 4 * score.electronic)
    swell = np.exp(wander(rng, 600, 40) * rng.uniform(0, 0.2))
    mix = (mix.reshape(600, -1) * swell[:, None]).ravel()
    return master(rng, mix), beats, kicks

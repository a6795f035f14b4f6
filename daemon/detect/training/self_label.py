"""Labels real recordings with the network itself, where it is consistent.

One smooth pulse is fitted to half a minute of the network's output. Where
the fit is convincing it also labels the stretches that the network got
wrong, which is what the next round learns from.
"""
from pathlib import Path

import numpy as np
import scipy.ndimage
import soundfile
import torch

import corpus
import network
import render
import studio
from clips import STORED_GAIN, Clip, load
from features import FPS, Array, features, spectra

WINDOW = 32 * FPS
WARM_UP = 4 * FPS
LONGEST_SECONDS = 170


def extract(work: Path) -> None:
    """Store the spectra of every recording that is long enough."""
    for path in corpus.files(work, corpus.RECORDINGS, ".ogg", ".wav", ".mp3"):
        target = work / "unlabelled" / f"{path.stat().st_size}.npz"
        if target.exists() or path.stat().st_size < 300_000:
            continue
        try:
            about = soundfile.info(path)
            if about.duration < 45:
                continue
            audio = render.read(path, 0, LONGEST_SECONDS * about.samplerate)
        except soundfile.LibsndfileError:
            continue
        Clip(spectra(studio.level(audio, -20)), np.zeros(0), 0).save(target)


def fit_beats(phase: Array) -> Array | None:
    """Beat times from each frame's distribution of beat phase."""
    turns = np.arange(network.PHASES) / network.PHASES
    pointer = phase @ np.exp(2j * np.pi * turns)
    size = 1 << 16
    hertz = np.abs(np.fft.fft(pointer, size)).argmax() / size * FPS
    if not 66 < hertz * 60 < 190:
        return None
    times = (np.arange(len(pointer)) + 1) / FPS
    residual = pointer * np.exp(-2j * np.pi * hertz * times)
    steady = abs(residual.mean())
    drift = scipy.ndimage.gaussian_filter1d(residual, 1.5 * FPS)
    if steady > 0.4 and steady > 0.94 * np.abs(drift).mean():
        offset = np.full(len(times), np.angle(residual.mean()))
    elif np.abs(drift).mean() > 0.6 and np.abs(drift).min() > 0.3:
        offset = np.unwrap(np.angle(drift))
        if np.abs(np.diff(offset)).max() * FPS / (2 * np.pi) > 0.04 * hertz:
            return None
    else:
        return None
    position = hertz * times + offset / (2 * np.pi)
    return np.interp(np.arange(np.ceil(position[0]), position[-1]),
                     position, times)


def fit_bars(bar: Array, beats: Array) -> tuple[int, int]:
    """The first downbeat's index and the meter, or zeros when unsure."""
    middles = ((beats[:-1] + beats[1:]) / 2 * FPS).astype(int) - 1
    chances = bar[middles].reshape(len(middles), 7, 4).sum(2)
    n = np.arange(len(middles))
    support = {(first, meter): chances[n, base + (n - first) % meter].mean()
               for meter, base in ((4, 0), (3, 4)) for first in range(meter)}
    second, best = sorted(support, key=support.__getitem__)[-2:]
    sure = support[best] > max(0.42, 1.7 * support[second])
    return best if sure else (0, 0)


def forget(work: Path) -> None:
    for stale in work.glob("*/recorded-*.npz"):
        stale.unlink()


def label(work: Path, model: network.Network) -> None:
    forget(work)
    tried = kept = 0
    for path in sorted((work / "unlabelled").glob("*.npz")):
        spectrum = load(path).spectrum.astype(np.float32) / STORED_GAIN
        with torch.no_grad():
            outputs = model(torch.from_numpy(features(spectrum))[:, None])
        phase, _, bar, *_ = (part.softmax(-1).numpy() for part in
                             outputs[:, 0].split(network.OUTPUTS, -1))
        for start in range(WARM_UP, len(phase) - WINDOW, WINDOW * 3 // 4):
            window = slice(start, start + WINDOW)
            tried += 1
            beats = fit_beats(phase[window])
            if beats is None:
                continue
            first, meter = fit_bars(bar[window], beats)
            folder = "held-out" if corpus.held_out(path.stem) else "clips"
            Clip(spectrum[window], beats[first:], meter).save(
                work / folder / f"recorded-{path.stem}-{start}.npz")
            kept += 1
    print(f"labelled {kept} of {tried} excerpts of recordings", flush=True)

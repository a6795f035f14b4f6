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


def listen(model: network.Network, clip: Clip) -> tuple[Array, Array]:
    """Each frame's distributions of beat phase and of bar phase."""
    inputs = features(clip.spectrum.astype(np.float32) / STORED_GAIN)
    with torch.no_grad():
        outputs = model(torch.from_numpy(inputs)[:, None])[:, 0]
    phase, _, bar, *_ = outputs.split(network.OUTPUTS, -1)
    return phase.softmax(-1).numpy(), bar.softmax(-1).numpy()


def lateness(work: Path, model: network.Network) -> float:
    """The network's bias on exact labels, which each round would add to."""
    errors = [0.0]
    for path in sorted(work.glob("clips/[cgm]*.npz"))[::30]:
        clip = load(path)
        beats = fit_beats(listen(model, clip)[0])
        if beats is not None:
            distances = beats[:, None] - clip.beats
            errors += distances[np.abs(distances) < 0.03].tolist()
    return float(np.median(errors))


def remove_lateness(work: Path, model: network.Network) -> None:
    """Advance the phase outputs by the network's bias, as at 120 BPM."""
    bins = network.PHASES
    turns = np.arange(bins // 2 + 1)[:, None] * lateness(work, model) * 2
    shift = np.fft.irfft(np.fft.rfft(np.eye(bins), axis=0)
                         * np.exp(-2j * np.pi * turns), axis=0)
    for values in (model.exit.weight.data, model.exit.bias.data):
        values[:bins] = torch.from_numpy(shift).float() @ values[:bins]


def excerpts(model: network.Network, song: Clip,
             late: float) -> dict[int, Clip]:
    phase, bar = listen(model, song)
    found = {}
    for start in range(WARM_UP, len(phase) - WINDOW, WINDOW * 3 // 4):
        window = slice(start, start + WINDOW)
        beats = fit_beats(phase[window])
        if beats is not None:
            first, meter = fit_bars(bar[window], beats)
            found[start] = Clip(
                song.spectrum[window].astype(np.float32) / STORED_GAIN,
                beats[first:] - late, meter)
    # An excerpt at odds with the tempo of its song is probably misheard.
    periods = {start: np.diff(c.beats).mean() for start, c in found.items()}
    return {start: clip for start, clip in found.items()
            if 2 * sum(abs(other / periods[start] - 1) < 0.2
                       for other in periods.values()) > len(periods)}


def label(work: Path, model: network.Network) -> None:
    forget(work)
    late = lateness(work, model)
    count = 0
    for path in sorted((work / "unlabelled").glob("*.npz")):
        folder = "held-out" if corpus.held_out(path.stem) else "clips"
        for start, clip in excerpts(model, load(path), late).items():
            clip.save(work / folder / f"recorded-{path.stem}-{start}.npz")
            count += 1
    print(f"labelled {count} excerpts of recordings", flush=True)

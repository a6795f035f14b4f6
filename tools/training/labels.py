"""Labels real recordings: beats from the network, bars from how they are made.

Most were made in a sequencer, so one exact grid runs through the whole piece,
also where the network loses it. Such a piece starts on a bar line, its
sections change on bar lines, and as a game's loop it lasts whole bars. The
network has no say in where the bar line is, or it would teach itself its own
mistakes.
"""
import collections
from pathlib import Path

import numpy as np
import scipy.ndimage
import torch

import corpus
import network
import recordings
import structure
from clips import STORED_GAIN, Clip, load
from features import FPS, Array, features

STEPS = FPS / network.FRAMES.stride  # Of the network's output, in a second.
WINDOW_SECONDS = 32
# How near to a beat a piece must start or end, in seconds.
REACH = 0.06


def listen(model: network.Network, spectrum: Array) -> Array:
    """The beat's phase as an angle, whose length is how sure it is. Live,
    then from both sides."""
    inputs = torch.from_numpy(features(spectrum.astype(np.float32)))
    with torch.no_grad():
        phase = model(inputs[:, None])[:, :, 0, :network.PHASES].softmax(-1)
    return phase.numpy() @ np.exp(2j * np.pi * np.arange(network.PHASES)
                                  / network.PHASES)


def unwound(pointer: Array) -> tuple[float, Array, Array]:
    """The strongest beat rate, the times, and the phase against that rate."""
    size = 1 << int(np.log2(len(pointer)) + 7)
    hertz = float(np.abs(np.fft.fft(pointer, size)).argmax() / size * STEPS)
    times = np.arange(len(pointer)) / STEPS + 1 / FPS
    return hertz, times, scipy.ndimage.gaussian_filter1d(
        pointer * np.exp(-2j * np.pi * hertz * times), 1.5 * STEPS)


def exact_grid(pointer: Array) -> Array | None:
    """Beat times from just before 0 on, if one tempo explains the piece."""
    hertz, times, drift = unwound(pointer)
    # Twice the angle forgives a stretch that was heard on the off-beat.
    rigid = abs((drift ** 2 / (np.abs(drift) + 1e-9)).mean())
    if (not 62 < hertz * 60 < 196 or abs(drift.mean()) < 0.3
            or rigid < 0.8 * np.abs(drift).mean()):
        return None
    offset = np.angle((drift * np.abs(drift)).mean()) / (2 * np.pi)
    first = np.ceil(offset - REACH * hertz)
    return (np.arange(first, times[-1] * hertz + offset) - offset) / hertz


def loose_beats(pointer: Array) -> Array | None:
    """Beat times of a short stretch, if it has one smooth pulse."""
    hertz, times, drift = unwound(pointer)
    offset = np.unwrap(np.angle(drift)) / (2 * np.pi)
    if (not 66 < hertz * 60 < 190 or np.abs(drift).mean() < 0.6
            or np.abs(drift).min() < 0.3
            or np.abs(np.diff(offset)).max() * STEPS > 0.04 * hertz):
        return None
    position = hertz * times + offset
    return np.interp(np.arange(np.ceil(position[0]), position[-1]),
                     position, times)


def with_bars(piece: recordings.Recording,
              beats: Array) -> tuple[str, Clip] | None:
    """The part whose bar lines are known, and what makes them so."""
    sounds = structure.sounds(piece.spectrum, beats)
    threes, fours = (structure.repeats(sounds, [n, 2 * n, 4 * n, 8 * n])
                     for n in (3, 4))
    if fours * 0.88 < threes < fours:
        return None
    meter = 3 if threes < fours else 4
    changes, weights = structure.changes(sounds, 2 * meter)
    votes = np.bincount(changes % meter, weights, meter) / (weights.sum() or 1)

    period = beats[1] - beats[0]
    first = int(np.abs(beats - piece.first_sound).argmin())
    starts_on_beat = abs(beats[first] - piece.first_sound) < REACH
    two_bars = 2 * meter * period
    loops = (piece.first_sound < REACH
             and (piece.length + REACH) % two_bars < 2 * REACH)
    line = first % meter
    if starts_on_beat and loops and votes.max() - votes[line] < 0.4:
        reason, anchors = "loop", [first, len(beats) - 1]
    elif starts_on_beat and votes[line] >= max(0.45, votes.max()):
        reason, anchors = "start", [first]
    elif len(changes) >= 4 and votes.max() > 0.7:
        reason, anchors, line = "sections", [], int(votes.argmax())
    else:
        return None
    # Past the last change that agrees, an odd bar may have moved the line.
    lines = np.unique([*anchors, *changes[changes % meter == line]])
    kept = beats[lines[0]:lines[-1] + 4 * meter]
    if len(kept) < 32:
        return None
    start, end = max(int(kept[0] * FPS), 0), int(kept[-1] * FPS)
    return reason, Clip(piece.spectrum[start:end], kept - start / FPS, meter,
                        lines[lines % meter == line] - lines[0])


def pulses(piece: recordings.Recording, pointer: Array) -> list[Clip]:
    """Stretches that get beats and no bars."""
    found = []
    for second in range(0, int(len(pointer) / STEPS) - WINDOW_SECONDS, 30):
        end = second + WINDOW_SECONDS
        beats = loose_beats(pointer[round(second * STEPS):int(end * STEPS)])
        if beats is not None:
            found.append(Clip(piece.spectrum[second * FPS:end * FPS], beats))
    # A stretch at odds with the tempo of its song is probably misheard.
    periods = np.array([np.diff(clip.beats).mean() for clip in found])
    return [clip for clip, period in zip(found, periods)
            if np.mean(np.abs(periods / period - 1) < 0.2) > 0.5]


def lateness(work: Path, model: network.Network, side: int) -> float:
    """The network's bias on exact labels, which each round would add to."""
    errors = [0.0]
    for path in sorted(work.glob("clips/[cgm]*.npz"))[::25]:
        clip = load(path)
        beats = loose_beats(listen(model, clip.spectrum / STORED_GAIN)[side])
        if beats is not None:
            distances = beats[:, None] - clip.beats
            errors += distances[np.abs(distances) < 0.03].tolist()
    return float(np.median(errors))


def remove_lateness(work: Path, model: network.Network) -> None:
    """Advance the phase outputs by the network's bias, as at 120 BPM."""
    bins = network.PHASES
    for side, layer in enumerate([model.live.out, model.whole.out]):
        turns = np.arange(bins // 2 + 1) * lateness(work, model, side) * 2
        shift = np.fft.irfft(np.fft.rfft(np.eye(bins), axis=0)
                             * np.exp(-2j * np.pi * turns[:, None]), axis=0)
        for values in (layer.weight.data, layer.bias.data):
            values[:bins] = torch.from_numpy(shift).float() @ values[:bins]


def label(work: Path, model: network.Network) -> None:
    for kind in ("recorded", "pulse"):
        for stale in work.glob(f"*/{kind}-*.npz"):
            stale.unlink()
    late = lateness(work, model, 1)
    seconds: dict[str, list[float]] = collections.defaultdict(list)
    for path in sorted((work / "unlabelled").glob("*.npz")):
        folder = work / ("held-out" if corpus.held_out(path.stem) else "clips")
        piece = recordings.load(path)
        pointer = listen(model, piece.spectrum)[1]
        beats = exact_grid(pointer)
        known = with_bars(piece, beats - late) if beats is not None else None
        if known:
            reason, clip = known
            clip.save(folder / f"recorded-{path.stem}-{reason}.npz")
            seconds[reason].append(len(clip.spectrum) / FPS)
            continue
        for n, clip in enumerate(pulses(piece, pointer) if beats is None
                                 else [Clip(piece.spectrum, beats)]):
            clip.beats -= late
            clip.save(folder / f"pulse-{path.stem}-{n}.npz")
            seconds["beats only"].append(len(clip.spectrum) / FPS)
    for reason, each in seconds.items():
        print(f"{reason}: {len(each)} clips, {sum(each) / 3600:.1f} h",
              flush=True)

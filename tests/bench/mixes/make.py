"""Makes DJ mixes with known beats, phrases and drops: FOLDER COUNT [SEED].

Beside each mix.wav, mix.beats has a beat's time and its places in the bar and
in 16 beats, or 0 for the last if that is not known. mix.signals has the first
and last time at which each song, break and drop is due.
"""
import subprocess
import sys
import tempfile
import wave
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

import pieces
from pieces import RATE, Array, Piece

Random = np.random.Generator

SECONDS = 600
BLEND_BARS = 8
CHANGES = ["blend", "cut", "blend", "silence", "blend", "rough cut", "talk"]
TALK = ("Make some noise! This next one goes out to everybody at the back. "
        "The bar closes at three, and whoever has parked a blue van across "
        "the gate, please go and move it. Hands in the air, come on!")


def silence() -> Array:
    return np.zeros((SECONDS + 300) * RATE, np.float32)


@dataclass
class Mix:
    kick: Array = field(default_factory=silence)
    rest: Array = field(default_factory=silence)
    beats: list[tuple[float, int, int]] = field(default_factory=list)
    signals: list[tuple[float, float, str]] = field(default_factory=list)


def span(audio: Array, start: float, end: float) -> Array:
    return audio[round(start * RATE):round(end * RATE)]


def high_pass(audio: Array, hertz: float) -> None:
    size = 1 << len(audio).bit_length()
    ratio = (np.fft.rfftfreq(size, 1 / RATE) / hertz) ** 4
    audio[:] = np.fft.irfft(np.fft.rfft(audio, size) * ratio / (1 + ratio),
                            size)[:len(audio)]


def speech(rng: Random) -> Array:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "talk.wav")
        subprocess.run(["espeak-ng", "-w", file, "-p",
                        str(rng.integers(20, 70)), TALK], check=True)
        voice = pieces.read_wav(file).repeat(2)
    return voice * 0.13 / voice.std()


def break_down(rng: Random, kick: Array, rest: Array) -> None:
    """The bass drum leaves, and mostly the bass. Noise swells to the drop."""
    kick[:] = 0
    if rng.random() < 0.7:
        high_pass(rest, rng.uniform(150, 500))
    swell = rng.normal(size=len(rest) // 2).astype(np.float32)
    high_pass(swell, 2000)
    rest[-len(swell):] += swell * np.linspace(0, 0.3, len(swell)) ** 2


def played(rng: Random, piece: Piece, bpm: float, first: int,
           bars: int) -> tuple[Array, Array]:
    """From that bar on, at the DJ's pitch, and perhaps with a breakdown."""
    bar = 240 / bpm
    at = (np.arange(round(bars * bar * RATE)) * bpm / piece.bpm
          + first * 240 / piece.bpm * RATE)
    kick, rest = (np.interp(at, np.arange(len(stem)), stem).astype(np.float32)
                  for stem in (piece.kick, piece.rest))
    power = [span(kick, n * bar, (n + 1) * bar).var() for n in range(bars)]
    length = int(rng.choice([8, 8, 16]))
    lines = [n for n in range(16, bars - length - 16)
             if piece.places[first + n] == 1
             and min(power[n - 8:n] + power[n + length:][:4]) > max(power) / 4]
    if lines:
        start = int(rng.choice(lines)) * bar
        break_down(rng, *(span(stem, start, start + length * bar)
                          for stem in (kick, rest)))
    return kick, rest


def talk_over(rng: Random, kick: Array, rest: Array, bar: float) -> None:
    """The MC turns the music down by 8 dB, but never through a drop."""
    voice = speech(rng)
    length = int(len(voice) / RATE / bar) + 2
    power = np.array([span(kick, n * bar, (n + 1) * bar).var()
                      for n in range(int(len(kick) / RATE / bar))])
    returns = np.diff((power > power.max() / 16).astype(int)) > 0
    starts = [n for n in range(12, len(power) - length - BLEND_BARS)
              if not returns[n - 2:n + length - 1].any()]
    if starts:
        at = int((rng.choice(starts) + rng.random()) * bar * RATE)
        for stem in (kick, rest):
            stem[at:at + len(voice)] *= 0.4
        rest[at:at + len(voice)] += voice


def blend(old: list[Array], new: list[Array]) -> None:
    """Each is a bass drum and the rest. They swap the bass half way."""
    half = len(old[0]) // 2
    for (kick, rest), thin, fade in ((new, slice(half), (0, 1)),
                                     (old, slice(half, None), (1, 0))):
        kick[thin] = 0
        high_pass(rest[thin], 200)
        rest[thin] *= np.linspace(fade[0], fade[1], len(rest[thin]))


def add_song(rng: Random, mix: Mix, piece: Piece, change: str, end: float,
             last_bpm: float) -> tuple[float, float]:
    """Returns where the song ends, and its tempo."""
    bpm = (last_bpm if change == "blend"
           else piece.bpm * rng.uniform(0.96, 1.04))
    bar = 240 / bpm
    lines = [n for n, place in enumerate(piece.places) if place == 1]
    first = int(rng.choice([n for n in lines if n <= lines[0] + 16]))
    bars = max(n for n in lines if (n - first) * bar < 190) - first
    kick, rest = played(rng, piece, bpm, first, bars)
    gaps = {"blend": -BLEND_BARS * bar, "silence": rng.uniform(3, 6),
            "talk": 13, "rough cut": -rng.uniform(0.3, 6)}
    start = end + gaps.get(change, 0)
    old = [span(stem, start, end) for stem in (mix.kick, mix.rest)]
    if change == "blend":
        blend(old, [stem[:len(old[0])] for stem in (kick, rest)])
    elif change == "rough cut":
        for stem in old:
            stem[:] = 0
    elif change == "talk":
        voice = speech(rng)[:12 * RATE]
        mix.rest[round(end * RATE):][:len(voice)] = voice
    talk_over(rng, kick, rest, bar)
    for track, stem in ((mix.kick, kick), (mix.rest, rest)):
        track[round(start * RATE):][:len(stem)] += stem

    takes_over = (start + end) / 2 if change == "blend" else start
    mix.beats = [beat for beat in mix.beats if beat[0] < takes_over - 0.01]
    for n in range(4 * bars):
        place = piece.known[first + n // 4]
        if (time := start + n * bar / 4) > takes_over - 0.01:
            mix.beats.append((time, n % 4 + 1,
                              place and 4 * place + n % 4 - 3))
    mix.signals.append((start, max(start, end), "song"))
    return start + bars * bar, bpm


def mark_drops(mix: Mix) -> None:
    """A break is four bars with no bass drum after four with one. A shorter
    gap, an intro, or a return off the bar line may count as a drop or not."""
    times = [beat[0] for beat in mix.beats]
    peaks = np.array([np.abs(span(mix.kick, time, time + 0.3)).max()
                      for time in times])
    starts = [start for start, _, kind in mix.signals if kind == "song"]
    song = np.searchsorted(starts, times, "right")
    loud = np.array([np.percentile(peaks[song == n], 90) for n in song])
    kicks = np.flatnonzero(peaks > loud / 4)
    for last, back in zip(np.append(-99, kicks), kicks):
        if back - last <= 5:
            continue
        is_clear = (back - last >= 16 and song[max(last - 16, 0)] == song[back]
                    and mix.beats[back][1] == 1
                    and np.sum((kicks > last - 16) & (kicks <= last)) >= 6
                    and np.sum((kicks >= back) & (kicks < back + 16)) >= 6)
        if is_clear:
            mix.signals.append((times[last + 1], times[back], "break"))
        mix.signals.append(
            (times[back], times[back], "drop") if is_clear else
            (times[back], times[min(back + 8, len(times) - 1)], "maybe"))


def make(rng: Random, songs: list[Piece], turn: int) -> Mix:
    mix = Mix()
    end = bpm = 0.0
    waiting = [songs[n] for n in rng.permutation(len(songs))]
    while end < SECONDS:
        change = CHANGES[(turn := turn + 1) % len(CHANGES)] if end else "cut"
        near = [n for n, song in enumerate(waiting)
                if abs(bpm / song.bpm - 1) < 0.1]
        if change == "blend" and not near:
            change = "cut"
        piece = waiting.pop(near[0] if change == "blend" else 0)
        end, bpm = add_song(rng, mix, piece, change, end, bpm)
    mark_drops(mix)
    return mix


def save(mix: Mix, stem: Path) -> None:
    audio = span(mix.kick + mix.rest, 0, SECONDS).clip(-1, 1)
    with wave.open(str(stem.with_suffix(".wav")), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((audio * 32767).astype("<i2").tobytes())
    stem.with_suffix(".beats").write_text("".join(
        f"{time:.4f}\t{bar}\t{phrase}\n" for time, bar, phrase in mix.beats
        if time < SECONDS))
    stem.with_suffix(".signals").write_text("".join(
        f"{first:.4f}\t{last:.4f}\t{kind}\n"
        for first, last, kind in sorted(mix.signals) if first < SECONDS - 10))


def main(folder: Path, count: int, seed: int = 0) -> None:
    (folder / "pieces").mkdir(parents=True, exist_ok=True)
    songs = [pieces.load(name, folder / "pieces") for name in pieces.NAMES]
    for number in range(seed, seed + count):
        save(make(np.random.default_rng(number), songs, 3 * number),
             folder / f"mix-{number}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))

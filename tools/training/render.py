"""Renders the labelled clips. Job n always makes the same ones."""
import functools
import io
import subprocess
from pathlib import Path
from typing import Iterator

import numpy as np
import soundfile

import corpus
import modules
import structure
import studio
import written
from clips import Clip, nothing
from compose import compose
from features import RATE, Array, Random, spectra
from instruments import SAMPLES, add, band, read, singer
from score import SECONDS, Score, pick, wander

# The name of the piece, its audio, its labels and its bass drum's times.
Take = tuple[str, Array, Clip, Array | None]
KINDS = ["composed", "midi", "groove", "composed", "midi", "composed",
         "module", "composed", "midi", "composed", "module", "noise"]


@functools.lru_cache(maxsize=None)
def sources(work: Path) -> dict[str, list[Path]]:
    fonts = corpus.files(work, corpus.SOUNDFONTS, ".sf2")
    return {
        "fonts": fonts + 2 * [f for f in fonts if f.stat().st_size > 1.4e8],
        "kits": corpus.files(work, corpus.KITS, ".sf2"),
        "drums": corpus.files(work, corpus.DRUM_SAMPLES,
                              ".wav", ".flac", ".aiff"),
        "midi": corpus.files(work, corpus.MIDI, ".mid"),
        "module": corpus.files(work, corpus.MODULES,
                               ".mod", ".xm", ".it", ".s3m"),
        "groove": sorted(written.GROOVES.rglob("*.mma")),
        "speech": corpus.files(work, corpus.SPEECH, ".ogg")}


def speech(rng: Random, recordings: list[Path]) -> Array:
    if rng.random() < 0.2:
        words = Path("/usr/share/common-licenses/GPL-3").read_text().split()
        text = " ".join(words[rng.integers(5000):][:110])
        spoken = subprocess.run(
            ["espeak-ng", "--stdout", "-s", str(rng.integers(120, 210)),
             "-p", str(rng.integers(20, 90))],
            input=text.encode(), capture_output=True, check=True).stdout
        return np.resize(read(io.BytesIO(spoken)), SAMPLES)
    audio = np.zeros(SAMPLES, np.float32)
    time = 0.0
    while time * RATE < SAMPLES:
        line = read(pick(rng, recordings))
        add(audio, time, line)
        time += len(line) / RATE + rng.uniform(-0.3, 0.4)
    return audio


def noise(rng: Random, recordings: list[Path]) -> Array:
    """Speech, a crowd, aimless notes, stray knocks, a drone, or hiss."""
    if rng.random() < 0.2:
        gaps = rng.gamma(rng.uniform(2, 6), size=300)
        gaps *= rng.uniform(0.15, 0.5) / gaps.mean()
        notes = np.stack([np.cumsum(gaps) - gaps, gaps, 0 * gaps,
                          rng.normal(rng.uniform(43, 60), 2.5, 300),
                          rng.uniform(30, 120, 300)], 1)
        return singer(rng, notes[notes[:, 0] < SECONDS])
    kind = rng.random()
    if kind < 0.65:
        voice = speech(rng, recordings)
        others = rng.integers(3, 25) if kind < 0.25 else 0
        return sum((np.roll(voice, rng.integers(SAMPLES))
                    for _ in range(others)), voice)
    audio = rng.normal(size=SAMPLES)
    if kind < 0.77:
        knocks = np.zeros(SAMPLES)
        decay = np.exp(-np.arange(4000) / rng.uniform(60, 800))
        for time in rng.uniform(0, SECONDS, int(np.exp(rng.uniform(3, 8)))):
            add(knocks, time, decay * rng.random())
        audio *= knocks + 0.003
    elif kind < 0.85:
        cycles = np.arange(SAMPLES) * rng.uniform(45, 500) / RATE
        audio = audio * rng.uniform(0, 0.03) + cycles % 1 - 0.5
    swell = np.exp(wander(rng, 3000, 60) * rng.uniform(0, 0.5))
    return band(audio * swell.repeat(SAMPLES // 3000), rng.uniform(20, 200),
                np.exp(rng.uniform(5.5, 9.4)))


def takes(rng: Random, work: Path, kind: str, job: int) -> Iterator[Take]:
    found = sources(work)
    piece = str(job)
    scores: list[Score | None] = []
    if kind == "composed":
        scores = [compose(rng)]
    elif kind == "noise":
        yield piece, noise(rng, found["speech"]), Clip(nothing()), nothing()
    else:
        path = pick(rng, found[kind])
        piece = path.stem
        if kind == "midi":
            scores = [written.midi_excerpt(rng, path)]
        elif kind == "groove":
            scores = list(written.groove_excerpts(rng, path))
        elif played := modules.render(rng, path):
            yield piece, played[0], Clip(nothing(), played[1], 4), None
    for score in scores:
        if score and len(score.notes) > 50:
            audio, beats, kicks = studio.produce(rng, score, found)
            yield piece, audio, Clip(nothing(), beats[beats < SECONDS],
                                     score.meter,
                                     np.array(score.sections)), kicks


def render(work: Path, job: int) -> None:
    rng = np.random.default_rng(job)
    kind = KINDS[job % len(KINDS)]
    for n, (piece, audio, clip, kicks) in enumerate(
            takes(rng, work, kind, job)):
        held_out = corpus.held_out(piece)
        if not held_out and rng.random() < 0.2:
            audio = studio.room(rng, audio)
        audio = studio.level(audio, -20)
        clip.spectrum = spectra(audio)
        if kicks is not None:
            clip.mark_kicks(kicks)
        if kind in ("midi", "module"):
            profile = clip.onset_profile()
            if profile[[-1, 0, 1]].max() < max(0.9 * profile.max(),
                                               1.15 * profile.mean()):
                continue
            clip.sections = structure.sections_on_bars(clip)
        name = f"{kind}-{job}-{n}"
        clip.save(work / ("held-out" if held_out else "clips") / f"{name}.npz")
        if held_out:
            save_for_benchmark(work / "held-out" / name, audio, clip.beats,
                               clip.meter)


def save_for_benchmark(stem: Path, audio: Array, beats: Array,
                       meter: int) -> None:
    audio = audio[:SAMPLES].clip(-1, 1)
    soundfile.write(stem.with_suffix(".wav"), audio, RATE)
    if len(beats):
        stem.with_suffix(".beats").write_text("".join(
            f"{time:.4f}" + (f"\t{n % meter + 1}\n" if meter else "\n")
            for n, time in enumerate(beats) if time < len(audio) / RATE))

"""LMMS's demo songs, rendered with the bass drum apart from the rest.

Their bars and sections come from the project files. None is trained on.
"""
import os
import re
import subprocess
import tempfile
import wave
import zlib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

RATE = 44100
PROJECTS = Path("/usr/share/lmms/projects")
# All that are in 4/4 at 100 to 180 BPM, last 64 bars, and have a bass drum.
NAMES = """CapDan-TwilightArea CapDan-ZeroSumGame DirtyLove EsoXLB-CPU
    Impulslogik-Zen Jousboxx-BuzzerBeater Momo64-esp Saber-FinalStep
    Settel-InnerRecreation Shovon-ProgressiveHousePluckDemo
    TameAnderson-MakeMe Thomasso-AxeFromThe80s""".split()
TICKS = 192  # In a bar.
KICK = re.compile(r"(?i)kick|bassdrum|\bbd\b")


@dataclass
class Piece:
    bpm: float
    kick: Array
    rest: Array
    # For each bar, its place in four from 1, or 0. The DJ goes by the first,
    # and only the second is sure enough to score by.
    places: list[int]
    known: list[int]


def read_wav(path: Path) -> Array:
    with wave.open(str(path)) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2")
        return samples.reshape(-1, file.getnchannels()).mean(
            1, dtype=np.float32) / 32768


def is_kick(track: ElementTree.Element) -> bool:
    names = [track.get("name", "")] + [
        sample.get("src", "") for sample in track.iter("audiofileprocessor")]
    return bool(KICK.search(" ".join(names)))


def render(project: bytes, kick: bool, target: Path) -> None:
    root = ElementTree.fromstring(project)
    for track in root.iter("track"):
        is_sound = track.get("type") in ("0", "2")
        if is_sound and is_kick(track) != kick:
            track.set("muted", "1")
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "song.mmp")
        source.write_bytes(ElementTree.tostring(root))
        # LMMS crashes now and then.
        for is_last in (False, False, True):
            if not subprocess.run(
                    ["lmms", "--allowroot", "render", source, "--format",
                     "wav", "--output", source.with_suffix(".wav")],
                    env={**os.environ, "HOME": folder,
                         "QT_QPA_PLATFORM": "offscreen"},
                    capture_output=True, check=is_last).returncode:
                break
        target.write_bytes(source.with_suffix(".wav").read_bytes())


def places_of(root: ElementTree.Element) -> list[int]:
    """Phrases start on the bars, one in four, at which most tracks come in
    or go out. That is known from the first such change to the last."""
    changes: Counter[int] = Counter()
    for track in root.findall("song/trackcontainer/track"):
        if track.get("type") not in ("0", "1", "2"):
            continue
        bars: set[int] = set()
        for clip in track.findall("*[@pos][@len]"):
            start = int(clip.get("pos", 0))
            bars.update(range(round(start / TICKS), round(
                (start + int(clip.get("len", 0))) / TICKS)))
        changes.update(bars ^ {bar + 1 for bar in bars})
    usual = Counter(bar % 4 for bar in changes.elements()).most_common(1)[0][0]
    lines = [bar for bar in changes if bar % 4 == usual]
    return [0] * min(lines) + [1, 2, 3, 4] * ((max(lines) - min(lines)) // 4)


def agreed(places: list[int], kick: Array, bar: float) -> list[int]:
    """Some songs have odd bars. From where the bass drum comes in off a
    phrase's line, after four bars or more, the phrases are not known."""
    peaks = np.array([np.abs(kick[int(n * bar):int((n + 1) * bar)]).max()
                      for n in range(len(places))])
    played = np.flatnonzero(peaks > peaks.max() / 4)
    for last, back in zip(np.append(-1, played), played):
        if back - last > 4 and places[back] != 1:
            return places[:last + 1] + [0] * (len(places) - last - 1)
    return places


def load(name: str, cache: Path) -> Piece:
    path = next(PROJECTS.rglob(f"{name}*.mmpz"))
    project = zlib.decompress(path.read_bytes()[4:])
    stems = [cache / f"{name}.{part}.wav" for part in ("kick", "rest")]
    for stem in stems:
        if not stem.exists():
            render(project, stem is stems[0], stem)
    root = ElementTree.fromstring(project)
    bpm = float(next(root.iter("head")).get("bpm", 0))
    kick, rest = map(read_wav, stems)
    length = min(len(kick), len(rest))
    gain = 0.12 / float((kick[:length] + rest[:length]).std())
    bar = 240 / bpm * RATE
    places = places_of(root)[:int(length / bar)]
    return Piece(bpm, kick[:length] * gain, rest[:length] * gain, places,
                 agreed(places, kick, bar))

"""The spectra of real recordings, and the facts that place their bars."""
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile

import corpus
import studio
from features import RATE, Array, spectra
from instruments import read

SHORTEST_SECONDS = 24
LONGEST_SECONDS = 280


@dataclass
class Recording:
    spectrum: Array
    first_sound: float  # In seconds.
    length: float  # Of the file, which may go on after the spectrum.


def paths(work: Path) -> list[Path]:
    return [path for path in corpus.files(work, corpus.RECORDINGS, ".ogg",
                                          ".opus", ".wav", ".mp3")
            if path.stat().st_size > 200_000]


def of_audio(audio: Array, length: float) -> Recording:
    audio = studio.level(audio, -20)
    return Recording(spectra(audio).astype(np.float32),
                     float(np.argmax(np.abs(audio) > 0.004)) / RATE, length)


def extract(work: Path, path: Path) -> None:
    target = work / "unlabelled" / f"{path.stat().st_size}.npz"
    try:
        about = soundfile.info(path)
        if target.exists() or about.duration < SHORTEST_SECONDS:
            return
        audio = read(path, LONGEST_SECONDS * about.samplerate)
    except soundfile.LibsndfileError:
        return
    target.parent.mkdir(exist_ok=True)
    np.savez(target, **vars(of_audio(audio, about.duration)))


def load(path: Path) -> Recording:
    with np.load(path) as stored:
        return Recording(stored["spectrum"], float(stored["first_sound"]),
                         float(stored["length"]))

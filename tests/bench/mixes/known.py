"""Makes a library and DJ mixes of it: FOLDER TACTUS COUNT [PACKAGE...].

A third of the songs are left out of the library. Each of the others has a cue
in every second, which names its song and its time. Each mix is written from
the line and from a room, and mix-N.json says what played.
"""
import json
import subprocess
import sys
import wave
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

import deck
import pieces
from make import Random, span, speech
from pieces import RATE, Array

SECONDS = 600
PACKAGES = ["nexuiz-music", "marsshooter-data", "xmoto-data", "zaz-data"]
SHORTEST = 100
STEP = RATE // 100  # Between the positions that are written down.


@dataclass
class Song:
    file: Path
    known: bool


def decoded(file: Path) -> Array:
    return np.frombuffer(subprocess.check_output(
        ["ffmpeg", "-v", "error", "-i", file, "-vn", "-ac", "1", "-ar",
         str(RATE), "-f", "f32le", "-"]), np.float32)


def write(file: Path, audio: Array) -> None:
    with wave.open(str(file), "wb") as out:
        out.setparams((1, 2, RATE, 0, "NONE", ""))
        out.writeframes((audio.clip(-1, 1) * 32767).astype("<i2").tobytes())


def recordings(folder: Path, packages: list[str]) -> list[Path]:
    """The packages' songs, and half of LMMS's, which repeat exactly."""
    found = []
    for name in packages:
        place = folder / "packages" / name
        if not place.exists():
            place.parent.mkdir(parents=True, exist_ok=True)
            subprocess.run(["apt-get", "download", name], cwd=folder,
                           check=True)
            archive = next(folder.glob(f"{name}_*.deb"))
            subprocess.run(["dpkg", "-x", archive, place], check=True)
            archive.unlink()
        for bundle in list(place.rglob("*.pk3")):
            subprocess.run([sys.executable, "-m", "zipfile", "-e", bundle,
                            bundle.parent], check=True)
        found += sorted(file for file in place.rglob("*.ogg")
                        if file.stat().st_size > 1e6)
    for name in pieces.NAMES[packages == PACKAGES::2]:
        found.append(folder / f"{name}.ogg")
        if not found[-1].exists():
            piece = pieces.load(name, folder.parent / "bench-mixes/pieces")
            subprocess.run(
                ["ffmpeg", "-v", "error", "-f", "f32le", "-ar", str(RATE),
                 "-i", "-", "-ac", "2", found[-1]], check=True,
                input=(piece.kick + piece.rest).tobytes())
    return found


def stock(folder: Path, files: list[Path]) -> list[Song]:
    library = folder / "library"
    library.mkdir(exist_ok=True)
    songs: list[Song] = []
    for file in {file.name: file for file in files}.values():
        length = len(decoded(file)) // RATE
        if length < SHORTEST:
            continue
        songs.append(Song(file, len(songs) % 3 != 1))
        if songs[-1].known:
            (library / file.name).write_bytes(file.read_bytes())
            (library / file.name).with_suffix(".csv").write_text(
                "Time,Cue\n" + "".join(f"{time},{file.name} {time}\n"
                                       for time in range(1, length)))
    return songs


def route(rng: Random, length: int, bars: Array) -> tuple[Array, list[int]]:
    """The places that are played, and the samples at which they jump."""
    size = int(rng.uniform(60, 110) * RATE)
    speed = np.full(size, rng.uniform(0.9, 1.1))
    if rng.random() < 0.5:
        moves = rng.uniform(20, 45) * RATE
        speed += np.interp(np.arange(size),
                           [moves, moves + rng.uniform(3, 8) * RATE],
                           [0, rng.choice([-0.04, 0.04])])
    places = speed.clip(0.9, 1.1).cumsum()
    room = length - 5 * RATE - places[-1]
    if rng.random() < 0.5 and room > 0:
        places += rng.uniform(0, room)
    jumps: list[int] = []
    line = np.searchsorted(bars, places[int(rng.uniform(25, 45) * RATE)])
    trick = rng.choice(["none", "hot cue", "loop"])
    targets = bars[bars < length - 45 * RATE]
    if trick != "none" and 4 <= line < len(bars):
        back, times = ((rng.choice(targets), 1) if trick == "hot cue" else
                       (bars[line - rng.choice([1, 2, 4])], 3))
        at = 0
        for _ in range(times):
            at += int(np.searchsorted(places[at:], bars[line]))
            places[at:] += back - bars[line]
            jumps.append(at)
    past = np.flatnonzero(places > length - 3 * RATE)
    return places[:past[0] if len(past) else size], jumps


def meddle(rng: Random, audio: Array) -> None:
    """Cuts the bass, sweeps a filter and talks, each in half of the songs."""
    def some(seconds: float) -> Array:
        start = rng.uniform(5, len(audio) / RATE - seconds - 5)
        return span(audio, start, start + seconds)

    sweeps = [lambda way, hertz: 1 / (1 + (100 * 15 ** way / hertz) ** 4),
              lambda way, hertz: 1 / (1 + (hertz / 8000 * 13 ** way) ** 4)]
    for seconds, gain in ((15, lambda _, hertz: 1 / (1 + (300 / hertz) ** 4)),
                          (8, sweeps[rng.integers(2)])):
        if rng.random() < 0.5:
            part = some(seconds)
            part[:] = deck.filtered(part, gain)
    if rng.random() < 0.5:
        voice = speech(rng)[:8 * RATE]
        part = some(9)[:len(voice)]
        part[:] = 0.4 * part + voice


def play(rng: Random, song: Song, tactus: str) -> tuple[Array, dict[str, Any]]:
    whole = decoded(song.file)
    beats = subprocess.check_output([tactus, "analyze", song.file, "--beats"])
    bars = np.array([float(line.split()[0]) * RATE
                     for line in beats.splitlines() if line.endswith(b"\t1")])
    places, jumps = route(rng, len(whole), bars)
    player = [deck.vinyl, deck.vinyl, deck.vocoder,
              deck.splices][rng.integers(4)]
    audio = player(whole * 0.12 / whole.std(), places)
    meddle(rng, audio)
    return audio, {"file": song.file.name if song.known else "",
                   "key_lock": player != deck.vinyl,
                   "jumps": [jump / RATE for jump in jumps],
                   "positions": (places[::STEP] / RATE).round(5).tolist()}


def make(rng: Random, songs: list[Song], stem: Path, tactus: str) -> None:
    mix = np.zeros((SECONDS + 150) * RATE, np.float32)
    plays: list[dict[str, Any]] = []
    end = 0
    while end < SECONDS * RATE:
        songs.append(songs.pop(0))
        audio, facts = play(rng, songs[-1], tactus)
        blend = int(rng.choice([0, 4, 8, 16]) * RATE) if plays else 0
        start = end - blend
        fade = np.linspace(0, np.pi / 2, blend)
        mix[start:end] *= np.cos(fade)
        audio[:blend] *= np.sin(fade)
        mix[start:start + len(audio)] += audio
        if plays:
            plays[-1]["alone_until"] = start / RATE
        plays.append({**facts, "start": start / RATE, "alone": end / RATE,
                      "alone_until": (start + len(audio)) / RATE})
        end = start + len(audio)
    write(stem.with_suffix(".line.wav"), mix[:end])
    write(stem.with_suffix(".room.wav"), deck.in_room(rng, mix[:end]))
    stem.with_suffix(".json").write_text(json.dumps(plays))


def main(folder: Path, tactus: str, count: int, packages: list[str]) -> None:
    if (folder / f"mix-{count - 1}.json").exists():
        return
    (folder.parent / "bench-mixes/pieces").mkdir(parents=True, exist_ok=True)
    folder.mkdir(exist_ok=True)
    songs = stock(folder, recordings(folder, packages))
    rng = np.random.default_rng(len(songs))
    songs = [songs[n] for n in rng.permutation(len(songs))]
    for number in range(count):
        make(rng, songs, folder / f"mix-{number}", tactus)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2], int(sys.argv[3]),
         sys.argv[4:] or PACKAGES)

"""Scores that people wrote: MIDI songs and MMA's accompaniment grooves."""
import functools
import re
import subprocess
import tempfile
from pathlib import Path

import mido
import numpy as np

from features import Random
from score import CHANNEL, DRUMS, PITCH, START, Score, pick

GROOVES = Path("/usr/share/mma/lib")


@functools.lru_cache(maxsize=None)
def read_midi(path: Path) -> Score | None:
    """None unless the file is in 3/4 or 4/4 and played to its own grid."""
    try:
        song = mido.MidiFile(path, clip=True)
    except (OSError, EOFError, ValueError, mido.KeySignatureError):
        return None
    rows: list[list[float]] = []
    programs, meters, tempos = {}, set(), []
    for track in song.tracks:
        beat = 0.0
        held: dict[tuple[int, int], list[float]] = {}
        for event in track:
            beat += event.time / song.ticks_per_beat
            if event.type == "set_tempo":
                tempos.append(mido.tempo2bpm(event.tempo))
            elif event.type == "time_signature":
                meters.add((event.numerator, event.denominator))
            elif event.type == "program_change":
                programs[event.channel] = event.program
            elif event.type in ("note_on", "note_off"):
                if row := held.pop((event.channel, event.note), None):
                    row[1] = beat - row[0]
                if event.type == "note_on" and event.velocity:
                    rows.append([beat, 1, event.channel, event.note,
                                 event.velocity])
                    held[event.channel, event.note] = rows[-1]
    if len(rows) < 100 or meters not in (set(), {(4, 4)}, {(3, 4)}):
        return None
    notes = np.array(rows)
    twelfths = np.bincount(np.round(notes[:, START] * 12).astype(int) % 12)
    if twelfths.argmax() != 0 or twelfths[0] < 0.25 * len(notes):
        return None
    return Score(notes, programs, float(np.median(tempos or [120])),
                 3 if (3, 4) in meters else 4)


def vary(rng: Random, score: Score, first: int, bpm: float) -> Score:
    """An excerpt in another key, with some parts dropped or recast."""
    notes = score.notes[score.notes[:, START] >= first - 0.1].copy()
    notes[:, START] -= first
    notes = notes[notes[:, START] < bpm * 0.9]
    notes[notes[:, CHANNEL] != DRUMS, PITCH] += rng.integers(-4, 5)
    kept = (rng.random(16) > 0.13)[notes[:, CHANNEL].astype(int)]
    if kept.sum() > 60:
        notes = notes[kept]
    programs = {channel: program // 8 * 8 + int(rng.integers(8))
                if rng.random() < 0.5 and program < 112 else program
                for channel, program in score.programs.items()}
    if rng.random() < 0.08:
        notes = notes[notes[:, CHANNEL] != DRUMS]
        programs = dict.fromkeys(range(16), pick(rng, [0, 0, 24, 48, 6]))
    return Score(notes, programs, bpm, score.meter)


def midi_excerpt(rng: Random, path: Path) -> Score | None:
    score = read_midi(path)
    if score is None or not 62 <= score.bpm <= 195:
        return None
    bars = int(score.notes[:, START].max() - score.bpm * 0.6) // score.meter
    return vary(rng, score, int(rng.integers(max(bars, 1))) * score.meter,
                min(score.bpm * rng.uniform(0.87, 1.15), 200))


def groove_excerpts(rng: Random, library: Path) -> list[Score]:
    """Random chords over the grooves of one MMA library file."""
    text = library.read_text(errors="replace")
    names = [name for name in re.findall(r"(?im)^\s*DefGroove\s+(\S+)", text)
             if not re.search("(?i)end|intro|fill", name)]
    time = re.search(r"(?im)^\s*Time\s+([34])(/4)?\s", text)
    if not names or not time or re.search(r"(?im)^\s*TimeSig\s+\d+.8", text):
        return []
    meter = int(time[1])
    lines = [f"RndSeed {rng.integers(1 << 30)}", f"Use {library}"]
    for _ in range(8):
        lines.append(f"Groove {pick(rng, names)}")
        chords = "C C Dm Em F F G G7 Am Am7 Dm7 CM7 Bb E7 C7 F7".split()
        bars = [" / ".join(pick(rng, chords) for _ in range(
            2 if meter == 4 and rng.random() < 0.15 else 1)) for _ in range(4)]
        lines += bars * 2 if rng.random() < 0.6 else sorted(bars * 2)
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "song.mma")
        source.write_text("\n".join(lines) + "\n")
        subprocess.run(["mma", source], capture_output=True, check=False)
        score = read_midi.__wrapped__(source.with_suffix(".mid"))
    if score is None:
        return []
    score.meter = meter
    part = score.notes[:, START] % 1
    sixteenths = np.mean(np.abs(np.abs(part - 0.5) - 0.25) < 0.04) > 0.08
    tempos = (70, 125) if sixteenths else (78, 165)
    return [vary(rng, score, bar * meter, rng.uniform(*tempos))
            for bar in (0, 28)]

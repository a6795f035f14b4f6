"""Tracker modules through libopenmpt, with beats from their row times."""
import ctypes
from pathlib import Path

import numpy as np

from features import RATE, Array, Random

BLOCK = 48
LONGEST = 150 * RATE


def play(path: Path, speed: float, pitch: float) -> tuple[Array, Array]:
    """Return the audio, and the time and number of each row."""
    mpt = ctypes.CDLL("libopenmpt.so.0")
    mpt.openmpt_module_create_from_memory2.restype = ctypes.c_void_p
    data = path.read_bytes()
    module = ctypes.c_void_p(mpt.openmpt_module_create_from_memory2(
        data, ctypes.c_size_t(len(data)), *[None] * 7))
    audio = np.zeros(LONGEST, np.float32)
    rows = [(0.0, 0)]
    done = 0
    if module:
        for name, value in (("tempo", speed), ("pitch", pitch)):
            mpt.openmpt_module_ctl_set_floatingpoint(
                module, f"play.{name}_factor".encode(), ctypes.c_double(value))
        address = audio.ctypes.data
        while done < LONGEST and mpt.openmpt_module_read_float_mono(
                module, RATE, ctypes.c_size_t(BLOCK),
                ctypes.c_void_p(address + 4 * done)):
            row = mpt.openmpt_module_get_current_row(module)
            if row != rows[-1][1]:
                rows.append(((done + BLOCK / 2) / RATE, row))
            done += BLOCK
        mpt.openmpt_module_destroy(module)
    return audio[:done], np.array(rows)


def render(rng: Random, path: Path) -> tuple[Array, Array] | None:
    """Audio and beats of the opening run of whole 4/4 patterns, if any."""
    speed = rng.uniform(0.88, 1.14)
    audio, rows = play(path, speed, rng.uniform(0.8, 1.25))
    broken = np.flatnonzero(rows[:, 1] % 16 != np.arange(len(rows)) % 16)
    rows = rows[:broken[0]] if len(broken) else rows
    if len(rows) < 128 or (rows[:, 1].max() + 1) % 32:
        return None
    bpm = 60 / np.median(np.diff(rows[::4, 0])) / speed
    beats = rows[::8 if bpm > 176 else 2 if bpm < 72 else 4, 0]
    gaps = np.diff(beats)
    if beats[-1] < 20 or gaps.min() < 0.29 or gaps.max() > 1.3 * gaps.min():
        return None
    return audio[:int(beats[-1] * RATE)], beats

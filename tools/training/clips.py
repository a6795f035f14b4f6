"""Labelled spectra on disk."""
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from features import BANDS, FPS, Array, compress

STORED_GAIN = 100  # Keeps quiet bands within the range of 16-bit floats.
KICK_SECONDS = 0.1


def nothing() -> Array:
    return np.zeros(0)


@dataclass
class Clip:
    """The first beat is a downbeat, unless meter is 0 (unknown)."""

    spectrum: Array
    beats: Array = field(default_factory=nothing)
    meter: int = 0
    # The beats on which sections start, where they are known.
    sections: Array = field(default_factory=nothing)
    # For each frame, whether a bass drum has just sounded, if that is known.
    kicks: Array = field(default_factory=nothing)

    def position(self, frames: Array) -> Array:
        """Beats counted at the end of each frame; NaN outside the labels."""
        if len(self.beats) < 2:
            return np.full(len(frames), np.nan)
        return np.interp((frames + 1) / FPS, self.beats,
                         np.arange(len(self.beats)), np.nan, np.nan)

    def frames(self, position: Array) -> Array:
        """The inverse of position."""
        return np.interp(position, np.arange(len(self.beats)),
                         self.beats) * FPS - 1

    def mark_kicks(self, times: Array) -> None:
        ends = (np.arange(len(self.spectrum)) + 1) / FPS - 0.015
        times = np.sort(times)
        self.kicks = (np.searchsorted(times, ends)
                      > np.searchsorted(times, ends - KICK_SECONDS))

    def onset_profile(self) -> Array:
        """Mean onset strength in each twelfth of a beat."""
        bands = compress(self.spectrum[:, :BANDS].astype(np.float32))
        flux = np.diff(bands, axis=0).clip(0).mean(1)
        position = self.position(np.arange(len(flux)))
        known = ~np.isnan(position)
        slot = np.round(position[known] * 12).astype(int) % 12
        return (np.bincount(slot, flux[known], 12)
                / np.bincount(slot, minlength=12).clip(1))

    def save(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        np.savez(path, beats=self.beats, meter=self.meter,
                 sections=self.sections, kicks=self.kicks,
                 spectrum=(self.spectrum * STORED_GAIN).astype(np.float16))


def load(path: Path) -> Clip:
    """Its spectrum keeps the stored gain."""
    with np.load(path) as stored:
        return Clip(stored["spectrum"], stored["beats"], int(stored["meter"]),
                    stored["sections"], stored["kicks"])

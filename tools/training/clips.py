"""Labelled spectra on disk."""
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from features import BANDS, FPS, Array, compress

STORED_GAIN = 100  # Keeps quiet bands within the range of 16-bit floats.


@dataclass
class Clip:
    """The first beat is a downbeat, unless meter is 0 (unknown)."""

    spectrum: Array
    beats: Array
    meter: int

    def position(self, frames: Array) -> Array:
        """Beats counted at the end of each frame; NaN outside the labels."""
        if len(self.beats) < 2:
            return np.full(len(frames), np.nan)
        return np.interp((frames + 1) / FPS, self.beats,
                         np.arange(len(self.beats)), np.nan, np.nan)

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
                 spectrum=(self.spectrum * STORED_GAIN).astype(np.float16))


def load(path: Path) -> Clip:
    with np.load(path) as stored:
        return Clip(stored["spectrum"], stored["beats"], int(stored["meter"]))

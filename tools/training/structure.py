"""Where a piece changes, from its spectrum and its beats alone."""
import numpy as np
import scipy.ndimage

from clips import Clip
from features import BANDS, FPS, Array, centred, folded, grouped


def pooled(values: Array, times: Array) -> Array:
    """The mean of the frames between each two times."""
    edges = np.round(times * FPS + 0.5).astype(int).clip(0, len(values))
    total = np.vstack([0 * values[:1], np.cumsum(values, 0, np.float64)])
    return np.diff(total[edges], axis=0) / np.diff(edges).clip(1)[:, None]


def sounds(spectrum: Array, times: Array) -> Array:
    """Loudness by band, onsets and notes between each two times."""
    spectrum = spectrum.astype(np.float32)
    bands, notes = (np.log(1 + part * (6 / (part.mean() + 1e-9)))
                    for part in np.split(spectrum, [BANDS], 1))
    rise = np.diff(bands, axis=0, prepend=bands[:1]).clip(0)
    return pooled(np.hstack([grouped(bands, 2), grouped(rise, 4) * 6,
                             centred(folded(notes)) * 0.7, notes * 0.3]),
                  times)


def changes(steps: Array, span: int) -> tuple[Array, Array]:
    """The steps at which the next span differs most from the last one."""
    total = np.vstack([0 * steps[:1], np.cumsum(steps, 0)])
    at = np.arange(span, len(steps) - span + 1)
    if len(at) < 3:
        return np.zeros(0, int), np.zeros(0)
    novelty = np.linalg.norm(
        total[at + span] - 2 * total[at] + total[at - span], axis=1) / span
    highest = scipy.ndimage.maximum_filter1d(novelty, 3 * span // 2)
    peaks = (novelty == highest) & (novelty > 1.3 * np.median(novelty))
    peaks[[0, -1]] = False
    return at[peaks], novelty[peaks] / np.median(novelty)


def repeats(steps: Array, lags: list[int]) -> float:
    """How far each step is from its nearest repeat at one of the lags."""
    return min(float(np.linalg.norm(steps[lag:] - steps[:-lag], axis=1).mean())
               for lag in lags if lag < len(steps) / 2)


def sections_on_bars(clip: Clip) -> Array:
    """The bar lines at which a clip with known bars changes."""
    at, _ = changes(sounds(clip.spectrum, clip.beats), 2 * clip.meter)
    return at[at % clip.meter == 0]

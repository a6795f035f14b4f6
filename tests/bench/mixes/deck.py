"""What a DJ's deck, mixer and room do to a song.

`places` has, for each sample that is played, the song's sample.
"""
from typing import Callable

import numpy as np

from pieces import RATE, Array

SIZE = 2048
HOP = SIZE // 4
WINDOW = np.hanning(SIZE + 1)[:-1].astype(np.float32)


def frames_at(audio: Array, middles: Array) -> Array:
    padded = np.pad(audio, 2 * SIZE)
    return np.lib.stride_tricks.sliding_window_view(padded, SIZE)[
        middles.round().astype(int) + 2 * SIZE - SIZE // 2] * WINDOW


def joined(spectra: Array, length: int) -> Array:
    frames = np.fft.irfft(spectra).astype(np.float32) * WINDOW / 1.5
    audio = np.zeros((len(frames) + 4, HOP), np.float32)
    for part in range(4):
        audio[part:part + len(frames)] += frames[:, part * HOP:][:, :HOP]
    return audio.ravel()[SIZE // 2:][:length]


def vinyl(song: Array, places: Array) -> Array:
    return np.interp(places, np.arange(len(song)), song).astype(np.float32)


def vocoder(song: Array, places: Array) -> Array:
    """Key lock by a phase vocoder, whose bins keep in step with a peak."""
    spectra = np.fft.rfft(frames_at(song, places[::HOP]))
    before = np.angle(np.fft.rfft(frames_at(song, places[::HOP] - HOP)))
    turn = np.zeros(spectra.shape[1])
    bins = np.arange(len(turn))
    last = before[0]
    for spectrum, earlier in zip(spectra, before):
        size = np.abs(spectrum)
        peaks = np.flatnonzero(
            (size >= np.roll(size, 1)) & (size >= np.roll(size, -1)))
        nearest = peaks[np.searchsorted((peaks[1:] + peaks[:-1]) / 2, bins)]
        turn = (turn + last - earlier)[nearest]
        last = np.angle(spectrum)
        spectrum *= np.exp(1j * turn)
    return joined(spectra, len(places))


def splices(song: Array, places: Array) -> Array:
    """Key lock by joining pieces where they fit, up to 8 ms out of place."""
    reach, half = 352, SIZE // 2
    padded = np.pad(song, 2 * SIZE)
    audio = np.zeros(len(places) + 2 * SIZE, np.float32)
    taken = int(places[0]) + SIZE
    for at in range(0, len(places), half):
        first = int(places[at]) + 2 * SIZE - half - reach
        fits = np.correlate(padded[first:first + half + 2 * reach:2],
                            padded[taken + half:taken + SIZE:2])
        taken = first + 2 * int(fits.argmax())
        audio[at:at + SIZE] += padded[taken:taken + SIZE] * WINDOW
    return audio[half:][:len(places)]


def filtered(audio: Array, gain: Callable[[Array, Array], Array]) -> Array:
    """`gain` takes a share of the way through, and hertz."""
    middles = np.arange(0, len(audio), HOP)
    hertz = np.fft.rfftfreq(SIZE, 1 / RATE) + 1
    return joined(np.fft.rfft(frames_at(audio, middles))
                  * gain(middles[:, None] / len(audio), hertz), len(audio))


def in_room(rng: np.random.Generator, audio: Array) -> Array:
    """0.8 s of reverberation as loud as the direct sound, pink noise 10 dB
    down, and a microphone that hears from 150 Hz to 7 kHz."""
    size = 1 << (len(audio) + RATE).bit_length()
    hertz = np.fft.rfftfreq(size, 1 / RATE) + 1
    seconds = np.arange(int(0.8 * RATE)) / RATE
    room = rng.normal(size=len(seconds)) * 1e-3 ** (seconds / 0.8)
    room[:RATE // 200] = 0
    room /= np.linalg.norm(room)
    room[0] = 1
    band = 1 / np.sqrt((1 + (150 / hertz) ** 8) * (1 + (hertz / 7000) ** 8))
    music = np.fft.irfft(np.fft.rfft(audio, size) * np.fft.rfft(room, size)
                         * band)[:len(audio)]
    noise = np.fft.irfft(np.fft.rfft(rng.normal(size=size)) * band
                         / np.sqrt(hertz))[:len(audio)]
    return (music / music.std() + noise / noise.std() / 10 ** 0.5) * 0.08

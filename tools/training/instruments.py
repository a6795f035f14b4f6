"""Sound sources: soundfonts, a drum machine, a synthesiser and a singer."""
import ctypes
import functools
import io
import re
from pathlib import Path

import numpy as np
import scipy.signal
import soundfile
import soxr

from features import RATE, Array, Random
from score import DRUMS, SECONDS, pick

SAMPLES = SECONDS * RATE
BLOCK = 64  # FluidSynth starts notes only at multiples of this.
VOWELS = [(730, 1090, 2440), (270, 2290, 3010), (530, 1840, 2480),
          (570, 840, 2410), (300, 870, 2240), (660, 1720, 2410)]
# Which recorded drums may play a key, by their files' names.
DRUM_NAMES = {(35, 36): r"kick|bassdrum|(^|_)bd[_.]|hse_k",
              (38, 40): r"snare|(^|_)s[nd]\d?[_.]", (39,): "clap|snap",
              (37,): "stick|rim", (42, 44): r"closed|pedal|chh|_cl|^hh_",
              (46,): "open|ohh|_op|^ho_", (49, 57): "crash|china|splash",
              (51,): r"ride|^rd", (41, 43, 45, 47, 48, 50): r"tom|^tm",
              (54, 69, 70): "tambourine|maraca|shake",
              (56, 62, 63, 64, 75): "bongo|conga|djembe|cowbell|clave|agogo"}


def read(source: Path | io.BytesIO, count: int = -1) -> Array:
    audio, rate = soundfile.read(source, count, dtype="float32",
                                 always_2d=True)
    mono = audio @ np.full(audio.shape[1], 1 / audio.shape[1], np.float32)
    return soxr.resample(mono, rate, RATE, "MQ")


def band(audio: Array, low: float, high: float, order: int = 1) -> Array:
    edges = [low, min(high, RATE * 0.49)]
    sections = scipy.signal.butter(order, edges, "band", fs=RATE, output="sos")
    return scipy.signal.sosfilt(sections, audio).astype(np.float32)


def add(track: Array, seconds: float, sound: Array) -> None:
    part = track[max(round(seconds * RATE), 0):][:len(sound)]
    part += sound[:len(part)]


@functools.lru_cache(maxsize=None)
def sampler(soundfont: Path) -> tuple[ctypes.CDLL, ctypes.c_void_p]:
    fluid = ctypes.CDLL("libfluidsynth.so.3")
    fluid.new_fluid_settings.restype = ctypes.c_void_p
    fluid.new_fluid_synth.restype = ctypes.c_void_p
    for level in range(1, 5):
        fluid.fluid_set_log_function(level, None, None)
    settings = ctypes.c_void_p(fluid.new_fluid_settings())
    fluid.fluid_settings_setnum(settings, b"synth.sample-rate",
                                ctypes.c_double(RATE))
    for name, value in (("reverb.active", 0), ("chorus.active", 0),
                        ("polyphony", 48), ("lock-memory", 0)):
        fluid.fluid_settings_setint(settings, f"synth.{name}".encode(), value)
    synth = ctypes.c_void_p(fluid.new_fluid_synth(settings))
    if fluid.fluid_synth_sfload(synth, bytes(soundfont), 1) < 0:
        raise OSError(f"cannot load {soundfont}")
    return fluid, synth


def sampled(rng: Random, soundfont: Path, notes: Array,
            programs: dict[int, int]) -> Array:
    audio = np.zeros(SAMPLES, np.float32)
    if not len(notes):
        return audio
    fluid, synth = sampler(soundfont)
    fluid.fluid_synth_system_reset(synth)
    fluid.fluid_synth_set_interp_method(synth, -1, 1)
    kit = pick(rng, [0, 0, 8, 16, 24, 25, 32, 40])
    for n in range(16):
        fluid.fluid_synth_program_change(
            synth, n, kit if n == DRUMS else programs.get(n, 0))
        fluid.fluid_synth_cc(synth, n, 7, int(rng.integers(75, 120)))
    for bank in (0, 128) if "avldrums" in str(soundfont) else ():
        fluid.fluid_synth_program_select(synth, DRUMS, 1, bank, 0)
    events = [(SAMPLES, 0, 0, 0)]
    for start, length, channel, pitch, force in notes.tolist():
        for time, velocity in ((start, force), (start + length - 0.004, 0)):
            events.append((min(round(time * RATE / BLOCK) * BLOCK, SAMPLES),
                           int(velocity), int(channel), int(pitch)))
    right = np.zeros_like(audio)
    lefts, rights = (ctypes.c_void_p(a.ctypes.data) for a in (audio, right))
    done = 0
    for sample, velocity, channel, pitch in sorted(events):
        if sample > done:
            fluid.fluid_synth_write_float(synth, sample - done, lefts, done, 1,
                                          rights, done, 1)
            done = sample
        fluid.fluid_synth_noteon(synth, channel, pitch, velocity)
    return audio + right


def drum_sound(rng: Random, key: int) -> Array:
    t = np.arange(RATE // 2) / RATE
    noise = rng.normal(size=len(t))

    def tone(hertz: float, sweep: float, decay: float) -> Array:
        glide = hertz * (1 + sweep * np.exp(-t / rng.uniform(0.008, 0.04)))
        return np.sin(np.cumsum(glide) * 2 * np.pi / RATE) * np.exp(-t / decay)

    if key in (35, 36):
        body = tone(rng.uniform(40, 65), rng.uniform(1, 6),
                    rng.uniform(0.04, 0.22))
        click = noise * np.exp(-t / 0.004) * rng.uniform(0, 0.3)
        return np.tanh(body * rng.uniform(1, 4)) + click
    if key in (37, 38, 39, 40):
        hiss = band(noise, rng.uniform(400, 1800), rng.uniform(3000, 11000))
        return (hiss * np.exp(-t / rng.uniform(0.02, 0.12)) * 0.6
                + tone(rng.uniform(150, 260), 0.5, 0.04) * rng.uniform(0, 0.7))
    if key in (42, 44, 46, 49, 51, 54, 57, 69, 70):
        decay = rng.uniform(0.008, 0.03) * (5 if key in (46, 49, 57) else 1)
        return (band(noise, rng.uniform(3000, 8000), 11500, 2)
                * np.exp(-t / decay) * rng.uniform(0.1, 0.5))
    return tone(rng.uniform(90, 700), 0.4, rng.uniform(0.02, 0.1)) * 0.4


def recorded_drum(rng: Random, key: int, samples: list[Path]) -> Array:
    names = [name for keys, name in DRUM_NAMES.items() if key in keys]
    if not names or not samples:
        return drum_sound(rng, key)
    sound = read(pick(rng, [path for path in samples
                            if re.search(names[0], path.name.lower())]), 90000)
    sound = sound / (np.abs(sound).max() + 1e-9)
    loudest = 1 if key in (35, 36, 38, 39, 40) else 0.5
    start = int(np.argmax(np.abs(sound) > 0.05))
    return sound[start:] * loudest * rng.uniform(0.5, 1)


def drum_machine(rng: Random, notes: Array, samples: list[Path]) -> Array:
    """Plays synthetic drums, or any recorded ones that it is given."""
    audio = np.zeros(SAMPLES, np.float32)
    kit = {key: recorded_drum(rng, key, samples)
           for key in np.unique(notes[:, 3])}
    for start, _, _, key, force in notes.tolist():
        add(audio, start, kit[key] * (force / 127) ** 2)
    return audio


def synthesiser(rng: Random, notes: Array) -> Array:
    """Detuned saws or pulses through a filter."""
    audio = np.zeros(SAMPLES, np.float32)
    detune, decay = rng.uniform(1, 1.012), pick(rng, [0.08, 0.2, 0.6, 5])
    attack, square = pick(rng, [0.001, 0.003, 0.02]), rng.random() < 0.4
    for start, length, _, pitch, force in notes.tolist():
        t = np.arange(int(min(length, 4) * RATE), dtype=np.float32) / RATE
        cycles = t * (440 * 2 ** ((pitch - 69) / 12))
        wave = sum(c - np.floor(c) - 0.5 for c in (cycles, cycles * detune))
        shape = (np.minimum(t, t[::-1]) / attack).clip(0, 1)
        add(audio, start, (np.sign(wave) if square else wave) * shape
            * np.exp(-t / decay) * (force / 127))
    return band(audio, 25, np.exp(rng.uniform(5.5, 9.3)), 2)


def singer(rng: Random, notes: Array) -> Array:
    """Vowels with scoops and vibrato, and consonants ahead of the beat."""
    audio = np.zeros(SAMPLES, np.float32)
    hiss = band(rng.normal(size=RATE), 2500, 9000)
    vibrato, size = rng.uniform(0, 0.7), rng.uniform(0.9, 1.25)
    for start, length, _, pitch, force in notes.tolist():
        start += rng.normal() * 0.025
        t = np.arange(int(min(length, 3) * RATE)) / RATE
        bend = (rng.normal(-0.7, 1.2) * np.exp(-t / 0.06)
                + vibrato * np.sin(t * 35) * np.minimum(t * 3, 1))
        cycles = np.cumsum(440 * np.exp2((pitch + bend - 69) / 12)) / RATE
        source = cycles - np.floor(cycles) - 0.5
        voice = sum(scipy.signal.lfilter(
            *scipy.signal.iirpeak(hertz * size, 6, RATE), source)
            for hertz in pick(rng, VOWELS)) + 0.15 * source
        shape = np.minimum(t / rng.uniform(0.01, 0.08), t[::-1] / 0.04)
        add(audio, start, voice * shape.clip(0, 1) * force / 100)
        if rng.random() < 0.5:
            count = int(rng.uniform(0.015, 0.09) * RATE)
            add(audio, start - count / RATE,
                hiss[:count] * np.hanning(count) * rng.uniform(0.01, 0.1))
    return audio

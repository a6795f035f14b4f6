"""Procedural songs in the styles that are played at shows."""
from dataclasses import dataclass

import numpy as np

from features import Random
from score import DRUMS, Score, pick

Rows = list[list[float]]


@dataclass
class Style:
    """Patterns give the chance, in ninths, of a hit on each step."""

    bpm: tuple[int, int]
    kick: str
    snare: str
    chords: str
    electronic: float
    swing: float = 0.15
    bass: str = ""
    steps: int = 4  # In a beat. Bars of 6/8 and 12/8 have four beats of three.


BACKBEAT = "0000900000009000"
FOUR = "9000900090009000"
POP = Style((78, 150), "9001103270411011", BACKBEAT, "9021304140323031", .3)
HOUSE = Style((112, 150), FOUR, "0000800100008001", "4143215131442151", .95)
STYLES = [
    POP, POP, POP, HOUSE, HOUSE,
    Style((100, 175), "9020102080501020", BACKBEAT, "9070707080707070", 0),
    Style((140, 195), "9030003070600020", BACKBEAT, "9080808080808080", 0),
    Style((90, 180), "9555755585557555", BACKBEAT, "9466746684667466", 0),
    Style((72, 112), "9013002423520221", BACKBEAT, "8011102130212011", .8, .5),
    Style((120, 160), "9001003100310120", "0000000090000010",
          "9001002010102000", 1),
    Style((160, 182), "9020000101800100", "0000900202009002",
          "8000002010200010", 1),
    Style((140, 190), FOUR, "0000600000006001", "3161316131613161", 1),
    Style((88, 125), "9023003223520221", "0101901313019113",
          "5235324534253243", .1, .4),
    Style((105, 132), FOUR, BACKBEAT, "4253425342534253", .2),
    Style((86, 112), FOUR, "0009009000090090", "8006006040060060", .8, 0),
    Style((66, 96), "3000800030008000", "0000600000006001",
          "0093009300930093", .1, .5),
    Style((115, 165), "3000000090000000", "0000000090000010",
          "0000903000009030", .1, .6),
    Style((84, 135), "9000800090008000", "0080008000800080",
          "0090009000900090", 0, .3),
    Style((95, 190), "9000000090000010", BACKBEAT, "2000904020009040", 0, .6),
    Style((62, 92), "9001002360310011", BACKBEAT, "9020402060204020", .1),
    Style((90, 130), "9006300690063006", "5005005000500500",
          "7026026130622620", .3, 0),
    Style((125, 175), FOUR, "0000500000005001", "1181218111812181", 1, 0,
          "0091"),
    Style((118, 165), "9002900290029002", "0090009000900091",
          "9484848494848484", .1, 0, "9393"),
    Style((120, 180), "7070707070707070", "9000900090009002",
          "9373737393737373", 0, 0, "9494"),
    Style((70, 108), "9012002350420121", BACKBEAT, "7363636373636363", .6, .1),
    Style((66, 100), "9000002270200020", BACKBEAT, "9060606060606060", .2, .2),
    Style((84, 190), "900000001010", "000060007000", "301090209020", .05),
    Style((80, 160), "900000200020", "000020006000", "903050305030", .05),
    Style((56, 130), "902003702003", "000900000901", "955755855755", .1, 0,
          "903703", 3),
    Style((56, 125), "901002901002", "000800000800", "977777977777", .1, 0,
          "900402", 3),
    Style((85, 175), "90101020402050101010", "00007000300030107020",
          "90404060503070305030", .2),
    Style((90, 170), "9010102060201020402050101010",
          "0000800010008000300020107020", "90404060503070305030", .2),
]
HATS = ["9090", "9090", "9999", "0090", "9000", "9393", "0099", "9099", "7474"]
ACOUSTIC = [0, 0, 1, 2, 4, 5, 7, 16, 17, 18, 21, 24, 25, 25, 26, 27, 27, 28,
            29, 30, 30, 45, 46, 48, 61, 105]
SYNTHS = [4, 5, 11, 38, 50, 62, 63, 80, 81, 81, 84, 87, 90, 98, 0, 17]
PADS = [19, 48, 49, 50, 52, 53, 88, 89, 90, 91, 92, 94, 95]


def draw(rng: Random, chances: str, steps: int) -> list[int]:
    return [n for n in range(steps)
            if rng.random() * 9 < int(chances[n % len(chances)])]


def drum_loop(rng: Random, style: Style, steps: int) -> Rows:
    rows: Rows = []
    hat = pick(rng, [42, 42, 42, 51, 46, 44, 70, 54, 57])
    parts = [(style.kick, 36, rng.uniform(75, 127)),
             (style.snare, pick(rng, [38, 38, 40, 39, 37]),
              rng.uniform(85, 127)),
             (pick(rng, HATS if style.steps == 4 else ["9", "9", "909"]), hat,
              rng.uniform(50, 105))]
    if style.kick == FOUR and rng.random() < 0.5:
        parts.append(("0090", 46, rng.uniform(90, 127)))
    for _ in range(rng.integers(3)):
        parts.append((pick(rng, ["3", "2", "0090", "4143"])[:style.steps],
                      pick(rng, [46, 56, 62, 63, 64, 69, 70, 75, 54, 45]), 75))
    for chances, key, force in parts:
        if rng.random() < 0.1:
            continue
        accents = rng.uniform(0.65, 1, 4)
        accents[pick(rng, [0, 0, 0, 2])] = 1
        for step in draw(rng, chances, steps):
            ghost = key == 38 and chances[step % len(chances)] < "4"
            accent = accents[step % style.steps] * (0.5 if ghost else 1)
            rows.append([step / style.steps, 0.25, DRUMS, key, force * accent])
    return rows


def part_loop(rng: Random, chances: str, steps: int, beat: int, channel: int,
              degrees: list[list[int]]) -> Rows:
    """A repeating figure whose pitches are scale steps above the chord."""
    if len(chances) == 4:
        chances = chances[:beat]
    hits = draw(rng, chances, steps) or [0]
    hold = pick(rng, [0.4, 0.7, 1, 1, 1])
    strum = pick(rng, [0, 0, 0.012])
    rows: Rows = []
    for step, end in zip(hits, hits[1:] + [steps]):
        force = rng.uniform(65, 100) + 8 * (step % beat == 0)
        for n, degree in enumerate(pick(rng, degrees) if step else degrees[0]):
            rows.append([step / beat + n * strum, (end - step) / beat * hold,
                         channel, degree, force])
    return rows


def section(rng: Random, style: Style, drums: bool) -> Rows:
    bar = len(style.kick)
    steps = bar * pick(rng, [1, 1, 2])
    bass = pick(rng, [style.kick, style.kick, "9090", "9000", "8243", "0090",
                      "9" + "0" * (bar - 1), ("9004004020404020" * 2)[:bar]])
    if style.bass and rng.random() < 0.7:
        bass = style.bass
    chord = pick(rng, [[0, 2, 4], [0, 4, 7], [2, 4, 6, 8], [0, 2, 4, 7]])
    parts = [
        (0.85, bass, [[0], [0], [0], [4], [7]]),
        (0.75, style.chords, [chord]),
        (0.45, pick(rng, ["9090", "9999", "7373", "6", "9000", "9004"]),
         [[0], [2], [4], [7], [9]]),
        (0.45, "9" + "0" * (bar - 1), [chord]),
        (0.3, pick(rng, [style.chords, "4232"]), [[0], [1], [2], [4], [5]])]
    loop = drum_loop(rng, style, steps) if drums else []
    for channel, (chance, pattern, degrees) in enumerate(parts):
        if rng.random() < chance or (channel == 2 and not loop):
            loop += part_loop(rng, pattern, steps, style.steps, channel,
                              degrees)
    return [[row[0] + first / style.steps, *row[1:]]
            for first in range(0, 8 * bar, steps) for row in loop]


def fill(rng: Random, rows: Rows, end: int) -> Rows:
    """Replace the last beats of the drums with a fill or a break."""
    start = end - pick(rng, [1, 1, 2, 3])
    silence = rng.random() < 0.15
    kept = [row for row in rows
            if row[0] < start or (row[2] != DRUMS and not silence)]
    hits = np.arange(start, end, pick(rng, [0.25, 0.25, 0.5, 1 / 3]))
    return kept + [[t, .25, DRUMS, pick(rng, [38, 38, 48, 45, 43, 36]), 100]
                   for t in hits if not silence and rng.random() < 0.8]


def breakdown(rng: Random, rows: Rows, end: int) -> Rows:
    """No bass drum, perhaps no bass, and perhaps a roll that speeds up."""
    bass = rng.random() < 0.4
    kept = [row for row in rows if (row[2], row[3]) != (DRUMS, 36)
            and (bass or row[2] != 0)]
    if rng.random() < 0.5:
        return kept
    roll = [*np.arange(end / 2, end * 0.75, 0.5),
            *np.arange(end * 0.75, end - pick(rng, [0, 1, 2]), 0.25)]
    return kept + [[t, .25, DRUMS, 38, 120 * t / end] for t in roll]


def compose(rng: Random) -> Score:
    style = pick(rng, STYLES)
    meter = len(style.kick) // style.steps
    electronic = rng.random() < style.electronic
    has_drums = rng.random() < (0.5 if meter == 3 else 0.88)
    scale = pick(rng, [[0, 2, 4, 5, 7, 9, 11], [0, 2, 3, 5, 7, 8, 10]])
    key = rng.integers(12)
    roots = [0]
    vamp = rng.random() < 0.15
    only_drums = has_drums and rng.random() < 0.04
    span = meter * pick(rng, [1, 1, 1, 1, 2, 2, 0.5 if meter == 4 else 1])
    push = pick(rng, [0, 0, 0, 0.5])
    notes: Rows = []
    first = 0
    loop: Rows = []
    sections: list[int] = []
    while first < 150:
        drums = only_drums or (has_drums and rng.random() < 0.88)
        if not vamp and (not loop or rng.random() < 0.5):
            roots = [pick(rng, [0, 0, 3, 4, 5, 1, -1, -2] + [0] * 6 * (n == 0))
                     for n in range(pick(rng, [2, 4, 4, 4, 8]))]
        if not loop or rng.random() < 0.6:
            loop = section(rng, style, drums)
        # A clip may start in the second half of a phrase.
        end = meter * (4 if rng.random() < (0.1 if first else 0.5) else 8)
        sections.append(first)
        rows = [row for row in loop if row[0] < end and rng.random() < 0.98
                and (row[2] == DRUMS or not only_drums)]
        if drums and electronic and rng.random() < 0.15:
            rows = breakdown(rng, rows, end)
        elif drums and rng.random() < 0.6:
            rows = fill(rng, rows, end) + [[end, 1, DRUMS, 49, 100]]
        for start, length, channel, pitch, force in rows:
            if channel != DRUMS:
                degree = int(pitch) + roots[int((start + push) // span)
                                            % len(roots)]
                pitch = ([28, 48, 55, 52, 60][int(channel)] + key
                         + scale[degree % 7] + 12 * (degree // 7))
            notes.append([first + start, length, channel, pitch, force])
        first += end
    palette = SYNTHS if electronic else ACOUSTIC
    programs = {n: pick(rng, palette) for n in (1, 2, 4)}
    programs[0] = pick(rng, [38, 39, 81, 87] if electronic else range(32, 38))
    programs[3] = pick(rng, PADS)
    score = Score(np.array(notes), programs, rng.uniform(*style.bpm), meter,
                  electronic=electronic, sections=(*sections, first))
    if rng.random() < style.swing:
        score.swing = rng.uniform(0.54, 0.7)
        score.swing_unit = 0.5 if electronic or score.bpm < 105 else 1
        if not electronic and rng.random() < 0.3:
            score.swing, score.swing_unit = 2 / 3, 1
    return score

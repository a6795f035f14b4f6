"""The tables of beat tracking and of DJ mixes, with their targets."""
from results import Figure, Record, Results
from table import (Table, Target, at_least, at_most, difference, none_of,
                   ratio, show)


def tracking(results: Results) -> Table:
    table = Table(["Tracker", "Clips", "Beat F", "Downbeat F", "Phase error",
                   "Lock, median", "p90"])

    def add(name: str, label: str, *targets: Target) -> None:
        record = results.get("detection", name)
        locks = [show(record[key], "s", 1, "never")
                 for key in ("lock_median_s", "lock_p90_s")]
        table.add([label, show(record["clips"]), show(record["beat_f"], "", 3),
                   "" if name.startswith("aubio")
                   else show(record["downbeat_f"], "", 3),
                   show(record["error_ms"], "ms", 1),
                   *(["", ""] if "whole file" in name else locks)], *targets)

    def scores(name: str, beat: float, downbeat: float) -> list[Target]:
        record = results.get("detection", name)
        return [at_least(record["beat_f"], beat, "beat F"),
                at_least(record["downbeat_f"], downbeat, "downbeat F"),
                at_most(record["error_ms"], 4, "ms", "error")]

    def lock(name: str, limit: float) -> Target:
        return at_most(results.get("detection", name)["lock_median_s"], limit,
                       "s", "median lock")

    room = results.get("detection", "live, in a room")
    # Each is 0.01 under what version 0.1 scores.
    add("live", "**Live**", *scores("live", 0.941, 0.77), lock("live", 2))
    add("whole file", "**Whole file**", *scores("whole file", 0.9518, 0.827))
    add("live, in a room", "Live, in a room",
        at_least(room["beat_f"], 0.88, "beat F"))
    add("live, after a cut", "Live, after a cut", lock("live, after a cut", 3))
    add("0.1, live", "0.1, live")
    add("0.1, whole file", "0.1, whole file")
    add("aubio alone", "aubio alone")
    add("aubio alone, in a room", "aubio alone, in a room")
    add("live, --tracker aubio", "Live, `--tracker aubio`")
    return table


def genres(results: Results) -> Table:
    table = Table(["Commercial recordings", "Clips", "Beat F", "Downbeat F"])
    for name, label, least in [("live", "**Live**", (0.81, 0.58)),
                               ("whole file", "**Whole file**", (0.86, 0.63)),
                               ("0.1, live", "0.1, live", ()),
                               ("0.1, whole file", "0.1, whole file", ()),
                               ("aubio alone", "aubio alone", ())]:
        record = results.get("detection", f"genres: {name}")
        scores = [record["beat_f"], record["downbeat_f"]]
        table.add([label, show(record["clips"]), show(scores[0], "", 3),
                   "" if "aubio" in name else show(scores[1], "", 3)],
                  *map(at_least, scores, least, ["beat F", "downbeat F"]))
    return table


def tempo(results: Results) -> Table:
    record = results.get("detection", "bpm")
    table = Table(["BPM", "Clips", "Within 0.02", "Off by more than 2",
                   "Median error"])
    table.add(["`analyze`, at a constant tempo", show(record["clips"]),
               show(record["close"]), show(record["far"]),
               show(record["median_error"], "", 4)],
              none_of(difference(record["clips"], record["close"]),
                      "all within 0.02"))
    return table


def cost(results: Results) -> Table:
    table = Table(["Cost", "Measured"])
    commands = results.get("detection", "commands")
    share, old_share = (ratio(commands[name], commands["aubio"])
                        for name in ("live", "old_live"))
    table.add(["`analyze --live`, as a share of `aubiotrack`'s CPU",
               f"{show(share, '', 2)}; 0.1: {show(old_share, '', 2)}"],
              at_most(share, 0.8))
    table.add(["Analysing four minutes",
               f"{show(commands['file'], 's of CPU', 2)}; "
               f"0.1: {show(commands['old_file'], 's', 2)}"],
              at_most(commands["file"], 2, "s"))
    for benchmark, name, label in [
            ("detection", "live", "Listening, fed without pause"),
            ("cost", "listening", "Listening in real time, the whole daemon")]:
        used = results.get(benchmark, name)["cpu_ms_a_second"]
        table.add([label, show(used, "ms of CPU a second", 1)],
                  at_most(used, 3, "ms"))
    mix = results.get("detection", "mix")
    table.add(["Analysing two hours", show(mix["cpu_s"], "s of CPU")])
    table.add(["Peak memory for two hours", show(mix["peak_mb"], "MB")],
              at_most(mix["peak_mb"], 300, "MB"))
    return table


def count(record: Record, key: str) -> Figure:
    """What never happened in a run has no figure in it."""
    return record[key] or (0 if record["mixes"] else None)


def counting(results: Results) -> Table:
    table = Table(["An hour of mixes", "Beats found", "Right in the bar",
                   "In 16 beats", "Breaks in the count", "Resyncs"])
    for name, label in [("live", "**Live**"), ("whole file", "Whole file"),
                        ("0.1, live", "0.1, live"), ("aubio", "aubio")]:
        record = results.get("mixes", name)
        found, in_bar, in_phrase = (
            ratio(record[part], record[whole]) for part, whole in
            [("hits", "beats"), ("in_bar", "beats"), ("in_phrase", "phrased")])
        breaks, resyncs = (count(record, key)
                           for key in ("count_breaks", "resyncs"))
        cells = [show(found, "", 3), show(in_bar, "", 3),
                 show(in_phrase, "", 3), show(breaks), show(resyncs)]
        shown = {"live": 5, "aubio": 1}.get(name, 4)
        songs = record["songs"] or 0
        targets = [at_least(in_bar, 0.93, "bar"),
                   at_least(in_phrase, 0.8, "16 beats"),
                   at_most(breaks, songs, of="breaks"),
                   at_most(resyncs, songs, of="resyncs")]
        table.add([label, *cells[:shown], *[""] * (5 - shown)],
                  *(targets if name == "live" else []))
    return table


def signals(results: Results) -> Table:
    table = Table(["Signal", "Due", "Sent in time", "False",
                   "Delay, median", "p90"])
    for name in ("live", "whole file"):
        record = results.get("mixes", name)
        for kind in ("drop", "break", "song"):
            due, found, false = (count(record, f"{part}{kind}s")
                                 for part in ("", "found_", "false_"))
            delays = [show(record[key], "ms") if kind == "drop" else ""
                      for key in ("drop_delay_ms", "drop_delay_p90_ms")]
            targets = [at_least(ratio(found, due), 0.8, "share"),
                       at_most(false, record["mixes"] or 0, of="false")]
            table.add([f"`{kind}`, {name}", show(due), show(found),
                       show(false), *delays],
                      *(targets if (kind, name) == ("drop", "live") else []))
    return table

"""The tables of docs/performance.md, and with them every target."""
from typing import Callable

import hearing
import recognition
from results import Record, Results
from table import (Table, Target, at_least, at_most, difference, none_of,
                   ratio, show)

SPREAD = ["Median", "p99", "Largest"]


def spread(record: Record) -> list[str]:
    return [show(record[key], "µs", infinite="never")
            for key in ("median_us", "p99_us", "max_us")]


def accuracy(results: Results) -> Table:
    table = Table(["Error of a beat's time", "Beats", *SPREAD])
    for name, label in [
            ("jack", "**JACK, away from xruns**"),
            ("jack with xruns", "JACK, every beat"),
            ("summing", "JACK, a game that sums frame times"),
            ("pulse", "PulseAudio, against its monitor"),
            ("pulse less its bias", "PulseAudio, less that constant")]:
        record = results.get("accuracy", name)
        target = at_most(record["p99_us"], 250, "µs", "p99")
        table.add([label, show(record["count"]), *spread(record)],
                  *([target] if name == "jack" else []))
    return table


def cost(results: Results) -> Table:
    table = Table(["Cost", "Measured"], "---")
    for ending, label in [("ogg", "Ogg Vorbis"), ("mp3", "MP3")]:
        record = results.get("cost", f"playing {ending}")
        table.add([f"Playing {label}",
                   show(record["core_percent"], "% of a core", 1)],
                  at_most(record["core_percent"], 2, "%"))
        table.add([f"Lateness of `--to osc` ticks with {label}",
                   f"median {show(record['tick_median_us'], 'µs')}, "
                   f"p99 {show(record['tick_p99_us'], 'µs')}"],
                  at_most(record["tick_median_us"], 200, "µs", "median"))
    for device, label in [("pulse", "PulseAudio"), ("system", "JACK")]:
        start = results.get("cost", f"starting {device}")["median_ms"]
        table.add([f"From the command to the first sound, on {label}",
                   show(start, "ms")], at_most(start, 200, "ms"))
        record = results.get("cost", f"long file {device}")
        peak = show(record["peak_mb"], "MB")
        if record["shared_mb"] is not None:
            peak += f", with the server's {show(record['shared_mb'], 'MB')}"
        table.add([f"Peak memory for a long file, on {label}", peak],
                  at_most(record["peak_mb"], 50, "MB"))
    record = results.get("cost", "polling")
    table.add(["`poll`, and the next second's notes of 100,000",
               f"median {show(record['median_us'], 'µs', 1)}, "
               f"p99 {show(record['p99_us'], 'µs', 1)}, "
               f"{show(record['allocations'])} allocations"],
              at_most(record["median_us"], 5, "µs", "median"),
              none_of(record["allocations"], "no allocation"))
    return table


def windows(results: Results) -> Table:
    wine = f"Wine {results.get('windows', 'wine').text('version')}".strip()
    table = Table(["On one null sink", "Beats", "Constant", *SPREAD])
    for system, label in [("wine", f"under {wine}"), ("linux", "on Linux")]:
        def add(row: str, name: str, constant: str, limit: int) -> None:
            record = results.get("windows", f"{system} {name}")
            target = at_most(record["median_us"], limit, "µs", "median")
            table.add([f"{row}, {label}", show(record["count"]), constant,
                       *spread(record)],
                      *([target] if system == "wine" else []))

        bias = results.get("windows", f"{system} beats")["bias_us"]
        add("Tick lateness", "ticks", "", 500)
        add("A beat's error around its constant", "beats less its bias",
            show(bias, "µs"), 1000)
    return table


def cables(results: Results) -> list[tuple[str, Record, Record]]:
    """Each cable's name, with the records of Tactus and of Link."""
    return [("{} ± {} ms, {}% loss".format(*cable.split()), ours,
             results.get("network", f"link {cable}"))
            for cable, ours in results.starting("network", "tactus ").items()]


def network(results: Results) -> Table:
    def cells(label: str, record: Record) -> list[str]:
        return [label, f"{show(record['locked'])} of {show(record['runs'])}",
                show(record["slowest_lock_s"], "s", 2),
                show(record["median_us"], "µs"), show(record["p99_us"], "µs")]

    table = Table(["Each way", "Runs that locked", "Slowest lock",
                   "Median error", "p99"])
    for cable, ours, link in cables(results):
        in_time = at_most(ours["slowest_lock_s"], 2).met
        targets = [Target("every lock ≤ 2 s",
                          in_time and ours["locked"] == ours["runs"]),
                   at_most(ours["p99_us"], 1000, "µs", "p99")]
        if link["locked"]:
            share = ratio(ours["median_us"], link["median_us"])
            targets.append(Target("median ≤ half of Link's",
                                  at_most(share, 0.5).met))
        table.add(cells(f"**{cable}: Tactus**", ours), *targets)
        table.add(cells("Link", link))
    return table


def browser(results: Results) -> Table:
    record = results.get("browser", "browser")
    name = record.text("browser") or "Chromium"
    table = Table([f"{name} against a native client", "Beats", *SPREAD])
    for label, page in [("The console, as it draws", record),
                        ("A page that only polls", record.part("idle"))]:
        table.add([label, show(page["beats"]), *spread(page)],
                  at_most(page["median_us"], 1000, "µs", "median"))
    return table


def editor(results: Results) -> Table:
    record = results.get("editor", "editor")
    table = Table(["Two hours with 10,000 cues", "Frames a second",
                   "Time between frames, p99"])
    for label, key in [("Playing, with the view following", "playing"),
                       ("Scrolling, at a few bars", "scrolling"),
                       ("Zooming, out to the whole song", "zooming"),
                       ("Dragging a cue", "dragging"),
                       ("Moving the grid", "grid")]:
        part = record.part(key)
        table.add([label, show(part["fps"]), show(part["p99_ms"], "ms")],
                  at_most(part["p99_ms"], 50, "ms", "p99"))
    return table


def crowds(results: Results) -> dict[int, Record]:
    return {int(name): record
            for name, record in results.starting("load", "").items()
            if name.isdigit()}


def load(results: Results) -> Table:
    table = Table(["Clients", "Of a core", "Memory", "Late changes",
                   "Least notice", "Tick lateness, median", "p99"])
    for clients, record in crowds(results).items():
        targets = [at_most(record["core_percent"], 25, "% of a core"),
                   at_most(record["peak_mb"], 100, "MB"),
                   none_of(record["late_changes"], "no late change"),
                   at_most(record["tick_median_us"], 200, "µs", "median")]
        table.add([show(clients), show(record["core_percent"], "%", 1),
                   show(record["peak_mb"], "MB"), show(record["late_changes"]),
                   show(record["least_notice_ms"], "ms"),
                   show(record["tick_median_us"], "µs"),
                   show(record["tick_p99_us"], "µs")],
                  *(targets if clients == 10_000 else []))
    return table


def outputs(results: Results) -> Table:
    table = Table(["Output", *SPREAD])
    for role in ("leading", "following"):
        record = results.get("outputs", role)
        table.add([f"A Link peer's phase, with Tactus {role}",
                   *spread(record)],
                  at_most(record["max_us"], 1000, "µs", "largest"))
    record = results.get("outputs", "many")
    table.add(["Lateness of a beat over 50 OSC outputs", *spread(record)],
              at_most(record["median_us"], 300, "µs", "median"))
    return table


def show_sound(results: Results) -> Table:
    table = Table(["With 16 stereo stems", "Measured"])
    go = results.get("show", "go")
    table.add(["From `go` to sound: median, largest",
               f"{show(go['median_ms'], 'ms')}, {show(go['max_ms'], 'ms')}"])
    table.add(["The most that was after the lead",
               show(go["over_lead_ms"], "ms", 1, "never")],
              at_most(go["over_lead_ms"], 21.3, "ms"))
    for name, record in results.starting("show", "stems ").items():
        table.add([f"CPU, from {name}", show(record["cpu_percent"], "%", 1)],
                  at_most(record["cpu_percent"], 15, "%"))
        table.add([f"Xruns and underruns, from {name}",
                   f"{show(record['xruns'])}, {show(record['underruns'])}"],
                  none_of(record["xruns"] or record["underruns"], "none"))
    return table


def show_timing(results: Results) -> Table:
    table = Table(["Error or lateness", *SPREAD])
    for fps, record in results.starting("show", "ltc ").items():
        table.add([f"LTC at {fps} against the sound", *spread(record)],
                  at_most(record["max_us"], 1000, "µs", "largest"))
    for way, name, limit in (("ltc", "LTC", 1000), ("mtc", "MTC", 2000),
                             ("midi", "MIDI clock", 2000)):
        record = results.get("show", f"follow {way}")
        table.add([f"A follower of {name}", *spread(record)],
                  at_most(record["max_us"], limit, "µs", "largest"))
    alone, beside = results.get("show", "no dmx"), results.get("show", "dmx")
    rate = show(results.get("show", "dmx rate")["frames"], "", 1)
    table.add(["A beat over OSC", *spread(alone)])
    table.add([f"The same, beside 32 universes at {rate} frames a second",
               *spread(beside)],
              at_most(difference(beside["median_us"], alone["median_us"]),
                      25, "µs", "rise of the median"))
    return table


def loading(results: Results) -> Table:
    table = Table(["Format", "10,000 notes", "100,000", "1,000,000",
                   "Ratio of the last two"])
    for name, record in results.starting("charts", "loading ").items():
        times = [record[notes] for notes in ("10000", "100000", "1000000")]
        growth = ratio(times[2], times[1])
        table.add([name, *(show(time, "ms", 1) for time in times),
                   show(growth, "", 1)],
                  at_most(times[1], 200, "ms", "100,000 in"),
                  at_most(growth, 15, of="ratio"))
    return table


def judging(results: Results) -> Table:
    table = Table(["Rule set", "1,000 notes", "100,000", "1,000,000"])
    for name, record in results.starting("charts", "judging ").items():
        times = [record[notes] for notes in ("1000", "100000", "1000000")]
        worst = max((time for time in times if time is not None), default=None)
        table.add([name, *(show(time, "ns") for time in times)],
                  at_most(worst, 1000, "ns"))
    return table


def follow(results: Results) -> Table:
    table = Table(["Player", "Constant", "Median", "p99", "Steps back",
                   "Beats lost or doubled", "Perfect presses"])
    for name, ours in results.starting("follow", "tactus ").items():
        def cells(record: Record) -> list[str]:
            return [*(show(record[key], "ms", 1) for key in
                      ("constant_ms", "median_ms", "p99_ms")),
                    show(record["steps_back"]),
                    f"{show(record['lost'])} and {show(record['doubled'])} "
                    f"of {show(record['beats'])}",
                    f"{show(record['perfect'])} of {show(record['presses'])}"]

        worst = results.get("follow", f"worst {name}")["median_ms"]
        table.add([f"**{name[0].upper()}{name[1:]}: Tactus**", *cells(ours)],
                  at_most(worst or ours["median_ms"], 2, "ms",
                          "each median" if worst else "median"),
                  none_of(ours["steps_back"], "no step back"),
                  none_of(ours["lost"] or ours["doubled"], "each beat once"),
                  none_of(difference(ours["presses"], ours["perfect"]),
                          "all perfect"))
        table.add(["The usual method",
                   *cells(results.get("follow", f"usual {name}"))])
    return table


def notes(results: Results) -> Table:
    table = Table(["Notes", "Count", "A second", "Held", "Within 30 ms",
                   "Songs at 95% or more", "Worst song"])
    for name, label in [
            ("easy", "**easy**"), ("normal", "**normal**"),
            ("hard", "**hard**"), ("beats", "One on every beat"),
            ("halves", "One on every half beat")]:
        record = results.get("notes", name)
        right = record["true_percent"]
        table.add([label, show(record["notes"]),
                   show(record["a_second"], "", 1),
                   show(record["held_percent"], "%"), show(right, "%", 1),
                   f"{show(record['good_songs'])} of {show(record['songs'])}",
                   show(record["worst_percent"], "%", 1)],
                  *([at_least(right, 95, "percent")] if "*" in label else []))
    return table


def notes_cost(results: Results) -> Table:
    table = Table(["Cost", "Measured"])
    used = results.get("notes", "cost")["cpu_s"]
    table.add(["Notes for four minutes, beyond the analysis",
               show(used, "s of CPU", 2)], at_most(used, 1, "s"))
    return table


def soak(results: Results) -> Table:
    record = results.get("soak", "soak")
    table = Table(["Soak", "Commands", "Verbs obeyed", "Xruns", "Beats",
                   "Lost at the client", "At an OSC tool", "Memory, early",
                   "Late"])
    growth = difference(record["late_mb"], record["early_mb"])
    table.add([show(record["minutes"], "minutes", 1),
               *(show(record[key]) for key in
                 ("commands", "verbs", "xruns", "beats", "lost", "tool_lost")),
               show(record["early_mb"], "MB"), show(record["late_mb"], "MB")],
              none_of(record["lost"] or record["tool_lost"], "no lost beat"),
              at_most(growth, 3, "MB", "growth"))
    return table


# By its marker in the page: a table's benchmark, its section and its maker.
TABLES: dict[str, tuple[str, str, Callable[[Results], Table]]] = {
    "accuracy": ("accuracy", "Playback", accuracy),
    "cost": ("cost", "Playback", cost),
    "windows": ("windows", "Windows", windows),
    "network": ("network", "Network", network),
    "browser": ("browser", "Browser", browser),
    "editor": ("editor", "Browser", editor),
    "follow": ("follow", "Following a player", follow),
    "load": ("load", "Load", load),
    "outputs": ("outputs", "Outputs", outputs),
    "show-sound": ("show", "Shows", show_sound),
    "show-timing": ("show", "Shows", show_timing),
    "tracking": ("detection", "Detection", hearing.tracking),
    "genres": ("detection", "Detection", hearing.genres),
    "tempo": ("detection", "Detection", hearing.tempo),
    "detection-cost": ("detection", "Detection", hearing.cost),
    "mixes": ("mixes", "Mixes", hearing.counting),
    "signals": ("mixes", "Mixes", hearing.signals),
    "recognition": ("library", "Recognition", recognition.accuracy),
    "library-cost": ("library", "Recognition", recognition.cost),
    "indexing": ("library", "Recognition", recognition.indexing),
    "loading": ("charts", "Charts", loading),
    "judging": ("charts", "Charts", judging),
    "notes": ("notes", "Generated notes", notes),
    "notes-cost": ("notes", "Generated notes", notes_cost),
    "soak": ("soak", "Endurance", soak),
}

"""What is said of a run as a whole: its machine, misses and headlines."""
import re
from collections import Counter

from published import Blocks, row_starting, rows_of
from results import Figure, Results
from table import UNMEASURED, Table, show, targets_in
from tables import TABLES

BENCHMARKS = list(dict.fromkeys(name for name, _, _ in TABLES.values()))


def old_command(name: str, old: Blocks) -> list[str]:
    return row_starting(old.get("commands", ""), f"`tests/bench/run {name}")


def run_of(name: str, results: Results, old: Blocks) -> tuple[str, str]:
    """A benchmark's start and machine, which are empty if it never ran."""
    if name in results.records or not old_command(name, old):
        start = results.get(name, "start")
        return start.text("started"), start.text("machine")
    run = r"on (\S+?)(?:, on (.*?))?\.(?: `|$)"
    main = re.findall(f"one run {run}", old["origin"])[0]
    apart = re.findall(f"`{name}` was run apart, {run}", old["origin"])
    day, machine = apart[0] if apart else main
    # The page has only days, and two runs on one day are still two.
    return day + " apart" * len(apart), machine or main[1]


def origin(results: Results, old: Blocks) -> str:
    """The run that most results are from, and any that are from another."""
    runs = {name: run for name in BENCHMARKS
            if (run := run_of(name, results, old))[0]}
    if not runs:
        return UNMEASURED.capitalize() + "."
    together = [run for run in runs.values() if not run[0].endswith("apart")]
    main = Counter(together or runs.values()).most_common(1)[0][0]
    started, machine = main
    lines = [f"The figures are from one run on {started[:10]}, on {machine}."]
    for name, run in runs.items():
        if run != main:
            where = "" if run[1] == machine else f", on {run[1]}"
            lines.append(f"`{name}` was run apart, on {run[0][:10]}{where}.")
    return " ".join(lines)


def commands(results: Results, old: Blocks) -> Table:
    table = Table(["Command", "Took", "Other load before it"])
    for name in BENCHMARKS:
        start, end = results.get(name, "start"), results.get(name, "end")
        if start.fields:
            took = show(end["seconds"], "s")
            table.add([f"`{start.text('command')}`",
                       took if end["status"] == 0 else "**failed**",
                       show(start["busy_percent"], "%")])
        elif row := old_command(name, old):
            table.add(row)
    return table


def misses(tables: Blocks) -> str:
    targets = [(section, row[0].replace("**", ""), target)
               for name, (_, section, _) in TABLES.items()
               for row in rows_of(tables[name])
               for target in targets_in(row[-1])]
    count = Counter(target.met for _, _, target in targets)
    text = f"Of {len(targets)} targets, {count[True]} are met"
    if count[None]:
        text += f" and {count[None]} not measured"
    text += ". These are missed:\n" if count[False] else "."
    for section, row, target in targets:
        if target.met is False:
            text += (f"\n- [{section}](#{section.lower()}): {row} "
                     f"({target.text})")
    return text


def headline(results: Results, old: Blocks) -> Table:
    table = Table(["", "Tactus", "Beside it"], "---")

    def add(benchmark: str, label: str, figure: Figure, ours: str,
            beside: str, detail: str = "") -> None:
        if figure is not None:
            table.add([label + detail, ours, beside])
        elif benchmark not in results.records and (
                row := row_starting(old.get("headline", ""), label)):
            table.add(row)

    jack = results.get("accuracy", "jack")["p99_us"]
    summing = results.get("accuracy", "summing")["p99_us"]
    add("accuracy", "A beat's reported time against its sound, on JACK (p99)",
        jack, show(jack, "µs"), f"Summing frame times: {show(summing, 'µs')}")
    for cable, label in [
            ("20 10 0", "Clock error over a 20 ± 10 ms network (median)"),
            ("20 10 20", "The same with 20% loss")]:
        ours = results.get("network", f"tactus {cable}")["median_us"]
        link = results.get("network", f"link {cable}")
        beside = f"Ableton Link: {show(link['median_us'], 'µs')}"
        if link["locked"] == 0:
            beside = f"Ableton Link: no lock in {show(link['seconds'], 's')}"
        elif link["locked"] != link["runs"]:
            beside += (f", locked in {show(link['locked'])} of "
                       f"{show(link['runs'])} runs")
        add("network", label, ours, show(ours, "µs", infinite="no lock"),
            beside)
    page = results.get("browser", "browser")["median_us"]
    add("browser", "A browser's beat time against a native client's (median)",
        page, show(page, "µs"), "")
    live = results.get("detection", "live")
    aubio = results.get("detection", "aubio alone")["beat_f"]
    add("detection", "Live beat tracking, F-measure", live["beat_f"],
        show(live["beat_f"], "", 2), f"aubio: {show(aubio, '', 2)}",
        f" on {show(live['clips'])} clips")
    crowd = results.get("load", "10000")
    add("load", "10,000 clients", crowd["core_percent"],
        f"{show(crowd['core_percent'], '% of a core')}, "
        f"{show(crowd['peak_mb'], 'MB')}", "")
    return table

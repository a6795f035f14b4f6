"""What is said of a run as a whole: its machine, misses and headlines."""
from collections import Counter

from results import Figure, Results
from table import UNMEASURED, Table, show
from tables import TABLES

BENCHMARKS = list(dict.fromkeys(name for name, _, _ in TABLES.values()))


def origin(results: Results) -> str:
    """The run that most results are from, and any that are from another."""
    def run_of(name: str) -> tuple[str, str]:
        start = results.get(name, "start")
        return start.text("started"), start.text("machine")

    runs = {name: run_of(name) for name in BENCHMARKS if run_of(name)[0]}
    if not runs:
        return UNMEASURED.capitalize() + "."
    main = Counter(runs.values()).most_common(1)[0][0]
    started, machine = main
    lines = [f"The figures are from one run on {started[:10]}, on {machine}."]
    for name, run in runs.items():
        if run != main:
            where = "" if run[1] == machine else f", on {run[1]}"
            lines.append(f"`{name}` was run apart, on {run[0][:10]}{where}.")
    return " ".join(lines)


def commands(results: Results) -> Table:
    table = Table(["Command", "Took", "Other load before it"])
    for name in BENCHMARKS:
        start, end = results.get(name, "start"), results.get(name, "end")
        if start.fields:
            took = show(end["seconds"], "s")
            table.add([f"`{start.text('command')}`",
                       took if end["status"] == 0 else "**failed**",
                       show(start["busy_percent"], "%")])
    return table


def misses(results: Results) -> str:
    targets = [(section, row, target) for _, section, make in TABLES.values()
               for row, target in make(results).targets()]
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


def headline(results: Results) -> Table:
    table = Table(["", "Tactus", "Beside it"], "---")

    def add(label: str, figure: Figure, ours: str, beside: str) -> None:
        if figure is not None:
            table.add([label, ours, beside])

    jack = results.get("accuracy", "jack")["p99_us"]
    summing = results.get("accuracy", "summing")["p99_us"]
    add("A beat's reported time against its sound, on JACK (p99)", jack,
        show(jack, "µs"), f"Summing frame times: {show(summing, 'µs')}")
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
        add(label, ours, show(ours, "µs", infinite="no lock"), beside)
    page = results.get("browser", "browser")["median_us"]
    add("A browser's beat time against a native client's (median)", page,
        show(page, "µs"), "")
    live = results.get("detection", "live")
    aubio = results.get("detection", "aubio alone")["beat_f"]
    add(f"Live beat tracking, F-measure on {show(live['clips'])} clips",
        live["beat_f"], show(live["beat_f"], "", 2),
        f"aubio: {show(aubio, '', 2)}")
    crowd = results.get("load", "10000")
    add("10,000 clients", crowd["core_percent"],
        f"{show(crowd['core_percent'], '% of a core')}, "
        f"{show(crowd['peak_mb'], 'MB')}", "")
    return table

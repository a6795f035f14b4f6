"""SVG plots with no background, in colours that suit light and dark pages."""
import io
import math
from typing import Any, Callable, Optional

import matplotlib
from matplotlib.figure import Figure as Canvas

from results import Results
from table import show
from tables import cables, crowds

INK, OURS, PEER = "#747d88", "#2f81f7", "#d4700c"

matplotlib.rcParams.update({
    "svg.hashsalt": "tactus", "font.size": 10, "axes.titlesize": 10,
    "axes.spines.top": False, "axes.spines.right": False,
    "axes.grid": True, "grid.alpha": 0.25, "axes.axisbelow": True,
    "legend.frameon": False,
    **dict.fromkeys(["text.color", "axes.labelcolor", "axes.edgecolor",
                     "xtick.color", "ytick.color", "grid.color"], INK)})


def network(results: Results, canvas: Canvas) -> bool:
    rows = cables(results)
    axes = canvas.subplots()
    for place, (_, ours, link) in enumerate(rows):
        for record, name, colour, marker, y in [
                (ours, "Tactus", OURS, "o", place - 0.19),
                (link, "Ableton Link", PEER, "s", place + 0.19)]:
            if record["locked"]:
                axes.plot([record["median_us"], record["p99_us"]], [y, y],
                          color=colour, marker=marker, markevery=[0],
                          clip_on=False, label=name if place == 0 else None)
            axes.text(1.01, y, f"locked in {show(record['locked'])} of "
                      f"{show(record['runs'])}", color=colour, va="center",
                      fontsize=9, transform=axes.get_yaxis_transform())
    axes.set_yticks(range(len(rows)), [cable for cable, _, _ in rows])
    axes.set(ylim=(len(rows) - 0.5, -0.5), xlim=(0, None),
             xlabel="Clock error in µs, from the median (mark) to p99")
    axes.grid(False, axis="y")
    add_legend(axes)
    return bool(rows)


def tracking(results: Results, canvas: Canvas) -> bool:
    axes = canvas.subplots()
    for name, label, colour, line in [
            ("live", "Tactus", OURS, "-"),
            ("live, in a room", "in a room", OURS, ":"),
            ("aubio alone", "aubio", PEER, "-"),
            ("aubio alone, in a room", "in a room", PEER, ":")]:
        scores = sorted(results.get("detection", name).series("each_beat_f"))
        if not scores:
            return False
        axes.plot(range(1, len(scores) + 1), scores, line, color=colour,
                  label=label, linewidth=2)
    axes.set(ylim=(0, 1.02), ylabel="Beat F-measure, live",
             xlabel="Clips, from each tracker's worst to its best")
    add_legend(axes)
    return True


def load(results: Results, canvas: Canvas) -> bool:
    records = crowds(results)
    canvas.set_figheight(2.5)
    for axes, (key, title) in zip(canvas.subplots(1, 3), [
            ("core_percent", "% of a core"), ("peak_mb", "Memory in MB"),
            ("tick_median_us", "Median tick lateness in µs")]):
        values = [record[key] or math.nan for record in records.values()]
        axes.plot(list(records), values, "o-", color=OURS, clip_on=False)
        axes.update_datalim([(0, 0)])
        axes.margins(0.1)
        axes.set(title=title, xlabel="Clients", xlim=(0, None), ylim=(0, None))
        axes.xaxis.set_major_formatter("{x:,.0f}")
    return bool(records)


def add_legend(axes: Any) -> None:
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncol=4)


# By its file's name: what a plot shows, and what draws it if there are data.
PLOTS: dict[str, tuple[str, Callable[[Results, Canvas], bool]]] = {
    "network": ("Clock error of Tactus and Link on each cable", network),
    "tracking": ("Each clip's F-measure, for Tactus and aubio", tracking),
    "load": ("CPU, memory and tick lateness by the number of clients", load),
}


def draw(name: str, results: Results) -> Optional[bytes]:
    canvas = Canvas(figsize=(7.5, 3.6), layout="constrained")
    if not PLOTS[name][1](results, canvas):
        return None
    svg = io.BytesIO()
    canvas.savefig(svg, format="svg", transparent=True,
                   metadata={"Date": None, "Creator": None})
    return svg.getvalue()

"""The tables of recognition."""
from results import Results
from table import Table, at_least, at_most, none_of, show


def accuracy(results: Results) -> Table:
    table = Table(["", "Measured"])
    for way, (median, p90, share, error, locked) in (
            ("line", (3, 6, 97, 3, 10)), ("room", (5, 10, 90, 10, 15))):
        record = results.get("library", way)
        name = f"**{way.capitalize()}:** "
        table.add([name + "recognised after, median and p90",
                   f"{show(record['delay_s'], 's', 1)}, "
                   f"{show(record['delay_p90_s'], 's', 1, 'never')}"],
                  at_most(record["delay_s"], median, "s", "median"),
                  at_most(record["delay_p90_s"], p90, "s", "p90"))
        table.add([name + "followed within 40 ms",
                   show(record["followed_percent"], "%", 1)],
                  at_least(record["followed_percent"], share, "percent"))
        table.add([name + "median error, without and with key lock",
                   f"{show(record['error_ms'], 'ms', 1)}, "
                   f"{show(record['key_lock_error_ms'], 'ms', 1)}"],
                  at_most(record["error_ms"], error, "ms", "without"),
                  at_most(record["key_lock_error_ms"], locked, "ms", "with"))
        table.add([name + "jumps that took over 3 s",
                   f"{show(record['slow_jumps'])} of {show(record['jumps'])}, "
                   f"median {show(record['jump_s'], 's', 1)}"],
                  none_of(record["slow_jumps"], "none"))
        table.add([name + "cues for a wrong song or place",
                   f"{show(record['wrong_cues'])} of {show(record['cues'])}"],
                  none_of(record["wrong_cues"], "none"))
        table.add([name + "cues that overran a jump or a cut; late cues",
                   f"{show(record['overrun_cues'])}; "
                   f"{show(record['late_cues'])}"])
        table.add([name + "uneven handovers; returns to the song before",
                   f"{show(record['bad_handovers'])} of "
                   f"{show(record['handovers'])}; {show(record['flaps'])}"],
                  none_of(record["bad_handovers"], "none uneven"),
                  none_of(record["flaps"], "no return"))
    return table


def cost(results: Results) -> Table:
    table = Table(["Library", "Start", "Of a core", "Peak memory"])
    for songs, record in results.starting("library", "songs ").items():
        targets = (at_most(record["start_s"], 2, "s"),
                   at_most(record["core_percent"], 10, "%"),
                   at_most(record["peak_mb"], 400, "MB"))
        table.add([f"{int(songs):,} songs", show(record["start_s"], "s", 1),
                   show(record["core_percent"], "%", 1),
                   show(record["peak_mb"], "MB")],
                  *(targets if songs == "1000" else ()))
    return table


def indexing(results: Results) -> Table:
    table = Table(["Indexing", "Times faster than real time"])
    record = results.get("library", "indexing")
    table.add([f"{show(record['songs'])} songs in Ogg Vorbis",
               show(record["speed"])], at_least(record["speed"], 100, "times"))
    return table

"""The report tells a miss from a pass, and both from a lack of results."""
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent / "report"))
import main  # noqa: E402
from published import read_blocks  # noqa: E402
from results import Results  # noqa: E402


def blocks(old=None, **files):
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, f"{name}.jsonl").write_text(text)
        return main.text_blocks(Results(Path(folder), list(files)), old or {})


class Report(unittest.TestCase):
    def test_a_figure_is_held_to_its_target(self):
        met = blocks(accuracy='{"name": "jack", "p99_us": 250}')
        self.assertIn("| 250 µs | not measured | ✓ p99", met["accuracy"])
        self.assertNotIn("missed", met["misses"])
        for figure in ("251", "null"):
            missed = blocks(accuracy=f'{{"name": "jack", "p99_us": {figure}}}')
            self.assertIn("**✗ p99 ≤ 250 µs**", missed["accuracy"])
            self.assertIn("JACK, away from xruns", missed["misses"])

    def test_no_results_meet_no_target(self):
        self.assertNotIn("✓", "".join(blocks().values()))

    def test_a_run_that_never_locked_is_a_miss(self):
        made = blocks(network='{"name": "tactus 5 3 0", "runs": 2, '
                              '"locked": 1, "slowest_lock_s": 0.2}')
        self.assertIn("✗ every lock", made["network"])

    def test_a_crash_keeps_what_was_measured(self):
        made = blocks(load='{"name": "start", "command": "load"}\n'
                           '{"name": "100", "peak_mb": 12}\n{"name": "10\n'
                           '{"name": "end", "status": 139, "seconds": 3}')
        self.assertIn("12 MB", made["load"])
        self.assertIn("| `load` | **failed** |", made["commands"])

    def test_results_of_another_run_are_named(self):
        def start(day):
            return f'{{"name": "start", "started": "{day}", "machine": "M"}}'

        made = blocks(cost=start("2030-01-01"), load=start("2030-01-01"),
                      soak=start("2030-02-02"))
        self.assertEqual(made["origin"],
                         "The figures are from one run on 2030-01-01, on M. "
                         "`soak` was run apart, on 2030-02-02.")

    def test_no_results_leave_the_pages_as_they_are(self):
        old = read_blocks(main.ROOT)
        for name, text in blocks(old).items():
            self.assertEqual(text, old[name])

    def test_one_benchmark_changes_only_its_own_figures(self):
        def start(name, day, machine):
            return (f'{{"name": "start", "started": "{day}", "machine": '
                    f'"{machine}", "command": "tests/bench/run {name}"}}\n')

        runs = {"accuracy": start("accuracy", "2030-01-01", "g++ 1.2")
                + '{"name": "jack", "p99_us": 251}',
                "cost": start("cost", "2030-01-01", "g++ 1.2"),
                "soak": start("soak", "2030-02-02", "g++ 3.4")}
        missed = start("windows", "2030-03-03", "g++ 1.2") + (
            '{"name": "wine ticks", "median_us": 501}')
        old = blocks(**runs, windows=missed)
        self.assertIn("Tick lateness, under Wine", old["misses"])
        met = missed.replace("501", "500")
        self.assertEqual(blocks(old, windows=met), blocks(**runs, windows=met))
        self.assertEqual(blocks(old, cost=runs["cost"]), old)

    def test_the_pages_have_a_place_for_every_table(self):
        marked = read_blocks(main.ROOT)
        self.assertEqual({name for name in marked if "-plot" not in name},
                         set(blocks()))


if __name__ == "__main__":
    unittest.main()

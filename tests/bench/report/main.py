"""Prints the benchmarks' results as tables, or writes them into the manual."""
import argparse
import sys
from pathlib import Path

import summaries
from published import BLOCK, PAGES, Blocks, read_blocks
from results import Results
from tables import TABLES

ROOT = Path(__file__).resolve().parents[3]


def text_blocks(results: Results, old: Blocks) -> Blocks:
    """A benchmark with no results keeps what `old` says of it."""
    tables = {name: (benchmark not in results.records and old.get(name))
              or str(make(results))
              for name, (benchmark, _, make) in TABLES.items()}
    return tables | {"origin": summaries.origin(results, old),
                     "misses": summaries.misses(tables),
                     "commands": str(summaries.commands(results, old)),
                     "headline": str(summaries.headline(results, old))}


def write_plots(results: Results, old: Blocks, docs: Path) -> Blocks:
    """Gives the blocks that show them."""
    import plots  # Only writing needs matplotlib.

    blocks = {}
    (docs / "plots").mkdir(parents=True, exist_ok=True)
    for name, (caption, _) in plots.PLOTS.items():
        path, block = f"plots/{name}.svg", f"{name}-plot"
        if TABLES[name][0] not in results.records:
            blocks[block] = old.get(block, "")
        elif svg := plots.draw(name, results):
            (docs / path).write_bytes(svg)
            blocks[block] = f"![{caption}]({path})"
        else:
            (docs / path).unlink(missing_ok=True)
            blocks[block] = ""
    return blocks


def write_pages(results: Results, tree: Path) -> None:
    old = read_blocks(ROOT)
    blocks = (text_blocks(results, old)
              | write_plots(results, old, tree / "docs"))
    if odd := old.keys() ^ blocks.keys():
        sys.exit("the pages' `figures` markers and the report differ in: "
                 + ", ".join(sorted(odd)))
    for page in PAGES:
        filled = BLOCK.sub(lambda m: f"{m[1]}\n\n{blocks[m[2]]}\n\n{m[4]}",
                           (ROOT / page).read_text("utf-8"))
        (tree / page).write_text(filled, "utf-8")
        print(f"Wrote {tree / page}")
    print(blocks["commands"], blocks["misses"], sep="\n\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of the results")
    parser.add_argument("benchmarks", nargs="+")
    parser.add_argument("--write", type=Path, metavar="TREE")
    arguments = parser.parse_args()
    results = Results(arguments.folder, arguments.benchmarks)
    if not results.records:
        sys.exit(f"there are no results in {arguments.folder}")
    if arguments.write:
        write_pages(results, arguments.write)
        return
    for benchmark, _, make in TABLES.values():
        if benchmark in results.records:
            print(make(results), end="\n\n")


if __name__ == "__main__":
    main()

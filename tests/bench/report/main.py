"""Prints the benchmarks' results as tables, or writes them into the manual."""
import argparse
import re
import sys
from pathlib import Path

import summaries
from results import Results
from tables import TABLES

ROOT = Path(__file__).resolve().parents[3]
PAGES = ["README.md", "docs/performance.md"]
BLOCK = re.compile(r"^(<!-- figures: ([\w-]+) -->)$.*?^(<!-- end -->)$",
                   re.MULTILINE | re.DOTALL)


def text_blocks(results: Results) -> dict[str, str]:
    blocks = {name: str(make(results))
              for name, (_, _, make) in TABLES.items()}
    return blocks | {"origin": summaries.origin(results),
                     "misses": summaries.misses(results),
                     "commands": str(summaries.commands(results)),
                     "headline": str(summaries.headline(results))}


def write_plots(results: Results, docs: Path) -> dict[str, str]:
    """Gives the blocks that show them."""
    import plots  # Only writing needs matplotlib.

    blocks = {}
    (docs / "plots").mkdir(parents=True, exist_ok=True)
    for name, (caption, _) in plots.PLOTS.items():
        path = f"plots/{name}.svg"
        if svg := plots.draw(name, results):
            (docs / path).write_bytes(svg)
        else:
            (docs / path).unlink(missing_ok=True)
        blocks[f"{name}-plot"] = f"![{caption}]({path})" if svg else ""
    return blocks


def write_pages(results: Results, tree: Path) -> None:
    pages = {page: (ROOT / page).read_text("utf-8") for page in PAGES}
    blocks = text_blocks(results) | write_plots(results, tree / "docs")
    marked = {match[2] for text in pages.values()
              for match in BLOCK.finditer(text)}
    if odd := marked ^ blocks.keys():
        sys.exit("the pages' `figures` markers and the report differ in: "
                 + ", ".join(sorted(odd)))
    for page, text in pages.items():
        filled = BLOCK.sub(lambda m: f"{m[1]}\n\n{blocks[m[2]]}\n\n{m[3]}",
                           text)
        (tree / page).write_text(filled, "utf-8")
        print(f"Wrote {tree / page}")
    print(blocks["commands"], blocks["misses"], sep="\n\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of the results")
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument("--show", nargs="+", metavar="BENCHMARK")
    task.add_argument("--write", type=Path, metavar="TREE")
    arguments = parser.parse_args()
    results = Results(arguments.folder)
    if not results.records:
        sys.exit(f"there are no results in {arguments.folder}")
    if arguments.write:
        write_pages(results, arguments.write)
        return
    for benchmark, _, make in TABLES.values():
        if benchmark in arguments.show:
            print(make(results), end="\n\n")


if __name__ == "__main__":
    main()

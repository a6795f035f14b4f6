"""The figures in the manual, which stand for a benchmark with no results."""
import re
from pathlib import Path

PAGES = ["README.md", "docs/performance.md"]
BLOCK = re.compile(r"^(<!-- figures: ([\w-]+) -->)$(.*?)^(<!-- end -->)$",
                   re.MULTILINE | re.DOTALL)

# The text between each pair of markers, by its name.
Blocks = dict[str, str]


def read_blocks(tree: Path) -> Blocks:
    return {match[2]: match[3].strip() for page in PAGES
            for match in BLOCK.finditer((tree / page).read_text("utf-8"))}


def rows_of(table: str) -> list[list[str]]:
    """The cells below the heads."""
    return [line[2:-2].split(" | ") for line in table.splitlines()[2:]]


def row_starting(table: str, label: str) -> list[str]:
    """Empty if no row's first cell starts so."""
    return next((row for row in rows_of(table)
                 if row[0].startswith(label)), [])

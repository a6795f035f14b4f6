"""Figures as text, their targets, and Markdown tables of both."""
import math
from dataclasses import dataclass, field
from typing import Optional

from results import Figure

UNMEASURED = "not measured"
# What stands before and after a target, by whether it is met.
MARKS = {True: ("✓ ", ""), False: ("**✗ ", "**"), None: ("? ", "")}


def with_unit(number: str, unit: str) -> str:
    return number + (unit if unit[:1] in ("", "%") else " " + unit)


def show(figure: Figure, unit: str = "", digits: int = 0,
         infinite: str = "") -> str:
    if figure is None:
        return UNMEASURED
    if math.isnan(figure):
        return infinite
    # Adding 0 turns -0 into 0.
    return with_unit(f"{round(figure, digits) + 0:,.{digits}f}", unit)


def difference(first: Figure, second: Figure) -> Figure:
    return None if first is None or second is None else first - second


def ratio(first: Figure, second: Figure) -> Figure:
    if first is None or second is None:
        return None
    return first / second if second else math.nan


@dataclass(frozen=True)
class Target:
    text: str
    met: Optional[bool]  # None if its figure was not measured.

    def __str__(self) -> str:
        return self.text.join(MARKS[self.met])


def targets_in(cell: str) -> list[Target]:
    return [Target(text.removeprefix(before).removesuffix(after), met)
            for text in cell.split("<br>")
            for met, (before, after) in MARKS.items()
            if text.startswith(before)]


def at_most(figure: Figure, limit: float, unit: str = "",
            of: str = "") -> Target:
    return Target(f"{of} ≤ {with_unit(f'{limit:,g}', unit)}".strip(),
                  None if figure is None else figure <= limit)


def at_least(figure: Figure, limit: float, of: str) -> Target:
    return Target(f"{of} ≥ {limit:,g}",
                  None if figure is None else figure >= limit)


def none_of(figure: Figure, text: str) -> Target:
    return Target(text, None if figure is None else figure == 0)


@dataclass
class Table:
    """The first cell of a row names it."""
    heads: list[str]
    align: str = "--:"
    rows: list[tuple[list[str], tuple[Target, ...]]] = field(
        default_factory=list)

    def add(self, cells: list[str], *targets: Target) -> None:
        self.rows.append((cells, targets))

    def __str__(self) -> str:
        if not self.rows:
            return UNMEASURED.capitalize() + "."
        rule = ["---"] + [self.align] * (len(self.heads) - 1)
        lines = [self.heads, rule] + [cells for cells, _ in self.rows]
        if any(targets for _, targets in self.rows):
            column = ["Target", "---"] + [
                "<br>".join(map(str, targets)) for _, targets in self.rows]
            lines = [cells + [last] for cells, last in zip(lines, column)]
        return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)

"""Prints Markdown tables, with no more digits than a shared machine's noise allows."""

import sys
from dataclasses import dataclass, field
from typing import Callable

NOISE = 0.1  # the fraction by which a ratio of times differs between two runs


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n\n| {' | '.join(columns)} |\n|---|{'--:|' * (len(columns) - 1)}")


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def rough(value: float) -> str:
    """Two significant digits."""
    return f"{float(f'{value:.2g}'):,.10g}"


def multiple(value: float) -> str:
    return f"{rough(value)}×"


def fraction(value: float) -> str:
    return f"1/{rough(1 / value)}" if 0 < value < 0.95 else multiple(value)


def percent(value: float) -> str:
    return f"{rough(round(100 * value, 2) or 0)}%"  # never -0


def megabytes(value: float) -> str:
    return f"{rough(value)} MB"


@dataclass
class Targets:
    rows: list[tuple[str, ...]] = field(default_factory=list)
    is_missed: bool = False

    def at_least(self, what: str, value: float, limit: float, aim: float | None = None) -> None:
        self.add(what, value >= limit, (value, limit, aim), multiple)

    def at_most(self, what: str, value: float, limit: float, aim: float | None = None,
                form: Callable[[float], str] = multiple) -> None:
        self.add(what, value <= limit, (value, limit, aim), form)

    def add(self, what: str, is_met: bool, figures: tuple[float, float, float | None],
            form: Callable[[float], str]) -> None:
        value, limit, aim = figures
        margin = ", narrowly" if abs(value / limit - 1) < NOISE else ""
        self.rows.append((what, form(value), form(limit), form(aim) if aim else "",
                          ("met" if is_met else "missed") + margin))
        self.is_missed |= not is_met

    def fail(self, what: str, cause: Exception) -> None:
        print(cause, file=sys.stderr)
        self.rows.append((what, "", "", "", "not measured"))
        self.is_missed = True

    def print(self, title: str) -> None:
        heading(title, "", "Measured", "Must reach", "Aim", "")
        for cells in self.rows:
            row(*cells)

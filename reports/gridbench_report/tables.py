"""A table holds plain numbers. The page words them, and a CSV file has their unit in the column's name."""
import csv
import io
import re
from dataclasses import dataclass, field
from typing import Callable, Hashable, Optional, Sequence, Union

from . import words

Cell = Union[str, int, float, None]


@dataclass(frozen=True)
class Column:
    heading: str
    describe: Optional[Callable[[float], str]] = None  # None for a column of text
    unit: str = ""
    holds: str = ""  # "solver" or "workload", for the page's filters

    @property
    def name(self) -> str:
        return f"{self.heading} ({self.unit})" if self.unit else self.heading

    def text(self, cell: Cell) -> str:
        if cell is None:
            return ""
        return str(cell) if isinstance(cell, str) or not self.describe else self.describe(cell)


def solver_column(heading: str = "solver") -> Column:
    return Column(heading, holds="solver")


def workload_column(heading: str = "workload") -> Column:
    return Column(heading, holds="workload")


def time_column(heading: str) -> Column:
    return Column(heading, words.duration, "ns")


def memory_column(heading: str) -> Column:
    return Column(heading, words.memory, "bytes")


def ratio_column(heading: str) -> Column:
    return Column(heading, words.times)


def number_column(heading: str) -> Column:
    return Column(heading, words.number)


def _for_a_spreadsheet(cell: Cell) -> Cell:
    """A user's name must not be taken for a formula."""
    return f"'{cell}" if isinstance(cell, str) and re.match(r"\s*[=+\-@]|[\t\r]", cell) else cell


@dataclass
class Row:
    cells: Sequence[Cell]
    key: Hashable  # by which a finding names it


@dataclass
class Table:
    name: str
    caption: str  # a table without one is not on the page, but only in its CSV file
    columns: list[Column]
    saved: bool = True  # in a CSV file
    rows: list[Row] = field(default_factory=list)

    def add(self, *cells: Cell, key: Hashable = None) -> None:
        self.rows.append(Row(cells, key))

    @property
    def filled_columns(self) -> list[tuple[int, Column]]:
        """With their places. The page leaves the empty ones out."""
        return [
            (place, column)
            for place, column in enumerate(self.columns)
            if any(row.cells[place] not in (None, "") for row in self.rows)
        ]

    def as_csv(self) -> str:
        lines = [[column.name for column in self.columns], *(row.cells for row in self.rows)]
        text = io.StringIO()
        csv.writer(text).writerows(map(_for_a_spreadsheet, line) for line in lines)
        return text.getvalue()

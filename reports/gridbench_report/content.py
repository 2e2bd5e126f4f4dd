"""What a section puts on the page."""
from dataclasses import dataclass, field
from typing import Any, Union

Cell = Union[str, int, float, None]


@dataclass
class Picture:
    name: str
    caption: str
    figure: Any  # matplotlib's


@dataclass
class Table:
    name: str
    headings: list[str]
    rows: list[list[Cell]]
    shown: bool = True  # on the page, as well as in its CSV file


@dataclass
class Section:
    title: str
    introduction: str
    findings: list[str] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)

    @property
    def empty(self) -> bool:
        return not (self.pictures or self.tables)

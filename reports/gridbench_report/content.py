"""What a section puts on the page."""
from dataclasses import dataclass, field
from typing import Hashable, Optional, Sequence

from .sheet import Sheet
from .tables import Table


@dataclass
class Finding:
    """A claim, and the rows of a table on the page that bear it out."""

    kind: str  # first_screen.py chooses by it
    text: str
    table: str
    keys: Sequence[Hashable]  # of the rows


@dataclass
class Picture:
    name: str
    caption: str
    sheet: Sheet
    as_pdf: bool = False  # as well as PNG and SVG


@dataclass
class Answer:
    """What a reader who stops at the first screen should take away."""

    headline: str
    evidence: Optional[Finding]
    limits: list[str]  # sentences on how far the headline can be trusted
    picture: Optional[Picture] = None
    representations: list[str] = field(default_factory=list)  # those that the headline names


@dataclass
class Section:
    title: str
    introduction: str
    findings: list[Finding] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)  # the text of any others, by name
    answer: Optional[Answer] = None

    @property
    def empty(self) -> bool:
        return not (self.pictures or self.tables)

    def add_finding(self, finding: Optional[Finding]) -> None:
        if finding:
            self.findings.append(finding)

    def add_table(self, table: Table) -> None:
        if table.rows:
            self.tables.append(table)

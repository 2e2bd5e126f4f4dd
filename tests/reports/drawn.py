"""Reads what `gridbench report` wrote, without a browser."""
import csv
from dataclasses import dataclass
from html.parser import HTMLParser

import pytest

from program import SANITIZED
from regress.stored_runs import save

slow_to_draw = pytest.mark.skipif(SANITIZED, reason="it is Python that draws")


@dataclass
class Claim:
    kind: str
    text: str = ""
    link: str = ""


class Report(HTMLParser):
    def __init__(self, gridbench, *arguments):
        super().__init__()
        self.printed = " ".join(gridbench("report", *arguments, "-o", "out").stdout.split())
        self.folder = gridbench.folder / "out"
        self.tags, self.links, self.claims, self.rows, self.text = [], [], [], [], ""
        self._within = None
        self.feed((self.folder / "index.html").read_text())

    @classmethod
    def of(cls, gridbench, run, *arguments):
        return cls(gridbench, save(gridbench, "run.json", run), *arguments)

    def handle_starttag(self, tag, attributes):
        named = dict(attributes)
        self.tags.append(tag)
        self.links += [named[name] for name in ("href", "src") if name in named]
        self._within = "claim" if named.get("class") == "claim" else tag
        if self._within == "claim":
            self.claims.append(Claim(named["data-kind"]))
        elif named.get("class") == "rows":
            self.claims[-1].link = named["href"]
        elif tag == "tr":
            self.rows.append((named.get("class", "").split(), []))

    def handle_endtag(self, tag):
        self._within = None

    def handle_data(self, data):
        self.text += data
        if self._within == "claim":
            self.claims[-1].text += data
        elif self._within == "td":
            self.rows[-1][1].append(data)

    def rows_behind(self, claim):
        """The cells of each row that the claim links to."""
        return [cells for classes, cells in self.rows if claim.link.replace("#rows", "of") in classes]

    def table(self, name):
        with open(self.folder / f"{name}.csv", newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file))

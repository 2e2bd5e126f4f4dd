"""Writes the page, and beside it the figures and tables that it holds."""
import base64
import collections
import json
from dataclasses import dataclass
from pathlib import Path

import jinja2

from . import words
from .content import Finding, Picture, Section
from .first_screen import FirstScreen
from .inline_svg import inline_panels
from .runs import REPRESENTATIONS, Study
from .styles import COLOURS, in_the_dark
from .tables import Table

MEDIA_TYPES = {".csv": "text/csv;charset=utf-8", ".svg": "image/svg+xml", ".pdf": "application/pdf"}


@dataclass
class Link:
    """From a finding to its rows."""

    number: int
    finding: Finding
    places: set[int]


def _number_repeated_names(pictures: list[Picture]) -> None:
    seen: collections.Counter[str] = collections.Counter()
    for picture in pictures:
        seen[picture.name] += 1
        if seen[picture.name] > 1:
            picture.name += f"-{seen[picture.name]}"


def _write_picture(picture: Picture, folder: Path, colours: set[str]) -> list[str]:
    """Returns its panels, as HTML."""
    picture.sheet.lay_out()
    figure = picture.sheet.figure
    figure.savefig(folder / f"{picture.name}.png", pil_kwargs={"compress_level": 3})
    if picture.as_pdf:
        figure.savefig(folder / f"{picture.name}.pdf", metadata={"CreationDate": None})
    drawing = folder / f"{picture.name}.svg"
    figure.savefig(drawing, metadata={"Date": None, "Creator": None})
    return inline_panels(picture.sheet, drawing.read_bytes(), f"{picture.name}-", colours)


def _link_findings(findings: list[Finding], tables: list[Table]) -> dict[int, Link]:
    """By the identity of the finding, since one may be both on the first screen and in its section."""
    on_the_page = {table.name: table for table in tables if table.caption}
    links: dict[int, Link] = {}
    for finding in findings:
        keys = set(finding.keys)
        places = {place for place, row in enumerate(on_the_page[finding.table].rows) if row.key in keys}
        links.setdefault(id(finding), Link(len(links) + 1, finding, places))
    return links


def _as_url(path: Path) -> str:
    """The file itself, so that the link works wherever the page is sent."""
    content = base64.b64encode(path.read_bytes()).decode()
    return f"data:{MEDIA_TYPES.get(path.suffix, 'text/plain')};base64,{content}"


def _template(folder: Path) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "page"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        memory=words.memory,
        counted=words.count,
        in_the_dark=in_the_dark,
        identity=id,
        as_url=lambda name: _as_url(folder / name),
        pretty=lambda value: json.dumps(value, indent=1, ensure_ascii=False),
    )
    return environment.get_template("page.html")


def write_report(study: Study, first: FirstScreen, sections: list[Section], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    answers = [first.answer, *(section.answer for section in sections if section.answer)]
    pictures = [answer.picture for answer in answers if answer.picture]
    pictures += [picture for section in sections for picture in section.pictures]
    _number_repeated_names(pictures)
    colours = {colour.lower() for colour in COLOURS.values()}
    panels = {picture.name: _write_picture(picture, folder, colours) for picture in pictures}

    tables = [table for section in sections for table in section.tables]
    files = {f"{table.name}.csv": table.as_csv() for table in tables if table.saved}
    files.update(file for section in sections for file in section.files.items())
    for name, content in files.items():
        (folder / name).write_text(content, encoding="utf-8", newline="")

    findings = [answer.evidence for answer in answers if answer.evidence]
    findings += [*first.findings, *(finding for section in sections for finding in section.findings)]
    used = {result.representation for result in study.results if result.textbook}
    page = _template(folder).render(
        study=study,
        first=first,
        sections=sections,
        panels=panels,
        links=_link_findings(findings, tables),
        colours=sorted(colours),
        representations={name: COLOURS[name].lower() for name in REPRESENTATIONS if name in used},
    )
    (folder / "index.html").write_text(page, encoding="utf-8", errors="replace")

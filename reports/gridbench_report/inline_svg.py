"""A sheet's SVG, as one element of the page for each panel, in colours that follow the page's theme."""
import re
from xml.etree import ElementTree

from .sheet import Sheet

POINTS_AN_INCH = 72
LINK = "{http://www.w3.org/1999/xlink}href"


def _adapt(element: ElementTree.Element, prefix: str, colours: set[str]) -> None:
    """HTML needs no namespaces, and ids that differ from figure to figure."""
    element.tag = element.tag.rpartition("}")[2]
    element.tail = None
    attributes = element.attrib
    if element.tag != "text":
        element.text = None
    if element.tag == "g":
        attributes.pop("id", None)
    if "id" in attributes:
        attributes["id"] = prefix + attributes["id"]
    if LINK in attributes:
        attributes["href"] = re.sub("^#", f"#{prefix}", attributes.pop(LINK))
    if "clip-path" in attributes:
        attributes["clip-path"] = attributes["clip-path"].replace("#", f"#{prefix}")
    if "d" in attributes:
        attributes["d"] = " ".join(re.sub(r"(\.\d\d)\d+", r"\1", attributes["d"]).split())
    if "style" in attributes:
        colours.update(re.findall("#[0-9a-f]{6}", attributes["style"]))
        attributes["style"] = re.sub("#([0-9a-f]{6})", r"var(--c\1)", attributes["style"])


def inline_panels(sheet: Sheet, drawing: bytes, prefix: str, colours: set[str]) -> list[str]:
    """Adds to `colours` each that is used. The page must define #rrggbb as the variable --crrggbb."""
    root = ElementTree.fromstring(drawing)
    groups = {group.get("id"): group for group in root.iterfind("{*}g/{*}g")}
    clips = root.findall("{*}defs[{*}clipPath]")
    elements = []
    for number, panel in enumerate(sheet.panels):
        box = " ".join(f"{POINTS_AN_INCH * inches:.1f}" for inches in panel.box)
        label = panel.title or sheet.title or "A figure, described below"
        svg = ElementTree.Element("svg", {"viewBox": box, "role": "img", "aria-label": label})
        svg.extend([*(clips if number == 0 else []), groups[panel.axes.get_gid()]])
        for element in svg.iter():
            _adapt(element, prefix, colours)
        elements.append(ElementTree.tostring(svg, encoding="unicode"))
    return elements

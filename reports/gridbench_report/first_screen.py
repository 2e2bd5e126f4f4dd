"""What opens the page, and all that the terminal prints: an answer, one figure and a few findings."""
import textwrap
from dataclasses import dataclass, replace

from .advice import no_advice
from .content import Answer, Finding, Section
from .plots import Painter
from .runs import Study
from .sections.rankings import leaders

MAX_FINDINGS = 5
# The kinds of finding that may be among them, the most wanted first, and how many of each.
WANTED = {
    "shift": 3,
    "newest run": 1,
    "set": 2,
    "wins": 2,
    "mostly undecided": 1,
    "why": 1,
    "cost": 1,
    "effects": 1,
    "lead": 1,
    "fastest": 1,
    "choice": 1,
    "edits": 1,
}


@dataclass
class FirstScreen:
    answer: Answer
    findings: list[Finding]

    def for_the_terminal(self) -> str:
        def fill(text: str, first: str = "") -> str:
            indent = " " * len(first)
            return textwrap.fill(
                text, 100, initial_indent=first, subsequent_indent=indent, break_on_hyphens=False
            )

        evidence = [self.answer.evidence.text] if self.answer.evidence else []
        paragraphs = [
            fill(self.answer.headline) + "\n" + fill(" ".join([*evidence, *self.answer.limits])),
            "\n".join(fill(finding.text, "- ") for finding in self.findings),
        ]
        return "\n\n".join(filter(None, paragraphs))


def _in_brief(answer: Answer) -> list[Finding]:
    """A history's trends come first, and the answer of its newest run is then a finding."""
    if not answer.evidence:
        return []
    text = f"Graph or grid, in the newest run? {answer.headline} {answer.evidence.text}"
    return [replace(answer.evidence, kind="newest run", text=text)]


def _take_answer(study: Study, sections: list[Section], painter: Painter) -> Answer:
    """The first section that has one gives it up, so that the page does not repeat it."""
    for section in sections:
        if answer := section.answer:
            section.answer = None
            return answer
    return replace(no_advice(study), picture=leaders(study, painter))


def choose_first_screen(study: Study, sections: list[Section], painter: Painter) -> FirstScreen:
    answer = _take_answer(study, sections, painter)
    findings = [finding for section in sections for finding in section.findings]
    findings += [finding for section in sections if section.answer for finding in _in_brief(section.answer)]
    if any(finding.kind == "wins" for finding in findings):  # which say as much
        findings = [finding for finding in findings if finding.kind != "fastest"]
    chosen = [
        finding
        for kind, most in WANTED.items()
        for finding in [each for each in findings if each.kind == kind][:most]
    ]
    return FirstScreen(answer, chosen[:MAX_FINDINGS])

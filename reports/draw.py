"""Writes a report. `gridbench report` checks the files, and then runs this."""
import argparse
import json
import sys
import textwrap
import warnings
from pathlib import Path

from gridbench_report.page import write_report
from gridbench_report.plots import Painter
from gridbench_report.runs import load_study
from gridbench_report.sections import IN_ORDER
from gridbench_report.sections.trends import trends
from gridbench_report.styles import assign_styles


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--history", type=Path, help="the output of `gridbench history --json`")
    parser.add_argument("runs", type=Path, nargs="+")
    arguments = parser.parse_args()
    # A name in a script that the font lacks is drawn as boxes. It is whole on the page and in the tables.
    warnings.filterwarnings("ignore", message="Glyph .* missing")

    try:
        study = load_study(arguments.runs)
        history = json.loads(arguments.history.read_text(encoding="utf-8")) if arguments.history else None
        painter = Painter(
            assign_styles(
                study.results, {series["solver"] for series in history["series"]} if history else ()
            )
        )
        sections = [trends(history, painter)] if history else []
        study.notes += (
            [*history["notes"], *(f"Skipped {reason}" for reason in history["skipped"])] if history else []
        )
        sections += [section for build in IN_ORDER if not (section := build(study, painter)).empty]
        page = write_report(study, sections, arguments.output)
    except OSError as error:
        print(f"{error.filename or arguments.output}: {error.strerror}", file=sys.stderr)
        return 2
    except KeyError as error:
        print(f"a run file lacks the key {error}", file=sys.stderr)
        return 2

    for finding in (finding for section in sections for finding in section.findings):
        print(
            textwrap.fill(finding, 100, initial_indent="- ", subsequent_indent="  ", break_on_hyphens=False)
        )
    print(f"\nReport: {page}")
    return 0


if __name__ == "__main__":
    sys.exit(main())

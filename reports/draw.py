"""Writes a report. `gridbench report` checks the runs and reaches the verdicts, and then runs this."""
import argparse
import json
import sys
import warnings
from pathlib import Path

from gridbench_report.first_screen import choose_first_screen
from gridbench_report.plots import Painter
from gridbench_report.runs import load_study
from gridbench_report.sections import IN_ORDER
from gridbench_report.sections.sets import whole_sets
from gridbench_report.sections.trends import trends
from gridbench_report.sets import load_sets
from gridbench_report.styles import assign_styles
from gridbench_report.writing import write_report


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--input", type=Path, required=True, help="as bench/regress/report.c writes it")
    parser.add_argument("--output", type=Path, required=True)
    arguments = parser.parse_args()
    # In a PNG or a PDF, letters that the font lacks are drawn as boxes. The page still has them.
    warnings.filterwarnings("ignore", message="Glyph .* missing")

    try:
        given = json.loads(arguments.input.read_text(encoding="utf-8"))
        study = load_study(given["runs"], given["verdicts"], given["tuned"])
        history = given["history"]
        solvers = [result.solver for result in study.results]
        solvers += [series["solver"] for series in history["series"]] if history else []
        peers = [result.solver for result in study.results if result.peer]
        painter = Painter(assign_styles(solvers, given["tuned"], peers))
        sections = []
        if history:
            sections.append(trends(history, painter))
            study.notes += [*history["notes"], *(f"Skipped {reason}" for reason in history["skipped"])]
        if given["baseline"]:
            sections.append(whole_sets(load_sets(study, given["sets"]), given["baseline"], painter))
        sections += [build(study, painter) for build in IN_ORDER]
        sections = [section for section in sections if not section.empty]
        first_screen = choose_first_screen(study, sections, painter)
        write_report(study, first_screen, sections, arguments.output)
    except OSError as error:
        print(f"{error.filename or arguments.output}: {error.strerror}", file=sys.stderr)
        return 2

    print(first_screen.for_the_terminal())
    return 0


if __name__ == "__main__":
    sys.exit(main())

"""The trends of a history, in the report."""
import csv
import sys

from program import ROOT
from regress.stored_runs import frozen_run, save, save_history, set_method, timed_result

sys.path.insert(0, str(ROOT / "reports"))


def draw(gridbench):
    """The first workload's figure, and its panels by their titles."""
    from gridbench_report.plots import Painter
    from gridbench_report.sections.trends import trends
    from gridbench_report.styles import assign_styles

    history = gridbench.json("history", "runs")
    sheet = trends(history, Painter(assign_styles(["csr-bfs"], []))).pictures[0].sheet
    sheet.lay_out()
    return sheet.figure, {panel.title: panel.axes for panel in sheet.panels}


def test_times_are_not_joined_across_a_change_of_method(gridbench):
    save_history(gridbench, "runs", [1000] * 4, lambda run, number: number >= 2 and set_method(run))
    _, panels = draw(gridbench)
    joined = {title: [list(curve.lines[0].get_xdata()) for curve in panels[title].containers]
              for title in ("time for a query", "nodes expanded")}
    assert joined == {"time for a query": [[0, 1], [2, 3]], "nodes expanded": [[0, 1, 2, 3]]}


def test_a_long_history_labels_its_tags_and_shifts_without_overlap(gridbench):
    def change(run, number):
        run["repository"].update(subject=f"Step {number} " + "and so on " * 20, tags=["v1"] * (number == 11))

    save_history(gridbench, "runs", [1000] * 43 + [5000] * 47, change)
    figure, panels = draw(gridbench)
    figure.draw_without_rendering()
    labels = panels["time for a query"].get_xticklabels()
    assert any("[v1]\nStep 11 " in label.get_text() for label in labels)
    assert any("Step 43 " in label.get_text() for label in labels)
    boxes = [label.get_window_extent() for label in labels]
    assert not any(left.overlaps(right) for left, right in zip(boxes, boxes[1:]))


def test_two_runs_show_their_jump_and_subjects_stay_text(gridbench):
    subject = r"=1 <script>x</script> $\frac$"
    save_history(gridbench, "runs", [1000, 10000],
                 lambda run, number: run["repository"].update(subject=subject, tags=[f"v{number}"]))
    findings = " ".join(gridbench("report", "runs", "-o", "out").stdout.split())
    assert "[v1]" in findings and "from 1 µs to 10 µs. There are too few runs to be sure" in findings
    assert "<script>x" not in (gridbench.folder / "out" / "index.html").read_text()
    with open(gridbench.folder / "out" / "shifts.csv", encoding="utf-8-sig") as table:
        row, = csv.DictReader(table)
    assert (row["subject"], row["tags"]) == ("'" + subject, "v1")


def test_runs_timed_by_other_methods_are_not_pooled(gridbench):
    for solver in ("csr-bfs", "flat-bfs"):
        run = frozen_run()
        run["results"] = [dict(timed_result(run), solver=solver)]
        run["workloads"] = run["workloads"][:1]
        if solver == "flat-bfs":
            set_method(run)
        save(gridbench, f"{solver}.json", run)
    gridbench("report", "csr-bfs.json", "flat-bfs.json", "-o", "out")
    assert "are kept apart" in (gridbench.folder / "out" / "index.html").read_text()

"""The solvers that choose another for each world, such as auto, against those that they could have chosen."""
from dataclasses import dataclass
from typing import Optional

from .. import words
from ..choosing import grouped
from ..content import Finding, Picture, Section
from ..plots import Painter, add_strips
from ..runs import Result, Study
from ..scales import lead_axis
from ..sheet import Sheet
from ..styles import Style
from ..tables import Column, Table, ratio_column, solver_column, workload_column


@dataclass(eq=False)
class Choice:
    result: Result
    rival: Result

    @property
    def ratio(self) -> float:
        return self.result.query.median / self.rival.query.median

    @property
    def is_beaten(self) -> bool:
        return self.rival.clearly_faster_than(self.result)


def _choice(result: Result) -> Optional[Choice]:
    """Its rival is the fastest that makes no choice. One that builds no index meets none that does."""
    rivals = (
        other
        for other in result.workload.ranked_exact()
        if "chosen" not in other.json
        and other.clock == result.clock
        and (result.json.get("indexed") or not other.json.get("indexed"))
    )
    rival = next(rivals, None)
    return Choice(result, rival) if rival else None


def _finding(solver: str, choices: list[Choice]) -> Finding:
    beaten = [choice for choice in choices if choice.is_beaten]
    workloads = words.count(len(choices), "workload")
    loss = "clearly beaten by the fastest other exact solver"
    if not choices[0].result.json.get("indexed"):
        loss += " that builds no index"
    text = f"On none of {workloads} was {solver} {loss}."
    if beaten:
        worst = max(beaten, key=lambda choice: choice.ratio)
        text = (
            f"On {len(beaten)} of {workloads}, {solver} was {loss}. At worst it took "
            f"{words.times(worst.ratio)} as long as {worst.rival.solver}, on {worst.result.workload.name}."
        )
    return Finding("choice", text, "choices", choices)


def _table(choices: list[Choice]) -> Table:
    solvers = map(solver_column, ("solver", "chose", "rival"))
    columns = [workload_column(), *solvers, ratio_column("time over the rival's"), Column("beaten")]
    table = Table("choices", "Each choice", columns)
    for each in choices:
        names = each.result.solver, each.result.json["chosen"], each.rival.solver
        table.add(each.result.workload.name, *names, each.ratio, "yes" if each.is_beaten else "no", key=each)
    return table


def _picture(by_solver: dict[str, list[Choice]], painter: Painter) -> Picture:
    strips = {
        solver: [(each.ratio, Style(painter.styles[solver].colour, "o", not each.is_beaten)) for each in own]
        for solver, own in by_solver.items()
    }
    sheet = Sheet()
    axes = add_strips(sheet, "Against the best choice in hindsight", strips, {})
    lead_axis(
        axes, [ratio for strip in strips.values() for ratio, _ in strip], "it is faster", "its rival is"
    )
    return Picture("choices", "Each dot is one workload. A filled one is a clear loss.", sheet)


def against_the_rest(study: Study, painter: Painter) -> Section:
    section = Section(
        "How well auto chooses",
        "auto and auto-indexed each pick a solver for the map in hand. The rival is the fastest exact solver "
        "but for those two, picked or not. For auto, which builds no index, it must build none either.",
    )
    choosers = (
        one for workload in study.workloads for one in workload.ranked_exact() if one.json.get("chosen")
    )
    choices = list(filter(None, map(_choice, choosers)))
    if choices:
        by_solver = grouped(choices, lambda choice: choice.result.solver)
        section.findings = [_finding(solver, own) for solver, own in by_solver.items()]
        section.pictures.append(_picture(by_solver, painter))
        section.add_table(_table(choices))
    return section

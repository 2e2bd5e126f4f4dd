"""One report with every section, which is slow to draw: its findings, its files, and the page in a browser.

The page is tried wide and narrow, light and dark, and without the files beside it.
"""
import base64
import json
import re
import shutil

import pytest

from browser import DESKTOP, PHONE, SCREENS, Page
from program import Program
from regress.stored_runs import save_history, timed_result
from reports.drawn import Report, slow_to_draw
from reports.made_up import made_up_run, run_with_every_section
from reports.recomputed import CHECKS, FULLEST, as_number, claims, named, pairs, read_results, time, wins

pytestmark = slow_to_draw

ODD = '=1+1 </script><img src=x onerror="window.ran=1"> $\\frac$ {{ 1 }} #ff0000 地図 ' + "long" * 30
RESULTS = "#table-results"
# axe-core is slow, so the two pages here share the four screens out.
HISTORY_SCREENS = DESKTOP._replace(theme="dark"), PHONE

# Pairs of texts in one panel that overlap, and texts that reach out of theirs.
CROWDED_TEXTS = """
const faults = [];
for (const panel of document.querySelectorAll("svg")) {
  const frame = panel.getBoundingClientRect();
  const texts = [...panel.querySelectorAll("text")]
    .map(text => [text.textContent, text.getBoundingClientRect()]);
  const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
  texts.forEach(([words, box], place) => {
    if (box.width - shared(box, frame, "left", "right") > 1 ||
        box.height - shared(box, frame, "top", "bottom") > 1)
      faults.push([words]);
    for (const [other, otherBox] of texts.slice(place + 1))
      if (Math.min(shared(box, otherBox, "left", "right"), shared(box, otherBox, "top", "bottom")) > 2.5)
        faults.push([words, other]);
  });
}
return faults;
"""
# The contrast with the page of each figure's text, which axe-core does not judge, and of its markers.
CONTRASTS = """
const luminance = colour => colour.match(/[\\d.]+/g).slice(0, 3)
  .reduce((sum, channel, place) => sum + [0.2126, 0.7152, 0.0722][place] * (channel / 255) ** 2.2, 0.05);
const page = luminance(getComputedStyle(document.body).backgroundColor);
const least = (selector, paint) => Math.min(...[...document.querySelectorAll(selector)]
  .map(each => luminance(getComputedStyle(each)[paint]) / page).map(ratio => Math.max(ratio, 1 / ratio)));
return { page, text: least("svg text", "fill"), marker: least("svg use", "stroke") };
"""
SHOWN_ROWS = """
const content = cell => cell.dataset.value ? Number(cell.dataset.value) : cell.textContent;
return [...document.querySelectorAll(arguments[0] + " tbody tr")]
  .filter(row => row.offsetHeight).map(row => [...row.cells].map(content));
"""
LINKS = """
return [...document.links]
  .map(link => [link.getAttribute("href"), link.download, !!document.getElementById(link.hash.slice(1))]);
"""


def sent_alone(report):
    return shutil.copy(report.folder / "index.html", report.folder.parent / "sent.html")


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    gridbench = Program(tmp_path_factory.mktemp("page"))
    return Report.of(gridbench, run_with_every_section(gridbench), "--baseline", "csr-bfs")


@pytest.fixture(scope="module")
def results(report):
    return read_results(report)


@pytest.fixture
def page(browser, report):
    return Page(browser, sent_alone(report))


@pytest.mark.parametrize("kind", CHECKS)
def test_a_finding_is_borne_out_by_the_results_and_links_to_its_rows(report, results, kind):
    CHECKS[kind](report, results, *claims(report, kind))


def test_no_kind_of_finding_is_left_unchecked(report):
    assert {claim.kind for claim in report.claims} == set(CHECKS)


def test_the_terminal_has_the_answer_and_five_findings(report, results):
    (_, ((winner, _),)) = wins(pairs(results))
    headline = (
        f"Pick a grid (flat) for most workloads like these, but a stored graph (csr) for {winner.workload}."
    )
    tally, *findings = report.claims[:6]
    assert report.printed.startswith(f"{headline} {tally.text}") and headline in report.text
    assert report.printed.endswith(
        "".join(f" - {each.text}" for each in findings) + " Report: out/index.html"
    )
    assert report.printed.count(" - ") == 5


def test_results_csv_matches_the_run(report):
    run = json.loads((report.folder.parent / "run.json").read_text())
    assert [
        (row["solver"], row["workload"], float(row["query_median_ns"])) for row in report.table("results")
    ] == [(result["solver"], result["workload"], result["query"]["median_ns"]) for result in run["results"]]


def test_each_figure_is_saved_beside_the_page(report):
    for name in (
        "graph-or-grid",
        "representation-and-search",
        "time-against-size",
        "time-against-density",
        "winners",
        "preparation",
        "bytes-a-cell",
        "time-a-node",
        "reachability",
        "edits",
        "teleporters",
        "ranking",
        "choices",
        "workloads",
        "whole-process",
        "maps",
    ):
        assert (report.folder / f"{name}.png").read_bytes().startswith(b"\x89PNG")
        assert "<svg" in (report.folder / f"{name}.svg").read_text()
    assert all(link.startswith(("data:", "#")) for link in report.links)


def test_tables_hold_plain_numbers_and_name_their_units(report, results):
    tables = {path.stem: report.table(path.stem) for path in report.folder.glob("*.csv")}
    assert {"growth", "threads", "payback", "teleporters", "representation-and-search"} <= set(tables)
    for name, rows in tables.items():
        for heading in set(rows[0]) - {"reason", "variant", "fingerprint"}:
            cells = [row[heading] for row in rows if row[heading]]
            assert len({type(as_number(cell)) for cell in cells}) <= 1, (name, heading)
            assert not any(re.search(r"\d( [nµm]?s\b| \w*B\b|×| to )", cell) for cell in cells), (
                name,
                heading,
            )
    flat = next(row for row in tables["representation-and-search"] if row["representation"] == "flat")
    assert float(flat["BFS (ns)"]) == time(named(results[FULLEST], "flat-bfs"))
    assert float(tables["threads"][0]["all threads (ns)"]) == time(results[f"{FULLEST}, 2 threads"][0])


def activate(page, selector):
    if page.screen.touch:
        page.tap(selector)
    else:
        page.find(selector).send_keys("\n")
        page.settle()


def assert_legible(page, axe=True):
    page.assert_sound("svg", axe)
    assert page.run(CROWDED_TEXTS) == [], page.screen
    contrasts = page.run(CONTRASTS)
    assert (contrasts["page"] < 0.2) == (page.screen.theme == "dark")
    assert contrasts["text"] >= 4.5 and contrasts["marker"] >= (3 if page.screen.theme == "dark" else 1.4)


def test_the_page_is_legible_and_opens_with_its_answer(page, report):
    (headline,) = page.texts("h1")
    findings = page.texts("#findings li .claim")
    assert report.printed.startswith(headline) and report.printed.count(" - ") == len(findings) == 5
    assert all(finding in report.printed for finding in findings)
    assert len(page.texts("#findings figure")) == 1
    for screen in SCREENS:
        page.show_on(screen)
        assert_legible(page, axe=screen not in HISTORY_SCREENS)
        last = "#findings svg" if screen.touch else "#findings"
        assert (
            page.run("return arguments[0].getBoundingClientRect().bottom", page.find(last)) <= screen.height
        )


def test_terms_come_before_any_section_and_each_representation_has_a_picture(page):
    assert page.texts("h2")[0] == "Terms"
    assert {"Prepare", "Node", "Interval", "Workload"} <= set(page.texts("#terms dt"))
    assert [term.split(",")[0] for term in page.texts("#terms div:has(svg) > dt")] == [
        "hash",
        "adjacency",
        "csr",
        "compact",
        "contracted",
        "offsets",
        "flat",
    ]
    assert "flat is one array of cells" in " ".join(page.texts("#findings .gloss")[0].split())


def test_every_link_works_without_the_other_files(page, report):
    links = page.run(LINKS)
    assert all(name or (href.startswith("#") and has_target) for href, name, has_target in links)
    files = {name: base64.b64decode(href.partition(",")[2]) for href, name, _ in links if name}
    beside = [path for path in report.folder.iterdir() if path.suffix in (".csv", ".svg", ".pdf", ".tex")]
    assert files == {path.name: path.read_bytes() for path in beside}


@pytest.mark.parametrize("screen", [DESKTOP, PHONE._replace(theme="dark")], ids=str)
def test_a_table_is_sorted_and_filtered(page, report, screen):
    page.show_on(screen)
    times = sorted(float(row["query_median_ns"]) for row in report.table("results"))
    for expected in times, times[::-1]:
        activate(page, f"{RESULTS} th:nth-child(3) button")
        assert [row[2] for row in page.run(SHOWN_ROWS, RESULTS)] == pytest.approx(expected)
    assert page.texts(f"{RESULTS} [aria-sort=descending]") == ["query"]

    page.find(f"{RESULTS} [name=solver]").send_keys("CSR")
    page.find(f"{RESULTS} [name=workload]").send_keys("16x16")
    assert sorted(row[:2] for row in page.run(SHOWN_ROWS, RESULTS)) == [
        [f"random 16x16 {walls}% walls", "csr-bfs"] for walls in (20, 35, 55)
    ]
    assert page.texts(f"{RESULTS} output") == [f"3 of {len(times)} rows"]

    activate(page, "#findings [data-kind=cost] + a")
    assert sorted(row[1] for row in page.run(SHOWN_ROWS, RESULTS)) == ["csr-astar", "flat-astar"]
    assert page.texts(f"{RESULTS} output") == [f"2 of {len(times)} rows"]
    assert (
        0 <= page.run("return document.querySelector(':target').getBoundingClientRect().top") < screen.height
    )
    assert page.sideways_scroll() == 0
    activate(page, ":target a")
    assert len(page.run(SHOWN_ROWS, RESULTS)) == len(times)
    assert page.console_errors() == []


def test_without_javascript_tables_show_and_findings_lead_to_their_rows(browser, report):
    wins_of_graph = [claim for claim in report.claims if claim.kind == "wins"][1]
    page = Page(browser, sent_alone(report), PHONE, javascript=False, fragment=wins_of_graph.link)
    assert page.texts("button, input") == []
    assert len(page.run(SHOWN_ROWS, RESULTS)) == len(report.table("results"))
    assert [row[0] for row in page.run(SHOWN_ROWS, "#table-graph-or-grid-any-search")] == ["maze 32x32"]


def test_odd_names_stay_text_and_fit_in_a_history(browser, gridbench):
    def rename(run, number):
        odd = made_up_run({ODD: {f"{ODD}{place}": (10, 100 + place) for place in range(7)}})
        run["results"] = [dict(timed_result(run), workload=ODD), *odd["results"]]
        run["workloads"] = odd["workloads"]
        run["command"] = run["workloads"][0]["family"] = run["repository"]["subject"] = ODD
        run["repository"]["tags"] = [ODD]

    save_history(gridbench, "runs", [1000] * 12 + [9000] * 12, rename)
    page = Page(browser, sent_alone(Report(gridbench, "runs")))
    assert page.texts("h1")[0].startswith("Over 24 runs, 1 of")
    for screen in HISTORY_SCREENS:
        page.show_on(screen)
        assert_legible(page)
    activate(page, f"{RESULTS} th:nth-child(2) button")
    page.find(f"{RESULTS} [name=solver]").send_keys("</script><img")
    assert [row[:2] for row in page.run(SHOWN_ROWS, RESULTS)] == [
        [ODD, f"{ODD}{place}"] for place in range(7)
    ]
    assert page.texts("img") == [] and page.run("return window.ran") is None

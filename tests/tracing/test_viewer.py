"""The page, in headless Chromium."""
import re

import pytest

from browser import DESKTOP, PHONE
from tracing.viewer_page import ViewerPage
from tracing.worlds import AWKWARD_NAME, KEY, ZORB, scripted

Keys = pytest.importorskip("selenium.webdriver").Keys

# Presses a button until the step stays put, and notes what the page says at each one.
WALK = """
const seen = [], text = (selector) => [...document.querySelectorAll(selector)].map(each => each.textContent);
for (let before = null; before !== text("#position")[0]; document.querySelector(arguments[0]).click()) {
  before = text("#position")[0];
  seen.push([text(".sentence")[0], text("td:first-child")]);
}
return seen;
"""


@pytest.fixture
def view(gridbench, browser):
    def opened(*arguments, status=0, screen=DESKTOP):
        gridbench("trace", *arguments, "-o", "page.html", status=status)
        return ViewerPage(browser, gridbench.folder / "page.html", screen)

    yield opened
    assert [entry for entry in browser.get_log("browser") if entry["level"] == "SEVERE"] == []


def test_stepping_through_zorbs_world_and_back(view, gridbench):
    page = view(*ZORB)
    blank = page.pictures()
    forward = page.run(WALK, "#next")
    assert forward[4] == ["Reach 1,1 from 1,2, at distance 1, and put it on the queue.", ["0,2", "1,1"]]
    assert forward[-1][0] == "The path has 6 moves and costs 6, which is optimal."
    listed = re.findall(r"^ *\d+  (.*)", gridbench("trace", *ZORB).stdout, re.MULTILINE)
    assert [sentence for sentence, _ in forward[1:-1]] == listed
    for (_, queue), (sentence, after) in zip(forward, forward[1:-1]):
        cell = sentence.split()[1]
        assert queue == [cell] + after if sentence.startswith("Take") else after == queue + [cell]

    assert len(set(blank + page.pictures())) == 4  # a grid and a graph, before and after
    assert page.run(WALK, "#back") == forward[::-1]
    assert page.pictures() == blank
    assert page.run("return performance.getEntriesByType('resource').length") == 0


def test_keyboard_scrubber_and_pointer(view):
    from selenium.webdriver.support.wait import WebDriverWait

    page = view(*ZORB)
    page.press(Keys.RIGHT * 3, Keys.LEFT)
    assert (page.step, page.frontier) == (2, [])
    page.press(Keys.SHIFT, Keys.RIGHT)
    assert (page.step, page.frontier) == (5, ["1,1"])
    page.press(Keys.END)
    assert page.step == 43
    page.scrub(26)
    assert page.frontier == ["4,1", "3,2"]
    page.find("figure canvas").click()
    assert page.texts("#inspector") == ["2,2: a wall"]

    whole = page.pictures()
    page.press("+")
    assert page.pictures() != whole
    page.press("0")
    assert page.pictures() == whole

    page.press(Keys.HOME, "[ ")
    assert page.texts("#play") == ["Pause"]
    page.press(" ")
    assert page.texts("#play") == ["Play"] and page.step < 43
    page.press("]]]]] ")
    WebDriverWait(page, 60, 0.05).until(lambda _: page.step == 43)
    assert page.texts("#play") == ["Play"]


def test_two_solvers_each_show_their_own_frontier(view):
    page = view(*ZORB, "--solver", "flat-dfs", "--solver", "flat-astar")
    assert [heading.split(":")[0] for heading in page.texts("h3")] == ["Stack", "Heap"]
    page.scrub(4)
    assert page.frontier == ["0,2", "1,2"]
    assert page.texts(".search:last-child td") == ["0,2", "1", "6", "1,2", "1,1", "1", "6", "1,2"]


def test_layers_on_a_narrow_screen(view):
    page = view(KEY, screen=PHONE)
    assert page.texts("#layer option")[-2:] == ["no key", "key 1"]
    page.scrub(9)
    assert page.frontier == ["1,0 [key 1]"]
    pictures = set()
    for _ in page.texts("#layer option"):
        page.press("l")
        pictures.add(page.pictures()[0])
    assert len(pictures) == 4
    assert page.sideways_scroll() == 0


def test_a_wrong_path_stands_beside_a_right_search_and_names_stay_text(view, gridbench):
    name = "<img src=x><!--<script>.txt"
    solver = scripted(gridbench, "echo path 2 0 0 0 1 0 2", name=AWKWARD_NAME)
    page = view(gridbench.map("S#G/...", name), *solver, status=1)
    assert page.texts("h1") == [f"{AWKWARD_NAME} and flat-bfs on {name}"]
    assert page.texts("img") == []
    assert "wall" in page.find(".verdict").text
    assert page.texts(".sentence") == ["No steps to show: this solver cannot be watched.",
                                       "The path has 4 moves and costs 4, which is optimal."]
    assert {"wrong path", "an optimal path", "the move at fault"} <= set(page.texts("#legend li"))


def test_a_crash_still_gives_a_page(view, gridbench):
    page = view(*ZORB, *scripted(gridbench, "echo '<b>oops</b>' >&2; kill -SEGV $$"), status=1)
    assert "SIGSEGV" in page.find(".verdict").text
    assert "<b>oops</b>" in page.find(".printed").text


def test_a_large_search_scrubs_either_way(view, gridbench):
    page = view(gridbench.map("/".join(["." * 256] * 256)), "--from", "0,0", "--to", "255,255")
    page.press(Keys.END)
    assert page.texts(".tally") == ["0 waiting, 65,536 expanded"]
    page.scrub(4)
    assert page.frontier == ["1,0", "0,1"]
    assert "zoom in" in page.texts("figcaption")[1]
    page.press("++++")
    assert page.texts("figcaption")[1] == "The graph"

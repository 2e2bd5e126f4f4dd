"""The page, in headless Chromium."""
import functools
import random
import re

import pytest

from browser import DESKTOP, PHONE, SCREENS
from explore.oracle import address, random_world
from faults.catalogue import naming
from tracing.drawn_graph import assert_graph_is_true
from tracing.viewer_page import ViewerPage, open_trace
from tracing.worlds import AWKWARD_NAME, KEY, ZORB, scripted

Keys = pytest.importorskip("selenium.webdriver").Keys

# Both widths and both themes, for what costs too much to try on all four screens.
OPPOSITES = [PHONE._replace(theme="dark"), DESKTOP]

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
    yield functools.partial(open_trace, gridbench, browser)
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
    assert page.requests() == []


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


# ---- The graph

# Between them these have every rule, every kind of edge, a narrow torus and a start on a locked door.
SEEDS = [3, 13, 16, 40, 43, 103, 129]

# Whether the graph has a line from a cell to the one on its right.
INKED = """
const [cell, layer, { canvas, extent }] = [arguments[0], layers[arguments[1]], mapViews[1]];
const [x, y] = camera.position({ cell, layer }), { left, top, size } = camera.frame(extent);
const patch = canvas.getContext("2d").getImageData(left + (x + 0.5) * size, top + y * size - 2, 1, 5);
return patch.data.some(channel => channel > 0);
"""


def test_a_locked_door_has_no_edge_and_the_key_joins_the_layers(view, gridbench):
    page = view(gridbench.map("S..D.G/.#####/K#####"))
    for screen in SCREENS:
        page.show_on(screen)
        inked = [[page.run(INKED, [0, col], layer) for col in (1, 2, 3, 4)] for layer in (0, 1)]
        assert inked == [[True, False, False, True], [True] * 4]
        assert page.inspect([0, 3], 0, 1) == "0,3 [no key]: door 1 \u00b7 no node in this layer"
        assert page.inspect([1, 0], 0, 1).endswith("edges to 0,0 and 2,0 [key 1]")
    assert {"edge into another layer", "the same cell, in the layer reached"} <= page.legend
    page.choose("#layer", 0)
    assert "to key 1" in page.written(1)


def test_the_drawn_graph_is_the_true_one_under_every_rule(view, gridbench):
    kinds = set()
    for seed in SEEDS:
        chance = random.Random(seed)
        world = random_world(chance, layered=True, shapes=[(1, 5), (2, 4), (3, 3), (4, 5)])
        start, goal = chance.choices(world.open_cells(), k=2)
        page = view(gridbench.write("world.grid", world.native()),
                    "--from", address(start), "--to", address(goal), name=f"{seed}.html")
        kinds |= assert_graph_is_true(page, world, start)
    assert kinds == {(kind, teleports) for kind in ("edge", "oneWay", "crossing", "conditional")
                     for teleports in (False, True)}


def test_a_parent_that_is_no_neighbour_is_not_drawn_as_an_edge(view, gridbench):
    events = ["reach 0 0 0 0 0 0", "expand 0 0 0 0", "reach 0 2 0 0 2 2", "expand 0 1 1 1", "expand 7 7 1 1"]
    page = view(gridbench.map("S.G"), *scripted(gridbench, "echo path 2 0 0 0 1 0 2", events))
    assert "to a parent that no edge joins" not in page.legend
    page.press(Keys.END)
    assert "to a parent that no edge joins" in page.legend
    assert "parent not reported" in page.inspect([0, 1])
    assert "off the map" in page.texts(".caveat")[0]


def test_keys_and_doors_can_be_seen_at_32_by_32(view, gridbench):
    gridbench("gen", "keys", "--size", 32, "-o", "keys.grid")
    page = view("keys.grid", fragment="#step=2000")
    backgrounds = set()
    assert {"no key", "keys 1+2+3"} <= set(page.written())
    for screen, layers in zip(SCREENS, ["merged", "merged", "apart", "merged"]):
        page.show_on(screen)
        page.choose("#layer", layers)
        for picture in 0, 1:
            assert {"K1", "K2", "K3", "D1", "D2", "D3"} <= set(page.written(picture))
        page.assert_sound(axe=screen in OPPOSITES)
        backgrounds.add(page.run("return getComputedStyle(document.body).backgroundColor + COLOUR.floor"))
    assert len(backgrounds) == 2


# ---- What was not observed

def test_a_failure_page_says_what_was_not_observed(gridbench, browser):
    gridbench("check", *naming("bfs"), "--quick", "--max-cells", 100,
              env={"FAULT": "index-wraps-at-row-end"}, status=1)
    (saved,) = gridbench.folder.glob("gridbench-failures/*.html")
    page = ViewerPage(browser, saved)
    start = page.run("return data.start")
    for screen, picture in zip(SCREENS, ["grid", "graph", "graph", "grid"]):
        page.show_on(screen)
        page.choose("#view", picture)
        assert page.texts("figcaption")[0] == f"The {picture}: no search observed"
        theirs, textbook = page.inspect(start).split(" \u00b7 ")[:2]
        assert theirs.endswith(": not observed") and textbook.startswith("flat-bfs: expanded")
        assert page.texts(".tally")[0] == ""
        page.assert_sound()
    page.press(Keys.HOME)
    assert "reached" not in page.sentence
    assert "a node, not observed" in page.legend


def test_a_solver_that_cannot_report_layers_is_given_none(view, gridbench):
    events = ["reach 0 0 0 0 0 0", "expand 0 0 0 0", "reach 0 1 0 0 1 1"]
    solver = scripted(gridbench, "echo path 3 0 0 0 1 0 2 0 3", events, features="four-moves keys")
    page = view(gridbench.map("SKDG"), *solver, fragment="#step=3")
    assert page.frontier == ["0,1"] and "not layers" in page.texts(".caveat")[0]
    page.choose("#layer", "apart")
    assert "not observed" in page.inspect([0, 0])
    assert "[" not in gridbench("trace", "map.txt", *solver).stdout


def test_steps_of_a_run_with_another_answer_are_called_so(view, gridbench):
    answer = "[ $word = trace ] && echo none || echo path 2 0 0 0 1 0 2"
    page = view(gridbench.map("S#G"), *scripted(gridbench, answer, ["expand 0 0 0 0"]), status=1)
    assert "a second run" in page.texts(".caveat")[0]
    assert "wrong path" in page.legend and "an optimal path" not in page.legend


# ---- Numbers

def test_numbers_that_differ_never_look_equal(view, gridbench):
    close = ["1000.0001", "1000.0002", "0.3", "0.30000000000000004", "1234567", "1234568", "2.4142135"]
    events = ["reach 0 0 0 0 0 0", *(f"reach 0 {col} 0 0 {g} {g}" for col, g in enumerate(close, 1))]
    page = view(gridbench.map("SG......"), *scripted(gridbench, "echo path 1 0 0 0 1", events))
    page.press(Keys.END)
    for screen in OPPOSITES:
        page.show_on(screen)
        listed = page.texts("td:nth-child(2)")[1:]
        assert [float(each) for each in listed] == [*map(float, close[:-1]), 2.41421]
        drawn = [text for text in page.written() if re.fullmatch(r"[\d.]{2,}", text)]
        assert "2.41" in drawn and len(set(drawn)) == len(drawn) and "\u2026" in page.written()
        assert "distance 0.30000000000000004," in page.inspect([0, 4])
        page.assert_sound(axe=False)
    page.press("+++")
    assert "0.30000000000000004" in page.written()


# ---- Controls

# Notes where the focus is, and what the button says, after each Space. Returns all that can take the focus.
NOTE_SPACES = """
const name = (control) => control.id || control.localName, play = document.getElementById("play");
window.spaces = [];
addEventListener("keyup", ({ key, target }) => key === " " && spaces.push([name(target), play.textContent]));
return [...document.querySelectorAll("button, select, input, a, [tabindex]")]
  .filter(each => each.offsetParent).map(name);
"""


@pytest.fixture
def room(gridbench):
    return gridbench.map("/".join(["SKD" + "." * 9, *["." * 12] * 10, "." * 11 + "G"]))


def test_the_view_keeps_its_pan(view, room):
    page = view(room, fragment="#step=3")
    page.choose("#layer", "merged")
    page.press("++")
    followed = page.in_view
    page.press("ssdd")
    placed = page.in_view
    assert placed[0] > followed[0] and placed[1] > followed[1]
    page.press(Keys.RIGHT, Keys.END, "  ", Keys.HOME, Keys.RIGHT * 3)
    assert page.in_view == placed
    for _ in page.texts("#layer option"):
        page.press("l")
        assert page.in_view[2] == placed[2]
    for screen in OPPOSITES:
        page.show_on(screen)
    assert page.in_view == placed
    page.press("f")
    assert page.in_view == followed


@pytest.mark.parametrize("screen", [DESKTOP._replace(theme="dark"), PHONE], ids=str)
def test_every_control_works_by_keyboard(view, room, screen):
    page = view(room, "--solvers", "flat-bfs,flat-astar", screen=screen, fragment="#step=9")
    controls = page.run(NOTE_SPACES)
    page.press("[[[[+", (Keys.TAB + "  ") * len(controls))
    assert page.run("return spaces") == [[name, text] for name in controls for text in ("Pause", "Play")]

    page.choose("#layer", "merged")
    page.press("0++")
    for button in "#pan-right", "#pan-down":
        before = page.in_view
        page.find(button).send_keys(Keys.ENTER)
        assert page.in_view > before
    page.find("#view").send_keys(Keys.DOWN)
    assert page.texts("figcaption")[0].startswith("The graph")
    step, (x, y, _) = page.step, page.in_view
    page.find("figure canvas").send_keys(Keys.RIGHT * 2, Keys.DOWN)
    assert page.texts("#inspector")[0].startswith(f"{int(y) + 1},{int(x) + 2}: ")
    assert (page.step, page.in_view[:2]) == (step, [int(x) + 2.5, int(y) + 1.5])


def pinch_and_drag(page):
    size = page.in_view[2]
    x, y = page.middle("figure canvas")
    page.touch(*([(x, y - far), (x, y + far)] for far in (20, 50, 80)))
    assert page.in_view[2] == pytest.approx(4 * size)
    before = page.in_view
    page.touch(*([(x + far, y + far)] for far in (0, 20, 40)))
    assert page.in_view[:2] == pytest.approx([each - 40 / before[2] for each in before[:2]])


def test_every_control_works_by_touch(view, room):
    page = view(room, screen=PHONE._replace(theme="dark"))
    sizes = page.run("return [...document.querySelectorAll('button, select, input, a')]"
                     ".filter(each => each.offsetParent)"
                     ".map(each => Math.min(each.offsetWidth, each.offsetHeight))")
    assert min(sizes) >= 44
    last = page.run("return player.last")
    for button, step in ("last", last), ("back", last - 1), ("first", 0), ("next", 1):
        page.tap("#" + button)
        assert page.step == step
    page.choose("#stride", "expansion")
    page.tap("#next")
    page.tap("#next")
    assert page.step == 5
    page.tap("#scrubber")
    assert page.step == pytest.approx(last / 2, rel=0.05)
    page.tap("#play")
    assert page.playing
    page.tap("#play")

    page.choose("#layer", "merged")
    whole = page.in_view
    pinch_and_drag(page)
    for button, axis, sign in [("pan-right", 0, 1), ("pan-left", 0, -1), ("pan-down", 1, 1),
                               ("pan-up", 1, -1), ("zoom-in", 2, 1), ("zoom-out", 2, -1)]:
        before = page.in_view
        page.tap("#" + button)
        assert sign * (page.in_view[axis] - before[axis]) > 0, button
    page.tap("#follow")
    assert page.find("#follow").get_attribute("aria-pressed") == "true"
    page.tap("#zoom-fit")
    assert page.in_view == whole
    assert page.inspect([0, 2]).startswith("0,2: door 1")
    page.assert_sound(axe=False)

    page.show_on(DESKTOP._replace(touch=True))
    pinch_and_drag(page)


def test_a_step_can_be_linked_to(view):
    from selenium.webdriver.support.wait import WebDriverWait

    page = view(*ZORB, fragment="#step=26")
    assert (page.step, page.frontier) == (26, ["4,1", "3,2"])
    page.press(Keys.RIGHT)
    assert page.find("#link").get_attribute("href") == page.url + "#step=27"
    WebDriverWait(page, 60, 0.05).until(lambda _: page.browser.current_url.endswith("#step=27"))
    links = [("step=5", 5), ("step=999", 43), ("step=x", 0), ("step=7", 7)]
    for screen, (fragment, step) in zip(SCREENS, links):
        page.show_on(screen)
        page.run("location.hash = arguments[0]", fragment)
        WebDriverWait(page, 60, 0.05).until(lambda _: page.step == step)

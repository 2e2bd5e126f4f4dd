"""Headless Chromium, a page in it, and what every page that gridbench writes must satisfy."""
import json
import os
import shutil
from typing import NamedTuple

import pytest

from program import ROOT

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
DRIVER = shutil.which("chromedriver")
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
         "--disable-background-networking", "--disable-component-update", "--disable-sync",
         "--disable-dev-shm-usage", "--disable-smooth-scrolling",
         # These keep one process for all pages, and draw little of the browser's own: a load costs far less.
         "--kiosk", "--force-prefers-reduced-motion", "--disable-extensions",
         "--disable-features=BackForwardCache,RenderDocument,SpareRendererForSitePerProcess,"
         "ProactivelySwapBrowsingInstance,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI"]
AXE = ROOT / "build/node_modules/axe-core/axe.min.js"  # ./run test puts it there
SMALLEST_TEXT = 10  # pixels on screen


class Screen(NamedTuple):
    width: int
    height: int
    touch: bool
    theme: str

    def __str__(self):
        return f"{self.width}-{self.theme}"


DESKTOP = Screen(1280, 800, False, "light")
PHONE = Screen(390, 844, True, "light")
SCREENS = [screen._replace(theme=theme) for screen in (DESKTOP, PHONE) for theme in ("light", "dark")]

# A canvas keeps no text, so what is written on one is noted until it is next cleared.
NOTE_CANVAS_TEXT = """{
const drawing = CanvasRenderingContext2D.prototype, { fillText, clearRect } = drawing;
drawing.clearRect = function (...area) {
  this.canvas.written = [];
  clearRect.apply(this, area);
};
drawing.fillText = function (text, x, y, room = Infinity) {
  const squeeze = Math.min(1, room / this.measureText(text).width);
  const size = Number(/([\\d.]+)px/.exec(this.font)[1]) * this.getTransform().d * squeeze;
  (this.canvas.written ??= []).push({ text: String(text), size });
  fillText.apply(this, arguments);
};
}"""

FIGURE_TEXTS = """
const found = [];
for (const figure of document.querySelectorAll(arguments[0])) {
  const nodes = document.createTreeWalker(figure, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
  for (let node = figure; node; node = nodes.nextNode()) {
    const element = node.nodeType === Node.TEXT_NODE ? node.parentElement : node;
    const isWords = node !== element && node.data.trim();
    if (!(isWords || node.written) || !element.getBoundingClientRect().width) continue;
    if (isWords) {
      const { a, b } = element.getScreenCTM?.() ?? { a: 1, b: 0 };
      found.push([parseFloat(getComputedStyle(element).fontSize) * Math.hypot(a, b), node.data.trim()]);
    }
    for (const { size, text } of node.written ?? []) found.push([size * node.clientWidth / node.width, text]);
  }
}
return found;
"""

RUN_AXE = """
const serious = ({ impact }) => impact === "serious" || impact === "critical";
const describe = ({ id, nodes: [first] }) => `${id}, at ${first.target}: ${first.failureSummary}`;
return axe.run({ resultTypes: ["violations"], preload: false })
  .then(({ violations }) => violations.filter(serious).map(describe));
"""


def start_browser():
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service

    options = webdriver.ChromeOptions()
    options.binary_location = CHROMIUM
    for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    options.add_experimental_option("perfLoggingPrefs", {"enablePage": False})
    browser = webdriver.Chrome(service=Service(DRIVER), options=options)
    browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": NOTE_CANVAS_TEXT})
    return browser


class Page:
    """A file, newly loaded. Without `javascript` its own scripts do not run; a test's still do."""

    def __init__(self, browser, path, screen=DESKTOP, javascript=True, fragment=""):
        self.browser = browser
        self.run = browser.execute_script
        self.url = path.as_uri()
        if browser.current_url.startswith(self.url):
            browser.get("about:blank")  # or a new fragment alone would load nothing
        self.console_errors()
        self.requests()
        self.emulate(screen)
        self.command("Emulation.setScriptExecutionDisabled", value=not javascript)
        browser.get(self.url + fragment)
        self.command("Emulation.setScriptExecutionDisabled", value=False)

    def command(self, name, **parameters):
        return self.browser.execute_cdp_cmd(name, parameters)

    def emulate(self, screen):
        self.screen = screen
        self.command("Emulation.setDeviceMetricsOverride", width=screen.width, height=screen.height,
                     deviceScaleFactor=1, mobile=screen.touch)
        self.command("Emulation.setTouchEmulationEnabled", enabled=screen.touch, maxTouchPoints=2)
        self.command("Emulation.setEmulatedMedia",
                     features=[{"name": "prefers-color-scheme", "value": screen.theme}])

    def show_on(self, screen):
        """Changes the width and the theme without loading the page again."""
        self.emulate(screen)
        self.settle()

    def settle(self):
        self.run("return new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def texts(self, selector):
        return self.run("return [...document.querySelectorAll(arguments[0])].map(each => each.textContent)",
                        selector)

    def press(self, *keys):
        """Types at whatever has the focus."""
        self.browser.switch_to.active_element.send_keys(*keys)

    def middle(self, selector):
        """Scrolls to an element, and gives its middle on the screen."""
        return self.run("""const element = document.querySelector(arguments[0]);
                           element.scrollIntoView({ block: "center", behavior: "instant" });
                           const { x, y, width, height } = element.getBoundingClientRect();
                           return [x + width / 2, y + height / 2];""", selector)

    def touch(self, *moments):
        """One gesture. Each moment is a list of where the fingers are."""
        for number, fingers in enumerate(moments):
            self.command("Input.dispatchTouchEvent", type="touchMove" if number else "touchStart",
                         touchPoints=[{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(fingers)])
        self.command("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.settle()

    def tap(self, selector):
        self.touch([self.middle(selector)])

    def sideways_scroll(self):
        """Pixels. A phone widens its window to fit a page, so the measure is the screen."""
        return max(0, self.run("return document.documentElement.scrollWidth") - self.screen.width)

    def figure_texts(self, selector="figure"):
        """[pixels on screen, text] for what shows in HTML, inline SVG and canvases, but not in an <img>."""
        return self.run(FIGURE_TEXTS, selector)

    def requests(self):
        """What the page has asked for besides itself, since the last call."""
        events = [json.loads(entry["message"])["message"] for entry in self.browser.get_log("performance")]
        urls = [event["params"]["request"]["url"] for event in events
                if event["method"] == "Network.requestWillBeSent"]
        return [url for url in urls if url != self.url and not url.startswith(("data:", "blob:"))]

    def console_errors(self):
        """Since the last call."""
        return [entry["message"] for entry in self.browser.get_log("browser") if entry["level"] == "SEVERE"]

    def accessibility_faults(self):
        """What axe-core calls serious or critical."""
        if not AXE.exists() and not os.environ.get("CI"):
            pytest.skip("needs axe-core, which ./run test installs")
        if not self.run("return 'axe' in window"):
            self.command("Runtime.evaluate", expression=AXE.read_text() + ";0")
        return self.run(RUN_AXE)

    def assert_sound(self, figures="figure", axe=True):
        """Every check, on the page as it now stands. axe-core is the slow one."""
        assert self.sideways_scroll() == 0, self.screen
        texts = self.figure_texts(figures)
        assert texts, "no text was found to measure"
        assert [each for each in texts if round(each[0], 2) < SMALLEST_TEXT] == [], self.screen
        assert self.requests() == []
        assert self.console_errors() == []
        if axe:
            assert self.accessibility_faults() == [], self.screen

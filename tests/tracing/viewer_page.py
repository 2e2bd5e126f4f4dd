"""A trace page in the browser."""
from browser import DESKTOP, Page


def open_trace(gridbench, browser, *arguments, status=0, screen=DESKTOP, name="page.html", **options):
    gridbench("trace", *arguments, "-o", name, status=status)
    return ViewerPage(browser, gridbench.folder / name, screen, **options)


class ViewerPage(Page):
    def choose(self, selector, value):
        self.run("""const control = document.querySelector(arguments[0]);
                    control.value = arguments[1];
                    for (const type of ["input", "change"]) control.dispatchEvent(new Event(type));""",
                 selector, value)

    def scrub(self, step):
        self.choose("#scrubber", step)

    def pixel_of(self, cell, sheet=0, view=0):
        """Scrolls to a map view, and gives the middle of a cell on the screen."""
        return self.run("""
            const [cell, sheet, { canvas, extent }] = [arguments[0], arguments[1], mapViews[arguments[2]]];
            canvas.scrollIntoView({ block: "center" });
            const [x, y] = camera.position({ cell, layer: camera.sheets[sheet].layer });
            const { left, top, size } = camera.frame(extent), box = canvas.getBoundingClientRect();
            return [box.x + 1 + left + x * size, box.y + 1 + top + y * size];""", cell, sheet, view)

    def inspect(self, *place):
        """Taps a cell, or points at it, and gives what the page then says."""
        x, y = self.pixel_of(*place)
        if self.screen.touch:
            self.touch([(x, y)])
        else:
            self.command("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)
        return self.texts("#inspector")[0]

    def written(self, view=0):
        """The texts on a map view."""
        return self.run("return mapViews[arguments[0]].canvas.written.map(each => each.text)", view)

    @property
    def in_view(self):
        """The column and the row in the middle of the view, and the size of a cell."""
        return self.run("""const { x, y, size } = camera.frame(mapViews[0].extent);
                           const sheet = camera.nearestSheet(x, y);
                           return [x - sheet.x, y - sheet.y, size].map(each => +each.toFixed(6));""")

    @property
    def step(self):
        return int(self.texts("#position")[0].split()[1].replace(",", ""))

    @property
    def playing(self):
        return self.texts("#play") == ["Pause"]

    @property
    def sentence(self):
        return self.texts(".sentence")[0]

    @property
    def frontier(self):
        return self.texts(".search:first-child td:first-child")

    @property
    def legend(self):
        return set(self.texts("#legend li"))

    def pictures(self):
        return self.run("return [...document.querySelectorAll('main canvas')].map(each => each.toDataURL())")

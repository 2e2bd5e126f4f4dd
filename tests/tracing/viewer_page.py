"""A trace page in the browser."""
from browser import Page


class ViewerPage(Page):
    def scrub(self, step):
        self.run("arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))",
                 self.find("#scrubber"), step)

    @property
    def step(self):
        return int(self.texts("#position")[0].split()[1].replace(",", ""))

    @property
    def sentence(self):
        return self.texts(".sentence")[0]

    @property
    def frontier(self):
        return self.texts(".search:first-child td:first-child")

    def pictures(self):
        return self.run("return [...document.querySelectorAll('main canvas')].map(each => each.toDataURL())")

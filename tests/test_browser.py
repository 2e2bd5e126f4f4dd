"""Each check of a page finds the fault that it is for."""
import pytest

from browser import PHONE, Page

FAULTY = """<!DOCTYPE html>
<html lang="en"><title>Faults</title><meta name="viewport" content="width=device-width, initial-scale=1">
<style>@media (prefers-color-scheme: dark) { p { color: #eee } }</style>
<p style="width: 500px; margin-left: -8px">Wide, and pale in the dark</p>
<figure>
<svg viewBox="0 0 200 40" width="100"><text y="20" font-size="16">shrunk</text></svg>
<canvas width="200" height="40" style="width: 100px"></canvas>
</figure>
<img src="absent.png" alt="">
<script>document.querySelector("canvas").getContext("2d").fillText("drawn", 0, 20)</script>
"""


def test_a_faulty_page(browser, gridbench):
    path = gridbench.write("faulty.html", FAULTY)
    assert Page(browser, path, javascript=False).figure_texts() == [[8, "shrunk"]]
    page = Page(browser, path)
    assert page.figure_texts() == [[8, "shrunk"], [5, "drawn"]]
    assert page.requests() == [path.with_name("absent.png").as_uri()]
    assert len(page.console_errors()) == 1
    assert (page.sideways_scroll(), page.accessibility_faults()) == (0, [])
    page.show_on(PHONE._replace(theme="dark"))
    assert page.sideways_scroll() == pytest.approx(500 - 390, abs=1)
    assert [fault.split(",")[0] for fault in page.accessibility_faults()] == ["color-contrast"]

"""How long the trace viewer takes to draw a step and a scrub of a 256x256 search.

Needs Selenium and Chromium. It is no part of the page.
Usage: PYTHONPATH=tests python3 bench/trace/viewer/frame_time.py build/gridbench
"""
import importlib
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

# Each time runs from the scrubber's event until the canvases are painted. Reading a pixel forces the paint.
TIME_MOVES = """
const [jumps, times, scrubber] = [arguments[0], [], document.getElementById("scrubber")];
const probe = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
for (let move = 1; move <= 41; move++) {
  const started = performance.now();
  scrubber.value = jumps ? ((move * 0.618) % 1) * scrubber.max : Math.floor(scrubber.max / 2) + move;
  scrubber.dispatchEvent(new Event("input"));
  for (const canvas of document.querySelectorAll("main canvas")) probe.drawImage(canvas, 0, 0, 1, 1);
  probe.getImageData(0, 0, 1, 1);
  times.push(performance.now() - started);
}
return times;
"""


def main(program: str) -> None:
    harness = importlib.import_module("browser")
    with tempfile.TemporaryDirectory() as folder, harness.start_browser() as browser:
        grid, html = Path(folder, "map.txt"), Path(folder, "page.html")
        subprocess.run([program, "gen", "random", "--size=256", "--density=0.2", "-o", grid], check=True)
        subprocess.run([program, "trace", grid, "-o", html], check=True)
        page = harness.Page(browser, html)
        print(f"{page.texts('#position')[0]}; {html.stat().st_size / 1e6:.1f} MB")
        browser.execute_cdp_cmd("Performance.enable", {"timeDomain": "threadTicks"})

        def processor_ms() -> float:
            metrics = browser.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
            return 1000 * float(next(each["value"] for each in metrics if each["name"] == "ThreadTime"))

        for view, keys in ("whole map", "0"), ("zoomed in", "++++"):
            page.press(keys)
            for move in "step", "scrub":
                before = processor_ms()
                times = page.run(TIME_MOVES, move == "scrub")
                print(f"{view}, {move}: median {statistics.median(times):.1f} ms, worst {max(times):.1f} ms; "
                      f"{(processor_ms() - before) / len(times):.1f} ms each of the page's thread")


if __name__ == "__main__":
    main(sys.argv[1])

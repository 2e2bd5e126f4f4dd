"""Headless Chromium, and a trace page in it."""
import os
import shutil

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
DRIVER = shutil.which("chromedriver")
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
         "--disable-background-networking", "--disable-component-update", "--disable-sync",
         "--disable-dev-shm-usage"]


def start_browser():
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service

    options = webdriver.ChromeOptions()
    options.binary_location = CHROMIUM
    for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(service=Service(DRIVER), options=options)


class Page:
    def __init__(self, browser, url, width=1280, height=800):
        self.browser = browser
        self.run = browser.execute_script
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})
        browser.get(url)

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def texts(self, selector):
        return self.run("return [...document.querySelectorAll(arguments[0])].map(each => each.textContent)",
                        selector)

    def press(self, *keys):
        self.find("body").send_keys(*keys)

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

"""A wall with its screen in memory, and a phone to point at it."""

import base64
import contextlib
import datetime
import itertools
import json
import os
import pathlib
import random
import socket
import sqlite3
import subprocess
import tempfile
import unittest

import numpy
from PIL import Image
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement

from host import POND
from machine import PROJECT, SCREENS, wait_for


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def decode(picture):
    """The text of the QR code in a picture file, as another library reads it; empty if there is none."""
    return subprocess.run(
        ["zbarimg", "--quiet", "--raw", "--nodbus", picture], capture_output=True, text=True
    ).stdout.strip()


class SmallDisk:
    """A folder on a file system of its own, which can fill up or refuse to be written."""

    def __init__(self, test, folder):
        self.folder = folder
        folder.mkdir()
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=1m,mode=700", "none", folder], check=True)
        test.addCleanup(subprocess.run, ["umount", folder], check=True)

    def fill(self):
        with contextlib.suppress(OSError):
            (self.folder / "ballast").write_bytes(bytes(2 << 20))

    def lock(self):
        subprocess.run(["mount", "-o", "remount,ro", self.folder], check=True)

    def mend(self):
        subprocess.run(["mount", "-o", "remount,rw", self.folder], check=True)
        (self.folder / "ballast").unlink(missing_ok=True)


class Wall:
    def __init__(self, folder, *settings, size="800x480", program=PROJECT / ".build/release/ScreenlessWall"):
        self.folder = pathlib.Path(folder)
        self.port = free_port()
        self.command = [
            program,
            size,
            self.folder / "state",
            *settings,
            "web.address=127.0.0.1",
            f"web.port={self.port}",
        ]
        self.start()

    def start(self):
        self.process = subprocess.Popen(
            self.command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "TMPDIR": str(self.folder)},
        )
        self.socket = self.process.stdout.readline().strip()

    def pull_plug(self):
        self.process.kill()
        self.process.communicate()

    def do(self, *words):
        print(*words, file=self.process.stdin, flush=True)
        return self.process.stdout.readline()

    def tap(self, x, y):
        self.do("down", x, y)
        self.do("up", x, y)

    def buttons(self):
        return json.loads(self.do("buttons"))

    def choose(self, title):
        self.tap(*wait_for(lambda: self.buttons().get(title), f"the button {title}", 10))

    def pond(self, *words):
        return subprocess.check_output([POND, *words, "--socket", self.socket], text=True, stderr=subprocess.DEVNULL)

    def status(self):
        return json.loads(self.pond("status", "--json"))

    def saved(self, key):
        """What a restart would find."""
        lines = subprocess.check_output(
            [POND, "check", "--config", "/dev/null", "--state", self.folder / "state"], text=True
        )
        return dict(line.split(" = ", 1) for line in lines.splitlines())[key]

    def picture(self):
        self.do("picture", self.folder / "wall.png")
        return self.folder / "wall.png"

    def pixels(self):
        with Image.open(self.picture()) as picture:
            return numpy.array(picture.convert("RGB")).astype(int)


def fill_record(wall, last, days, daily=1, note=""):
    """Gives every profile that many visits a day, up to the date `last`, in place of those that it had."""
    with contextlib.closing(sqlite3.connect(wall.folder / "state/pond.db")) as store:
        query = "SELECT value FROM entries WHERE step = '0' AND kind = 'person' AND name = 'id'"
        people = store.execute(query).fetchall()
    chance = random.Random(29)
    rows = []
    for (person,), day, turn in itertools.product(people, range(days), range(daily)):
        minutes = chance.choice([10, 15, 15, 20])
        touched = chance.randint(2, minutes)
        date = last - datetime.timedelta(days=day)
        counts = minutes, touched, touched * chance.randint(4, 12), chance.choice([0, 0, 14])
        words = note if day % 3 == 0 or daily > 1 else ""
        rows.append((person, len(rows), date, f"{10 + turn}:15", *counts, "water ink", words))
    with contextlib.closing(sqlite3.connect(wall.folder / "state/visits.db")) as book, book:
        book.execute(
            "CREATE TABLE IF NOT EXISTS visits (person TEXT, number, date, time, minutes, touched, touches, presses, "
            "scenes, note, UNIQUE (person, number))"
        )
        book.execute("CREATE TABLE IF NOT EXISTS today (date, ends, touches, minutes)")
        book.execute("DELETE FROM visits")
        book.executemany(f"INSERT INTO visits VALUES ({', '.join('?' * 10)})", [list(map(str, row)) for row in rows])


class Phone(webdriver.Chrome):
    def __init__(self, width=390, height=844, blocks_cookies=False, finds_names=False):
        options = webdriver.ChromeOptions()
        # No query for a .local name leaves this machine.
        options.add_argument(f"--host-resolver-rules=MAP *.local {'127.0.0.1' if finds_names else '~NOTFOUND'}")
        if blocks_cookies:
            options.add_experimental_option("prefs", {"profile.default_content_setting_values.cookies": 2})
        for flag in (
            "--headless",
            "--no-sandbox",
            "--disable-gpu",
            "--disable-dev-shm-usage",
            "--no-proxy-server",
            "--disable-background-networking",
            "--lang=en-US",
        ):
            options.add_argument(flag)
        options.add_experimental_option(
            "mobileEmulation", {"deviceMetrics": {"width": width, "height": height, "pixelRatio": 2}}
        )
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        super().__init__(service=Service("/usr/bin/chromedriver"), options=options)
        self.set_script_timeout(90)
        self.set_scheme("light")

    def set_scheme(self, scheme):
        features = [
            {"name": "prefers-color-scheme", "value": scheme},
            {"name": "prefers-reduced-motion", "value": "reduce"},
        ]
        self.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    def speak(self, locale):
        """From the next time that a page is opened."""
        agent = self.execute_script("return navigator.userAgent")
        self.execute_cdp_cmd("Emulation.setUserAgentOverride", {"userAgent": agent, "acceptLanguage": locale})

    def named(self, name, use=lambda element: None):
        """The control whose name, as a screen reader is told it, starts so. An exact match comes first."""

        def find():
            likely = self.execute_script(
                """
                const words = (it) => [it.ariaLabel, it.textContent, it.querySelector("img")?.alt,
                                       ...[...it.labels ?? []].map((label) => label.textContent)];
                return [...document.querySelectorAll("button, input, select, summary")].filter((it) =>
                    it.checkVisibility() && words(it).some((text) => text?.trim().startsWith(arguments[0])))""",
                name,
            )
            # A list may be filled anew at any moment. A stale control has had nothing done to it.
            with contextlib.suppress(StaleElementReferenceException):
                names = [(element, element.accessible_name.strip()) for element in likely]
                for element, text in sorted(names, key=lambda pair: pair[1] != name):
                    if text.startswith(name):
                        self.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
                        use(element)
                        return element

        return wait_for(find, f"a control named {name}", 15, pause=0.1)

    def press(self, *names):
        for name in names:
            self.named(name, WebElement.click)
            # A drawer that opens scrolls into view at the next frame.
            self.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")

    def switch(self, key):
        return self.find_element(By.CSS_SELECTOR, f'[data-key="{key}"] [role=switch]')

    def flip(self, key):
        self.execute_script("arguments[0].scrollIntoView({block: 'center'})", self.switch(key))
        self.switch(key).click()

    def text_of(self, selector):
        return self.find_element(By.CSS_SELECTOR, selector).text

    def text(self):
        return self.find_element(By.TAG_NAME, "body").text

    def wait_for_words(self, words):
        try:
            wait_for(lambda: words in self.text(), f"the words '{words}'", 20, pause=0.1)
        except AssertionError as error:
            raise AssertionError(f"{error}\n{self.text()}") from None

    def fill(self, name, value):
        """As a phone's own picker does, for a time or a colour."""
        self.execute_script(
            """arguments[0].value = arguments[1];
            for (const kind of ["input", "change"]) arguments[0].dispatchEvent(new Event(kind))""",
            self.named(name),
            value,
        )

    def findings(self):
        """Of axe-core, on all that is open."""
        if self.execute_script("return !window.axe"):
            self.execute_script(next(pathlib.Path(os.environ["POND_AXE"]).rglob("axe.min.js")).read_text())
        found = self.execute_async_script("axe.run({preload: false}).then((all) => arguments[0](all.violations))")
        return [(rule["impact"], rule["id"], [node["html"] for node in rule["nodes"]][:3]) for rule in found]

    def keep(self, name):
        """The whole page."""
        SCREENS.mkdir(parents=True, exist_ok=True)
        self.execute_script("scrollTo(0, 0)")
        width, height = self.execute_script("return [innerWidth, document.documentElement.scrollHeight]")
        clip = {"x": 0, "y": 0, "width": width, "height": min(height, 6000), "scale": 1}
        shot = self.execute_cdp_cmd("Page.captureScreenshot", {"captureBeyondViewport": True, "clip": clip})
        (SCREENS / f"{name}.png").write_bytes(base64.b64decode(shot["data"]))


# Notes each request in `sent`. `alter(path, answer)` may change the wall's answer, or `mock(method, path)` stand in.
WATCH = """
window.sent = [];
const realFetch = fetch;
window.fetch = async (path, options = {}) => {
    const { method = "GET", body, headers = {} } = options;
    sent.push({ method, path, body: String(body ?? ""), hasBearer: "Authorization" in headers });
    const response = await (window.mock?.(method, path) ? realFetch("api/wall") : realFetch(path, options));
    if (!window.alter || response.headers.get("Content-Type") !== "application/json") return response;
    const answer = await response.json();
    alter(path, answer);
    return new Response(JSON.stringify(answer), { status: response.status, headers: response.headers });
};
"""


class AtTheWall(unittest.TestCase):
    """A new wall for each test, and one phone for them all."""

    @classmethod
    def setUpClass(cls):
        cls.phone = Phone()
        cls.addClassCleanup(cls.phone.quit)

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.prepare(pathlib.Path(folder.name))
        self.wall = Wall(folder.name, "wall.menu=on")
        self.addCleanup(self.wall.pull_plug)
        self.phone.set_scheme("light")
        self.phone.execute_cdp_cmd("Emulation.setTimezoneOverride", {"timezoneId": "UTC"})

    def prepare(self, folder):
        """Before the wall starts."""

    def tearDown(self):
        # A refusal, or a wall that is away, is logged as a failed load. Anything else is the page's own fault.
        faults = [entry["message"] for entry in self.phone.get_log("browser") if entry["source"] != "network"]
        self.phone.get("about:blank")
        self.assertEqual(faults, [])

    def pair(self):
        self.phone.get(json.loads(self.wall.pond("pair", "--json"))["url"])
        self.phone.wait_for_words("Profiles")

    def expect_saved(self, key, value):
        try:
            wait_for(lambda: self.wall.saved(key) == value, key, 15, pause=0.1)
        except AssertionError:
            self.assertEqual(self.wall.saved(key), value)

    def watch(self, script=""):
        """From the next time that the page is opened."""
        added = self.phone.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": WATCH + script})
        self.addCleanup(self.phone.execute_cdp_cmd, "Page.removeScriptToEvaluateOnNewDocument", added)

    def sent(self, path=None):
        return [request for request in self.phone.execute_script("return sent") if path in (None, request["path"])]

    def reload(self):
        self.phone.refresh()
        self.phone.wait_for_words("Profiles")

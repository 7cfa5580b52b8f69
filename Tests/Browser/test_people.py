"""Profiles as people on the page: choosing, their photos, a visit, its record, and the controls for comfort."""

import base64
import contextlib
import csv
import datetime
import io
import json
import re
import sqlite3
import time

from PIL import Image
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from machine import SCREENS, wait_for
from phone import AtTheWall, fill_record


class People(AtTheWall):
    def add(self, name):
        self.phone.press("Add a person")
        self.phone.named("Name").send_keys(name, Keys.ENTER)
        self.phone.wait_for_words(f"“{name}” is added")

    def type_into(self, name, text):
        self.phone.named(name).send_keys(Keys.CONTROL + "a")
        self.phone.named(name).send_keys(text, Keys.ENTER)

    def save_for(self, name):
        self.phone.press(f"Save the changes for {name}")
        self.phone.wait_for_words(f"Saved for “{name}”")

    def expect_status(self, field, value):
        with contextlib.suppress(AssertionError):
            wait_for(lambda: self.wall.status()[field] == value, field, 15)
        self.assertEqual(self.wall.status()[field], value)

    def choose(self, name):
        self.phone.press(name)
        self.expect_status("profile", name)

    def send(self, *colors):
        paths = [self.wall.folder / f"{color}.png" for color in colors]
        for path in paths:
            Image.new("RGB", (800, 480), path.stem).save(path)
        self.phone.named("Add photos").send_keys("\n".join(map(str, paths)))

    def expect_color(self, channel):
        def is_shown():
            means = self.wall.pixels().mean(axis=(0, 1))
            return means[channel] > 2 * (means.sum() - means[channel])

        wait_for(is_shown, f"a picture in channel {channel}")

    def test_one_tap_brings_back_a_whole_person_and_nothing_of_the_last(self):
        self.pair()
        self.add("Mia")
        self.type_into("Brightness, typed", "20")
        self.phone.press("Logo, words")
        self.type_into("Words", "Hello Mia")
        self.phone.press("24-hour")
        self.expect_saved("overlay.clock", "24h")
        # It was not saved, and the page does not let it go to the next person.
        self.add("Ben")
        keys = "display.brightness", "overlay.text", "overlay.clock"
        self.assertEqual([self.wall.saved(key) for key in keys], ["1", "off", "off"])
        self.choose("Mia")
        self.assertEqual([self.wall.saved(key) for key in keys], ["0.2", "Hello Mia", "24h"])
        self.type_into("Brightness, typed", "30")
        self.phone.named("Save the changes for Mia")
        self.phone.press("Ben", "Save")
        self.expect_status("profile", "Ben")
        self.choose("Mia")
        self.expect_saved("display.brightness", "0.3")
        self.phone.press("Nobody")
        self.expect_saved("overlay.text", "off")
        first, second = [self.phone.find_element(By.ID, name).rect["y"] for name in ("people", "wall")]
        self.assertLess(first, second)

    def test_a_profile_is_renamed_copied_coloured_and_deleted_in_its_drawer(self):
        self.pair()
        self.add("Ben")
        self.phone.press("Add a person")
        self.phone.named("Name").send_keys("ben", Keys.ENTER)
        self.phone.wait_for_words("There is a profile “Ben” already")
        self.assertNotIn("Delete", self.phone.text_of("#people"))
        self.phone.press("Edit a profile")
        self.type_into("Their name", "Benjamin")
        self.expect_status("profile", "Benjamin")
        self.phone.wait_for_words("Renamed")
        self.type_into("Make a copy", "Evening")
        self.phone.wait_for_words("Copied")
        self.phone.press("Colour 6")
        colors = "return [...document.querySelectorAll('[data-initial]')].map((it) => it.style.cssText)"
        wait_for(lambda: self.phone.execute_script(colors) == ["--color: #B0356E;", "--color: #B3452B;"], "two colours")
        self.phone.keep("page-person")
        self.phone.press("Delete this profile", "Delete")
        wait_for(lambda: self.wall.pond("profile", "list") == "Evening\n", "Benjamin to go")

    def test_each_person_sees_only_their_own_photos(self):
        self.wall.pond("set", "general.scene=lens", "wall.picture_every=5")
        self.pair()
        self.phone.press("Photos")
        for name, colors in (("Ann", ("red", "darkred")), ("Ben", ("blue", "darkblue"))):
            self.add(name)
            self.phone.wait_for_words(f"only for {name}")
            self.assertEqual(self.phone.find_elements(By.CSS_SELECTOR, ".photos li"), [])
            self.send(*colors)
            self.phone.wait_for_words("take turns on the wall")
            self.save_for(name)
        self.expect_color(2)
        self.choose("Ann")
        self.expect_color(0)
        for _ in range(12):
            time.sleep(1)
            self.assertLess(self.wall.pixels()[..., 2].mean(), 60)
        self.assertEqual(len(self.phone.find_elements(By.CSS_SELECTOR, ".photos li")), 2)
        self.assertEqual(self.phone.findings(), [])
        self.phone.keep("page-albums")
        Select(self.phone.named("Whose photo 1 is")).select_by_visible_text("Only for Ben")
        wait_for(lambda: len(self.phone.find_elements(By.CSS_SELECTOR, ".photos li")) == 1, "it to be Ben’s")
        self.phone.press("Delete photo 1", "Delete")
        wait_for(lambda: len(list((self.wall.folder / "state/photos").iterdir())) == 3, "her own to go")

    def test_a_visit_is_started_lengthened_and_ended(self):
        self.pair()
        self.add("Mia")
        self.phone.flip("wall.visit_sign")
        self.type_into("Minutes", "17")
        self.phone.wait_for_words("17 minutes left")
        wait_for(lambda: (self.wall.pixels()[20:60, 280:520] < 120).all(axis=2).sum() > 1000, "the dots")
        self.phone.press("Five more minutes")
        self.phone.wait_for_words("22 minutes left")
        self.choose("Mia")
        self.assertGreater(self.wall.status()["visit_left_s"], 21 * 60)
        self.phone.press("End now")
        self.expect_status("state", "dark")
        self.phone.press("Edit a profile")
        self.type_into("Minutes that each", "7")
        self.expect_saved("wall.visit", "420")
        self.choose("Mia")
        self.phone.wait_for_words("7 minutes left")

    def test_a_click_on_a_person_outlasts_a_change_that_their_tile_does_not_show(self):
        def mouse(kind):
            event = {"type": kind, "x": box["x"] + 9, "y": box["y"] + 9, "button": "left", "clickCount": 1}
            self.phone.execute_cdp_cmd("Input.dispatchMouseEvent", event)

        self.pair()
        self.add("Mia")
        self.add("Ben")
        record = self.phone.named("Record the visits of Ben")
        box = self.phone.execute_script("return arguments[0].getBoundingClientRect()", self.phone.named("Mia"))
        mouse("mousePressed")
        self.phone.execute_script("arguments[0].click()", record)
        self.phone.execute_async_script("import('./wall.js').then((it) => it.settled()).then(arguments[0])")
        self.expect_saved("wall.record_visits", "on")
        mouse("mouseReleased")
        self.expect_status("profile", "Mia")

    def test_a_visit_is_recorded_noted_and_kept_out_of_the_report(self):
        self.pair()
        self.add("=Mia")
        self.phone.press("Record of visits")
        self.phone.wait_for_words("No visit is recorded yet")
        self.phone.press("Keep a record of visits")
        self.expect_saved("wall.record_visits", "on")
        self.phone.press("Start a visit")
        self.phone.wait_for_words("15 minutes left")
        for _ in range(3):
            self.wall.tap(0.5, 0.5)
        self.phone.press("End now")
        self.phone.wait_for_words("3 touches")
        note = '+1, "smiled" <b>'
        self.phone.named("Note for").send_keys(note, Keys.ENTER)
        self.phone.wait_for_words("The note is saved")
        folder = self.wall.folder / "downloads"
        self.phone.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(folder)})
        self.phone.press("Download all")
        [path] = wait_for(lambda: list(folder.glob("*.csv")), "the file")
        [row] = csv.DictReader(io.StringIO(path.read_text("utf-8-sig")))
        self.assertEqual((row["profile"], row["touches"], row["note"]), ("'=Mia", "3", "'" + note))
        self.assertEqual(json.loads(self.wall.pond("visits", "--json"))["visits"][0]["note"], note)
        report = self.phone.execute_async_script("fetch('api/report').then((it) => it.text()).then(arguments[0])")
        self.assertIn("Status", report)
        self.assertNotIn("smiled", report)
        self.phone.press("Take out the visit", "Take it out")
        self.phone.wait_for_words("No visit is recorded yet")
        with contextlib.closing(sqlite3.connect(self.wall.folder / "state/visits.db")) as book:
            self.assertEqual(book.execute("SELECT * FROM visits").fetchall(), [])

    def test_a_month_is_drawn_and_printed_on_one_sheet_however_much_it_holds(self):
        self.wall.pond("profile", "save", "Zoë")
        last = datetime.datetime.now(datetime.UTC).date().replace(day=1) - datetime.timedelta(days=1)
        self.pair()
        for name, daily, note in (("record", 1, "Laughed at the koi."), ("record-full", 3, "A long note. " * 15)):
            fill_record(self.wall, last, days=90, daily=daily, note=note)
            self.reload()
            self.phone.execute_script("window.print = () => {}")
            self.phone.press("Record of visits", "The month before", "Print this month")
            self.assertEqual(len(self.phone.find_elements(By.CSS_SELECTOR, "#sheet tbody tr")), last.day)
            total = self.phone.find_element(By.CSS_SELECTOR, "#sheet tfoot td").get_property("textContent")
            self.assertEqual(total, f"{last.day * daily} visits")
            self.assertEqual(len(self.phone.find_elements(By.CSS_SELECTOR, "#record .weeks [role=img]")), 12)
            for width, height in ((8.27, 11.69), (8.5, 11)):
                sheet = self.phone.execute_cdp_cmd("Page.printToPDF", {"paperWidth": width, "paperHeight": height})
                pdf = base64.b64decode(sheet["data"])
                self.assertEqual(len(re.findall(rb"/Type\s*/Page\b", pdf)), 1)
            SCREENS.mkdir(parents=True, exist_ok=True)
            (SCREENS / f"page-{name}.pdf").write_bytes(pdf)
            if daily == 1:
                for scheme in ("dark", "light"):
                    self.phone.set_scheme(scheme)
                    self.assertEqual(self.phone.findings(), [])
                self.phone.keep("page-record")

    def test_one_colour_pace_and_keeping_it_moving_are_on_the_front(self):
        self.pair()
        self.phone.press("One colour")
        self.phone.press("Contrast")
        self.expect_saved("general.preset", "contrast")
        self.expect_saved("general.palette", "FFFF00")
        self.phone.press("Red")
        self.type_into("Slower or faster, typed", "50")
        self.expect_saved("general.pace", "0.5")
        wait_for(lambda: self.wall.pixels()[..., 1].max() < 30, "a wall with no other colour")
        self.wall.do("down", 0.2, 0.3)
        wait_for(lambda: tuple(self.wall.pixels()[144, 160]) == (255, 0, 0), "red under the finger")
        self.phone.press("Keep it moving")
        self.expect_saved("wall.inviting", "on")
        self.phone.press("One colour")
        self.expect_saved("general.palette", "FFFF00 00FFFF")

    def test_breathing_is_found_under_its_name(self):
        self.pair()
        self.phone.press("Breathing")
        self.expect_saved("pulse.breaths", "6")
        self.type_into("Breaths a minute, typed", "8")
        self.type_into("Longer out-breath, typed", "2")
        self.phone.press("A soft note")
        wanted = {"pulse.breaths": "8", "pulse.out_breath": "2", "pulse.cue": "on", "sound.enabled": "on"}
        for key, value in wanted.items():
            self.expect_saved(key, value)
        self.assertEqual(self.phone.findings(), [])
        self.phone.keep("page-breathing")
        self.phone.press("Pulse")
        self.expect_saved("pulse.breaths", "off")

    def test_a_carers_words_find_the_thing_and_times_are_minutes(self):
        self.wall.pond("set", "switches.buttons=57", "overlay.text=Hello")
        self.pair()
        self.assertEqual(self.phone.text_of("#mood .tiles").split()[-1], "Plain")
        self.phone.press("All settings")
        shown = """return [...document.querySelectorAll("#all [data-key]")]
            .filter((row) => row.checkVisibility()).map((row) => row.dataset.key)"""
        wanted = {
            "PIN": "wall.menu_pin", "breath": "pulse.breaths", "yellow": "general.palette",
            "water speed": "water.speed", "timer": "wall.visit",
        }  # fmt: skip
        for words, key in wanted.items():
            self.type_into("Find a setting", words)
            wait_for(lambda: key in self.phone.execute_script(shown)[:3], f"{words} to find {key}", 10)
        self.type_into("Length of a visit, typed", "12")
        self.expect_saved("wall.visit", "720")
        self.reload()
        self.phone.execute_script(
            "for (const it of document.querySelectorAll('details')) it.open = !it.querySelector(':scope > .fine')"
        )
        self.phone.named("Number of koi")
        self.assertNotRegex(self.phone.text(), r"\b(Does|Acts|Larger answer|points|Seconds)\b")

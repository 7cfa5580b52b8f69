"""The page, the guide and the wall's codes, in each language and in a made-up one that is 40% longer."""

import base64
import datetime
import itertools
import json
import os
import pathlib
import re
import shutil
import subprocess
import tempfile
import unittest.mock

from selenium.webdriver import Keys
from selenium.webdriver.common.by import By

from machine import PROJECT, SCREENS, keep, wait_for
from phone import WATCH, Phone, Wall, decode, fill_record

WIDTH = 320
LANGUAGES = ["xx", *sorted(path.stem for path in (PROJECT / "Translations").glob("*.po"))]
LAYOUT = pathlib.Path(__file__).with_name("layout.js").read_text()
# Only the card has Wi-Fi and updates.
AS_A_CARD = """
window.print = () => {};
window.mock = (_, path) => path.startsWith("api/wifi");
window.alter = (path, answer) => {
    if (answer.status) Object.assign(answer.status, { wifi: "hotspot", update: { version: "1.0.0", state: "ready" } });
    if (path === "api/wifi/countries") {
        for (const key in answer) delete answer[key];
        answer.UTC = "NL";
    }
    const networks = ["open", "wpa2", "weak"].map((security, id) => ({ id, name: `Linde ${id}`, security }));
    if (path === "api/wifi") Object.assign(answer, { state: "idle", networks, country: "NL" });
};
"""
# With these, nearly every control is shown.
BUSY = (
    "general.scene=pulse", "pulse.breaths=6", "general.palette=FFFF00", "sound.enabled=on", "wall.night=3:00-3:01",
    "wall.hours=Mon-Sat 0:00-12:00 13:00-24:00", "wall.closed_dates=24-26 Sep, 2027-02-22 to 2027-11-28",
    "wall.dark_after=5400", "switches.enabled=on", "switches.buttons=57", "overlay.text=Hoi", "overlay.clock=24h",
    "mask.shape=rounded", "wall.record_visits=on", "wall.menu_pin=2580",
)  # fmt: skip


class Languages(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        # The program looks for catalogues beside itself, so the made-up one needs a copy of it.
        prefix = pathlib.Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        (prefix / "bin").mkdir()
        cls.program = shutil.copy(PROJECT / ".build/release/ScreenlessWall", prefix / "bin")
        catalogs = shutil.copytree(PROJECT / "Translations", prefix / "share/pond/translations")
        (catalogs / "xx.po").write_bytes(subprocess.check_output([PROJECT / "Scripts/words", "--stretched"]))
        (prefix / "share/pond/web").symlink_to(PROJECT / "Web")
        cls.phone = Phone(WIDTH, 640)
        cls.addClassCleanup(cls.phone.quit)
        cls.phone.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": WATCH + AS_A_CARD + LAYOUT})

    def setUp(self):
        self.wall = Wall(self.enterContext(tempfile.TemporaryDirectory()), "wall.menu=on", program=self.program)
        self.addCleanup(self.wall.pull_plug)
        self.invitation = json.loads(self.wall.pond("pair", "--json"))
        self.address = self.invitation["url"].partition("#")[0]

    def tearDown(self):
        faults = [entry["message"] for entry in self.phone.get_log("browser") if entry["source"] != "network"]
        self.phone.get("about:blank")
        self.assertEqual(faults, [])

    def open(self, locale, page=""):
        self.phone.speak(locale)
        self.phone.get(self.address + page)
        book = self.phone.execute_async_script("fetch('words.json').then((it) => it.json()).then(arguments[0])")
        self.assertEqual(book["language"], locale.partition("-")[0])
        self.entries = book["entries"]
        direction = "rtl" if book["language"] == "ar" else "ltr"
        self.wait_until(f"document.documentElement.matches('[lang={book['language']}][dir={direction}]')")

    def wait_until(self, condition):
        wait_for(lambda: self.phone.execute_script(f"return {condition}"), condition, 15, pause=0.05)

    def wait_for_element(self, selector):
        self.wait_until(f"document.querySelector({json.dumps(selector)})?.checkVisibility()")

    def click(self, selector):
        self.wait_for_element(selector)
        self.phone.execute_script("document.querySelector(arguments[0]).click()", selector)

    def t(self, english, **facts):
        return self.entries[english][0].format(**facts)

    def type_into(self, name, text):
        field = self.phone.named(name)
        field.send_keys(Keys.CONTROL + "a")
        field.send_keys(text, Keys.ENTER)

    def expect_saved(self, key, value):
        wait_for(lambda: self.wall.saved(key) == value, f"{key} to be {value}", 15, pause=0.1)

    def english_in(self, texts):
        """A word may be the same in both languages, or be another entry's translation."""
        own = {form for forms in self.entries.values() for form in forms} | {"Pond"}
        english = self.entries.keys() - own
        # A pattern that is little more than its arguments would match anything.
        wordy = [it for it in english if "{" in it and len(re.findall(r"\w", re.sub(r"\{\w+\}", "", it))) > 9]
        pattern = re.compile("|".join(re.sub(r"\\\{\w+\\\}", ".+", re.escape(it)) for it in wordy))
        return sorted({text for text in texts if text in english or pattern.fullmatch(text)})

    def expect_readable(self, selector="body", width=WIDTH):
        self.phone.execute_async_script("scrollTo(0, 0); document.fonts.ready.then(() => arguments[0]())")
        # The header learns of the scrolling a frame later.
        self.wait_until("!document.querySelector('#glance:not([hidden])')")
        faults = self.phone.execute_script("return layoutFaults(...arguments)", selector, width)
        texts = self.phone.execute_script("return spokenTexts(arguments[0])", selector)
        self.assertEqual(faults + self.english_in(texts), [])

    def expect_one_sheet(self, name):
        for width, height in ((8.27, 11.69), (8.5, 11)):
            sheet = self.phone.execute_cdp_cmd("Page.printToPDF", {"paperWidth": width, "paperHeight": height})
            pdf = base64.b64decode(sheet["data"])
            SCREENS.mkdir(parents=True, exist_ok=True)
            (SCREENS / f"{name}.pdf").write_bytes(pdf)
            self.assertEqual(len(re.findall(rb"/Type\s*/Page\b", pdf)), 1)

    def test_before_pairing_the_page_and_the_guide_fit_and_the_guide_prints_on_one_sheet(self):
        for language in LANGUAGES:
            with self.subTest(language):
                self.open(language)
                self.wait_for_element("#pairing")
                self.expect_readable()
                self.open(language, self.phone.find_element(By.CSS_SELECTOR, "footer a").get_dom_attribute("href"))
                self.expect_readable()
                self.assertEqual(self.phone.find_element(By.CLASS_NAME, "unchecked").is_displayed(), language != "en")
                self.expect_one_sheet(f"guide-{language}")
        self.assertTrue(self.phone.execute_script("return [...document.images].every((it) => it.naturalWidth)"))
        self.assertEqual(self.phone.findings(), [])

    def test_every_drawer_a_question_and_the_printed_record_fit(self):
        self.wall.pond("set", *BUSY)
        self.wall.pond("profile", "save", "Zoë")
        fill_record(self.wall, datetime.datetime.now(datetime.UTC).date(), days=40, note="Lachte.")
        self.phone.get(self.invitation["url"])
        self.wait_for_element("#controls")
        self.phone.execute_script("document.getElementById('photos').open = true")
        self.phone.find_element(By.CSS_SELECTOR, "#photos [type=file]").send_keys(
            str(PROJECT / "Tests/Pictures/plain.png")
        )
        self.expect_saved("general.scene", "water")
        self.wall.pond("set", "water.picture=/missing.png")
        self.wall.pond("set", "display.brightness=0.9")
        for language in LANGUAGES:
            with self.subTest(language):
                self.open(language)
                self.click("#people li:last-child button")
                # The fine settings are English, and many, so one group stands for them.
                self.phone.execute_script(
                    "for (const it of document.querySelectorAll('details:not(.fine > * + *)')) it.open = true"
                )
                for selector in (".networks li + li", ".phones li", ".visits li", ".fine .row", ".troubles li"):
                    self.wait_for_element(selector)
                self.click(".networks li:last-child .use")
                self.expect_readable()
                self.click("#person .grave")
                self.expect_readable("dialog")
                self.click("#question-no")
                self.click("#record .main")
                self.phone.execute_script("document.getElementById('sheet').style.display = 'block'")
                self.expect_record_readable()

    def expect_record_readable(self):
        """It is as wide as paper, and so runs off the phone on one side or the other."""
        self.phone.execute_script(
            "Object.assign(document.getElementById('sheet').style, { position: 'fixed', left: 0, top: 0 })"
        )
        self.expect_readable("#sheet", width=682)
        self.assertLessEqual(self.phone.find_element(By.ID, "sheet").size["height"], 900)

    def expect_code(self, wall, text, name):
        wait_for(lambda: text in decode(wall.picture()), f"the code of {name}", 15, pause=0.2)
        keep(wall.pixels().astype("uint8"), f"Languages.{name}")

    def test_the_words_on_the_wall_leave_room_for_codes_that_can_be_read(self):
        for language, is_card in itertools.product(LANGUAGES, "01"):
            with self.subTest(language, is_card=is_card), tempfile.TemporaryDirectory() as folder:
                with unittest.mock.patch.dict(os.environ, POND_CARD=is_card):
                    wall = Wall(folder, f"general.language={language}", program=self.program)
                try:
                    invitation = json.loads(wall.pond("pair", "--json"))
                    if is_card == "1":
                        self.expect_code(wall, invitation["hotspot"]["key"], f"hotspot-{language}")
                        wall.tap(0.5, 0.5)
                    self.expect_code(wall, invitation["url"], f"pairing-{is_card}-{language}")
                finally:
                    wall.pull_plug()

    def test_a_dutch_carer_makes_a_profile_starts_a_visit_and_closes_on_a_date(self):
        self.open("nl-NL", "#" + self.invitation["code"])
        self.phone.press(self.t("Add a person"))
        self.phone.find_element(By.ID, "profile-name").send_keys("Mevrouw Smit", Keys.ENTER)
        wait_for(lambda: self.wall.status()["profile"] == "Mevrouw Smit", "her profile")
        self.type_into(self.t("{label}, typed", label=self.t("Brightness")), "0,4")
        self.expect_saved("display.brightness", "0.4")
        self.phone.press(self.t("Save the changes for {name}", name="Mevrouw Smit"))
        self.phone.wait_for_words(self.t("Saved for “{name}”.", name="Mevrouw Smit"))
        self.type_into(self.t("Minutes"), "7,5")
        self.phone.wait_for_words(self.entries["{count} minute left"][1].format(count=8))
        self.phone.press(self.t("Night and opening hours"))
        self.phone.fill(self.t("First closed day"), "2027-05-05")
        self.phone.press(self.t("Every year"), self.t("Add to the closed dates"))
        self.expect_saved("wall.closed_dates", "5 May")
        self.assertIn("5 mei", self.phone.text_of("#hours .dates"))
        self.phone.flip("wall.hours")
        self.phone.wait_for_words("ma–vr")
        self.assertIn("ma–vr 09:00–17:00", self.phone.text_of("#hours summary"))
        self.wall.pond("set", "wall.dark_after=600")
        self.type_into(self.t("{label}, typed", label=self.t("Go dark when left alone for")), "1,5 uur")
        self.expect_saved("wall.dark_after", "5400")
        self.phone.press(self.t("This wall"), "Nederlands")
        self.expect_saved("general.language", "nl")

    def test_an_arabic_phone_types_its_own_digits_and_the_walls_left_stays_left(self):
        digits = str.maketrans("0123456789.", "٠١٢٣٤٥٦٧٨٩٫")
        self.wall.pond("set", "overlay.clock=24h", "wall.closed_dates=2027-03-26")
        self.open("ar-SA")
        self.wait_for_element("#code")
        self.phone.find_element(By.ID, "code").send_keys(self.invitation["code"].translate(digits), Keys.ENTER)
        self.wait_for_element("#controls")
        self.assertIn("٢٦ مارس ٢٠٢٧", self.phone.text_of("#hours summary"))
        self.phone.execute_script("for (const id of ['signs', 'screen']) document.getElementById(id).open = true")
        for selector, text in (('[data-key="general.pace"] .figure', "0.5"), ("#screen [type=password]", "2580")):
            field = self.phone.find_element(By.CSS_SELECTOR, selector)
            field.send_keys(Keys.CONTROL + "a")
            field.send_keys(text.translate(digits), Keys.ENTER)
        self.expect_saved("general.pace", "0.5")
        self.phone.wait_for_words(self.t("The menu now asks for this PIN."))
        left, right = (
            self.phone.find_element(By.CSS_SELECTOR, f'[data-key="overlay.clock_corner"] [value=top_{side}]').rect["x"]
            for side in ("left", "right")
        )
        self.assertLess(left, right)

"""What the page's server refuses, and what clients can cost it. This is the shipped program, with no screen."""

import concurrent.futures
import contextlib
import http.client
import io
import json
import pathlib
import re
import socket
import sqlite3
import struct
import subprocess
import tempfile
import time
import unittest
import urllib.parse
import zlib

from PIL import Image

from host import POND, start_daemon
from machine import PROJECT, wait_for
from phone import decode, free_port

PICTURE = (PROJECT / "Tests/Pictures/plain.png").read_bytes()
OTHER_SITES = (
    {"Host": "other.example"},
    {"Origin": "http://other.example"},
    {"Origin": "null"},
    {"Origin": "http://127.0.0.1:1"},
    {"Sec-Fetch-Site": "cross-site"},
    {"Sec-Fetch-Site": "same-site"},
)


class Served(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder, self.port = pathlib.Path(folder.name), free_port()
        (self.folder / "pond.conf").write_text(
            f"[web]\naddress = 127.0.0.1\nport = {self.port}\n[wall]\nmenu_pin = 90817263\n"
            "[water]\npicture = /srv/own.png\n"
            "[mqtt]\nusername = hunter2\n"
        )
        self.start()
        self.addCleanup(self.pull_plug)
        self.token = None
        self.token = self.pair()

    def start(self):
        self.daemon = start_daemon(
            "--config", self.folder / "pond.conf", "--state", self.folder / "state", "--socket", self.folder / "control"
        )
        wait_for(lambda: self.pond("status", check=False), "the daemon", pause=0.05)

    def pull_plug(self):
        self.daemon.kill()
        self.daemon.wait()

    def pond(self, *words, check=True):
        return subprocess.run(
            [POND, *words, "--socket", self.folder / "control"], check=check, text=True, capture_output=True
        ).stdout

    def pair(self):
        code = json.loads(self.pond("pair", "--json"))["url"].partition("#")[2]
        return self.ask("POST", "/api/pair", {"code": code}, Authorization="")[1]["token"]

    def ask(self, method, path, body=None, **headers):
        link = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            body = urllib.parse.urlencode(body) if isinstance(body, dict) else body
            headers = {"Authorization": f"Bearer {self.token}", **headers}
            link.request(method, path, body, {name: text for name, text in headers.items() if text is not None})
            answer = link.getresponse()
            self.headers, content = answer.headers, answer.read()
            return answer.status, (
                json.loads(content) if answer.headers["Content-Type"] == "application/json" else content
            )
        finally:
            link.close()

    def value(self, key):
        return self.ask("GET", "/api/settings")[1]["settings"][key]["value"]


class Refusals(Served):
    def test_every_route_but_pairing_needs_a_token(self):
        source = "".join(file.read_text() for file in (PROJECT / "Sources/Services").rglob("*.swift"))
        routes = [
            (method, "/api/" + path.replace("*", "x"))
            for method, path in re.findall(r'(?:Route|upload)\(\s*"([A-Z]+) ([^"]+)"', source)
            if path != "pair"
        ]
        self.assertGreaterEqual(len(routes), 18)
        with contextlib.closing(sqlite3.connect(f"file:{self.folder}/state/pond.db?mode=ro", uri=True)) as store:
            [[stored]] = store.execute("SELECT name FROM entries WHERE kind = 'phone'")
        for method, path in routes + [
            ("GET", "/api/pair"),
            ("GET", "/api"),
            ("PUT", "/api/new"),
            ("GET", "/%61pi/status"),
        ]:
            for proof in ("", "Bearer", "Bearer " + "0" * 64, "Bearer " + stored, "Basic " + self.token):
                status, answer = self.ask(method, path, Authorization=proof)
                self.assertEqual((status, "not paired" in answer["error"]), (401, True), (method, path, proof))
            for proof in ("", "0" * 64, stored):
                status, _ = self.ask(method, path, Authorization=None, Cookie=f"pond{self.port}={proof}")
                self.assertEqual(status, 401, (method, path, proof))

    def test_the_cookie_is_out_of_reach_of_scripts_and_of_other_sites(self):
        self.token = self.pair()
        given = self.headers["Set-Cookie"]
        cookie, *flags = given.split("; ")
        self.assertEqual(cookie, f"pond{self.port}={self.token}")
        self.assertEqual(set(flags), {"HttpOnly", "SameSite=Strict", "Path=/api", f"Max-Age={400 * 86400}"})
        own = {"Authorization": None, "Cookie": f"other=1; {cookie}"}
        for headers in ({}, own):
            self.assertEqual(self.ask("GET", "/api/settings", **headers)[0], 200)
            self.assertEqual(self.headers["Set-Cookie"], given)
        for headers in OTHER_SITES:
            for request in (("POST", "/api/settings", {"ripples.speed": "99"}), ("GET", "/api/screen")):
                self.assertEqual(self.ask(*request, **own, **headers)[0], 403, (request, headers))
                self.assertNotIn("Set-Cookie", self.headers)
        self.assertEqual(self.value("ripples.speed"), "40")
        self.assertEqual(self.ask("POST", "/api/unpair", **own, Origin=f"http://127.0.0.1:{self.port}")[0], 200)
        self.assertIn("Max-Age=0;", self.headers["Set-Cookie"])
        self.assertEqual(self.ask("GET", "/api/status", **own)[0], 401)

    def test_a_pairing_outlasts_a_pulled_plug_and_so_does_forgetting(self):
        stored = b"".join(file.read_bytes() for file in (self.folder / "state").iterdir())
        self.assertNotIn(self.token.encode(), stored)
        self.assertEqual(self.ask("POST", "/api/settings", {"ripples.speed": "77"})[0], 200)
        self.pull_plug()
        self.start()
        self.assertEqual(self.value("ripples.speed"), "77")
        self.assertEqual(self.ask("GET", "/api/status")[1].keys(), json.loads(self.pond("status", "--json")).keys())
        other = self.pair()
        self.assertEqual(self.ask("POST", "/api/unpair")[0], 200)
        self.assertEqual(self.ask("GET", "/api/status")[0], 401)
        self.token = other
        self.assertEqual(self.ask("GET", "/api/status")[0], 200)
        self.pond("pair", "--forget")
        self.assertEqual(self.ask("GET", "/api/status")[0], 401)
        self.pull_plug()
        self.start()
        self.assertEqual(self.ask("GET", "/api/status")[0], 401)

    def test_the_code_in_the_terminal_can_be_read_and_wrong_ones_are_slowed(self):
        *rows, words, _ = self.pond("pair").splitlines()
        lit = [[255 * (block in ink) for block in row] for row in rows for ink in ("█▀", "█▄")]
        picture = Image.frombytes("L", (len(lit[0]), len(lit)), bytes(sum(lit, [])))
        picture.resize((8 * picture.width, 8 * picture.height), Image.NEAREST).save(self.folder / "code.png")
        self.assertEqual(decode(self.folder / "code.png"), words.split()[-1])
        statuses = [self.ask("POST", "/api/pair", {"code": "WRONG"})[0] for _ in range(12)]
        self.assertEqual((statuses[:5], 429 in statuses), ([401] * 5, True))

    def test_settings_are_applied_all_or_none(self):
        for wrong, status in [
            ({"ripples.width": "wide"}, 400),
            ({"ripples.widht": "3"}, 400),
            ({"ripples.width": "3\0"}, 400),
            ({"water.picture": "/etc/hostname"}, 400),
            ({"Water.Picture": "../pond.conf"}, 400),
            ({"overlay.logo": "photo-1-2.jpg"}, 400),
            ({"lens.picture": "photos"}, 400),
            ({"overlay.text": "a\nb"}, 400),
            ({"mqtt.host": "broker"}, 403),
            ({"WEB.port": "80"}, 403),
            ({"mqtt.password": "x"}, 403),
            ({"share.name": "x"}, 403),
            ({"wall.menu-pin": "12"}, 400),
            ({"sound.device": "null"}, 403),
        ]:
            answer = self.ask("POST", "/api/settings", {"ripples.speed": "99", **wrong})
            self.assertEqual((answer[0], list(answer[1])), (status, ["error"]), wrong)
        self.assertEqual(self.value("ripples.speed"), "40")

    def test_the_pin_can_be_set_and_never_read(self):
        self.assertEqual(self.value("wall.menu_pin"), "(set)")
        answers = [self.ask("POST", "/api/settings", {"wall.menu_pin": pin}) for pin in ("55443322x", "55443322")]
        self.assertEqual([status for status, _ in answers], [400, 200])
        answers += [self.ask("GET", f"/api/{route}") for route in ("status", "settings", "wall", "report")]
        answers.append(self.ask("POST", "/api/undo"))
        for pin in ("55443322", "90817263"):
            self.assertNotIn(pin, str(answers))
        self.assertEqual(self.ask("POST", "/api/settings", {"wall.menu_pin": "off"})[0], 200)
        self.assertEqual(self.value("wall.menu_pin"), "off")

    def test_no_secret_is_told(self):
        with open(self.folder / "pond.conf", "a") as file:
            file.write("[ripples]\nspeed = swordfish\n")
        self.pull_plug()
        self.start()
        self.assertIn("swordfish", self.pond("status"))
        told = str([self.ask("GET", f"/api/{route}") for route in ("status", "settings", "wall", "report")])
        self.assertIn("ripples.speed cannot be", told)
        for secret in ("hunter2", "90817263", "swordfish"):
            self.assertNotIn(secret, told)
        self.assertEqual(self.value("water.picture"), "(a file on the wall)")

    def test_other_sites_are_refused_and_only_the_pages_files_are_served(self):
        for headers in OTHER_SITES:
            self.assertEqual(self.ask("POST", "/api/settings", {"ripples.speed": "99"}, **headers)[0], 403, headers)
            self.assertEqual(self.ask("POST", "/api/pair", {"code": "x"}, **headers)[0], 403, headers)
        self.assertEqual(self.ask("GET", "/", Host="other.example")[0], 403)
        for path in ("/../Package.swift", "/%2e%2e/Web/index.html", "/api/pictures/..%2fpond.db", "/api/previews/x/y"):
            self.assertEqual(self.ask("GET", path)[0], 404, path)
        self.assertEqual(self.ask("GET", "/"), (200, (PROJECT / "Web/index.html").read_bytes()))
        self.assertIn("default-src 'none'", self.headers["Content-Security-Policy"])
        self.assertNotIn("unsafe", self.headers["Content-Security-Policy"])

    def test_too_many_words_are_explained_in_the_phones_language(self):
        def in_dutch(*request):
            return self.ask(*request, **{"Accept-Language": "nl"})

        words = in_dutch("GET", "/words.json")[1]
        self.assertEqual(words["language"], "nl")
        self.assertEqual(in_dutch("POST", "/api/settings", {"overlay.text": "x" * 1024})[0], 200)
        self.assertEqual(
            in_dutch("POST", "/api/settings", {"overlay.text": "x" * 1025}),
            (400, {"error": words["entries"]["That is too long for a setting. Shorten it."][0]}),
        )
        self.assertEqual(len(self.value("overlay.text")), 1024)

    def test_uploads_are_judged_and_named_by_pond(self):
        header = b"IHDR" + struct.pack(">IIBBBBB", 60000, 60000, 8, 2, 0, 0, 0)
        huge = PICTURE[:12] + header + struct.pack(">I", zlib.crc32(header)) + PICTURE[33:]
        for body, words in (
            (b"<svg/>", "JPEG or PNG"),
            (b"", "JPEG or PNG"),
            (PICTURE[:60], "damaged"),
            (huge, "128 megapixels"),
        ):
            status, answer = self.ask("POST", "/api/pictures", body)
            self.assertEqual((status, words in answer["error"]), (400, True), answer)
        self.assertEqual(self.ask("GET", "/api/pictures")[1]["pictures"], [])
        name = self.ask("POST", "/api/pictures", PICTURE)[1]["name"]
        self.assertEqual((self.folder / "state/photos" / name).read_bytes(), PICTURE)
        self.assertEqual(self.ask("POST", "/api/settings", {"general.scene": "lens", "lens.picture": name})[0], 200)
        self.assertEqual(self.value("lens.picture"), name)
        self.ask("POST", "/api/profiles/save", {"name": "Sam"})
        self.assertEqual(self.ask("DELETE", f"/api/pictures/{name}")[0], 409)
        self.ask("POST", "/api/profiles/amend", {"name": "Sam", "general.scene": "pulse"})
        self.assertEqual(self.ask("DELETE", f"/api/pictures/{name}")[1]["pictures"], [])
        self.assertEqual(self.value("lens.picture"), "pebbles")
        self.assertEqual(Image.open(io.BytesIO(self.ask("GET", "/api/screen")[1])).format, "JPEG")


class Limits(Served):
    def wake_ups(self, thread="*"):
        texts = [file.read_text() for file in pathlib.Path(f"/proc/{self.daemon.pid}/task").glob(f"{thread}/status")]
        return sum(int(re.search(r"\nvoluntary_ctxt_switches:\s*(\d+)", text)[1]) for text in texts)

    def frame_thread_wake_ups(self):
        return self.wake_ups(self.daemon.pid)

    def held(self):
        """Megabytes and descriptors."""
        status = pathlib.Path(f"/proc/{self.daemon.pid}/status").read_text()
        return int(re.search(r"RssAnon:\s*(\d+)", status)[1]) / 1024, len(
            list(pathlib.Path(f"/proc/{self.daemon.pid}/fd").iterdir())
        )

    def connect(self, opening):
        link = socket.create_connection(("127.0.0.1", self.port), timeout=20)
        self.addCleanup(link.close)
        link.sendall(opening)
        return link

    def flood(self, count, *request, **headers):
        with concurrent.futures.ThreadPoolExecutor(16) as clients:
            return set(clients.map(lambda _: self.ask(*request, **headers)[0], range(count)))

    def test_slow_clients_are_dropped_and_keep_no_phone_out(self):
        descriptors = self.held()[1]
        slow = [self.connect(b"GET / HTTP/1.1\r\nX: ") for _ in range(200)]
        self.assertEqual(self.ask("GET", "/api/status")[0], 200)
        self.assertLessEqual(self.held()[1], descriptors + 64)

        def is_dropped():
            try:
                slow[-1].send(b"x")
            except OSError:
                return True

        wait_for(is_dropped, "a client that trickles to be dropped", 20)
        wait_for(lambda: self.held()[1] <= descriptors, "the descriptors to be closed", 20)

    def test_floods_and_large_bodies_leave_nothing_and_then_the_pond_sleeps(self):
        def storm():
            self.assertEqual(self.flood(600, "GET", "/api/status", Authorization=""), {401})
            self.assertEqual(self.flood(100, "GET", "/main.js"), {200})
            self.assertLessEqual(self.flood(100, "POST", "/api/pair", {"code": "x"}), {401, 429})
            self.assertEqual(self.flood(16, "GET", "/", X="x" * 20000), {431})
            self.assertEqual(self.ask("POST", "/api/pictures", bytes(17_000_000))[0], 413)
            self.assertEqual(self.ask("POST", "/api/pictures", (bytes(1_000_000) for _ in range(17)))[0], 413)
            self.assertEqual(self.ask("POST", "/api/pictures", bytes(15_000_000), Authorization="")[0], 401)
            self.assertEqual(self.ask("POST", "/api/pictures", bytes(15_000_000))[0], 400)
            self.assertEqual(self.ask("POST", "/api/settings", "overlay.text=" + "x" * 70000)[0], 413)

        # With no screen the daemon looks for one now and then, which is the only wake-up allowed for here.
        def allowance(since):
            return 2 + (time.monotonic() - since)

        storm()
        megabytes, start, before = self.held()[0], time.monotonic(), self.frame_thread_wake_ups()
        for _ in range(2):
            storm()
        self.assertLessEqual(self.frame_thread_wake_ups() - before, allowance(start))

        # A paired phone's flood reaches the frame thread in rounds of 40 ms, each with a bell and a timer at most.
        start, before = time.monotonic(), self.frame_thread_wake_ups()
        self.assertEqual(self.flood(600, "GET", "/api/status"), {200})
        self.assertLessEqual(self.frame_thread_wake_ups() - before, 10 + 75 * (time.monotonic() - start))
        wait_for(lambda: self.held()[0] < megabytes + 3, "the memory to be given back", 15)

        time.sleep(1)
        others = self.wake_ups() - self.frame_thread_wake_ups()
        time.sleep(3)
        self.assertEqual(self.wake_ups() - self.frame_thread_wake_ups(), others)

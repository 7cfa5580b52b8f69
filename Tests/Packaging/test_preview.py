"""The preview in a real window, and the ways in which Scripts/run reaches it or does without."""

import os
import pathlib
import signal
import subprocess
import tempfile
import time
import unittest

import numpy
from PIL import Image, ImageGrab

import devices
from machine import PROJECT, keep, wait_for
from wall import PALETTE, ring_center

PREVIEW = PROJECT / ".build/release/pond-preview"
SLOW = ["--size", "800x600", "--set", "ripples.speed=15", "--set", "ripples.lifetime=6"]
NO_DESKTOP = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "WAYLAND_DISPLAY")}


def xdotool(*words):
    return subprocess.run(["xdotool", *map(str, words)], stdout=subprocess.PIPE, text=True).stdout.strip()


class Preview(unittest.TestCase):
    def open(self, *call):
        self.process = subprocess.Popen(call, start_new_session=True)
        self.addCleanup(self.close)
        self.window = wait_for(lambda: xdotool("search", "--onlyvisible", "--name", "^Pond: "), "the window", 300)
        xdotool("windowfocus", "--sync", self.window)

    def close(self):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        wait_for(lambda: not xdotool("search", "--name", "^Pond: "), "the window to go")

    def screenshot(self):
        box = dict(line.split("=") for line in xdotool("getwindowgeometry", "--shell", self.window).split())
        x, y, width, height = (int(box[name]) for name in ("X", "Y", "WIDTH", "HEIGHT"))
        return numpy.array(ImageGrab.grab((x, y, x + width, y + height)).convert("RGB"))

    def expect(self, condition, what):
        try:
            wait_for(lambda: condition(self.screenshot()), what)
        finally:
            keep(self.screenshot(), f"preview.{what.replace(' ', '-')}")

    def expect_ring(self, x, y, what):
        def has_ring(pixels):
            center = ring_center(pixels, PALETTE[0])
            return center and max(abs(center[0] - x), abs(center[1] - y)) <= 2 and pixels[y, x].min() == 255
        self.expect(has_ring, what)

    def click(self, x, y):
        xdotool("mousemove", "--window", self.window, x, y, "click", 1)

    def test_scripts_run_opens_it_and_a_click_makes_a_ring_there(self):
        self.open(PROJECT / "Scripts/run", *SLOW)
        self.expect(lambda pixels: pixels.min() == 255, "an empty pond")
        self.click(250, 400)
        self.expect_ring(250, 400, "a ring under the click")
        xdotool("key", "Escape")
        self.assertEqual(self.process.wait(20), 0)

    def test_a_drag_leaves_a_trail_and_a_hovering_mouse_nothing(self):
        self.open(PREVIEW, *SLOW)
        xdotool("mousemove", "--window", self.window, 100, 100, "sleep", 0.1, "mousemove_relative", 0, 300)
        xdotool("mousedown", 1, *["sleep", 0.03, "mousemove_relative", 20, 0] * 30, "mouseup", 1)
        self.expect(lambda pixels: all(pixels[350:450, x:x + 100].min() < 230 for x in range(100, 700, 100)), "a trail")
        self.assertEqual(self.screenshot()[:250].min(), 255)

    def test_a_resized_window_keeps_rings_under_the_mouse_and_round(self):
        self.open(PREVIEW, *SLOW)
        xdotool("windowsize", "--sync", self.window, 1000, 400)
        time.sleep(2)
        self.click(700, 200)
        self.expect_ring(700, 200, "a ring after resizing")
        rows, columns = numpy.nonzero(self.screenshot().min(axis=2) < 245)
        self.assertLessEqual(abs(numpy.ptp(rows) - numpy.ptp(columns)), 2)

    def test_the_arrow_keys_go_through_every_scene(self):
        self.open(PREVIEW, "--size", "480x320")
        lines = subprocess.check_output([PROJECT / ".build/release/pond", "scenes"], text=True).splitlines()
        for scene in [line.split()[0] for line in lines[1:]]:
            xdotool("key", "Right")
            wait_for(lambda: xdotool("getwindowname", self.window) == f"Pond: {scene}", scene)
            self.click(240, 160)
            self.expect(lambda pixels: pixels.min() < 200, scene)

    def test_it_plays_a_recording(self):
        with tempfile.NamedTemporaryFile("w") as recording:
            recording.write(devices.touchscreen() + devices.events(devices.tap((0.5, 0.25))))
            recording.flush()
            self.open(PREVIEW, *SLOW, "--replay", recording.name)
            self.expect_ring(400, 150, "a replayed ring")

    def test_mistakes_are_explained(self):
        for words, status, message in [
            (["--sceen", "rain"], 2, "Did you mean '--scene'?"),
            (["--set", "ripples.sped=1"], 2, "Did you mean 'speed'?"),
            (["--size", "5x5"], 2, "--size cannot be '5x5'"),
            (["--size"], 2, "--size needs a value"),
            ([], 1, "cannot open a window"),
        ]:
            result = subprocess.run([PREVIEW, *words], env=NO_DESKTOP, stderr=subprocess.PIPE, text=True, timeout=60)
            self.assertEqual(result.returncode, status, result.stderr)
            self.assertIn(message, result.stderr)

    def test_the_daemon_does_not_link_sdl(self):
        self.assertIn("SDL2", subprocess.check_output(["ldd", PREVIEW], text=True))
        self.assertNotIn("SDL2", subprocess.check_output(["ldd", PROJECT / ".build/release/pond"], text=True))

    def test_without_any_display_scripts_run_says_why_and_draws_a_picture(self):
        with tempfile.TemporaryDirectory() as folder:
            pathlib.Path(folder, "my wall.conf").write_text("display.device = /none\nripples.background = 102030\n")
            result = subprocess.run(
                [PROJECT / "Scripts/run", "--config", "my wall.conf", "--socket", "control"],
                cwd=folder, env=NO_DESKTOP, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertRegex(result.stderr, "pond: .*(display|screen)")
        with Image.open(result.stdout.strip()) as picture:
            colors = sorted(picture.convert("RGB").getcolors(1 << 24))
        self.assertEqual(colors[-1][1], (0x10, 0x20, 0x30))
        self.assertGreater(len(colors), 100)

"""The water on a real screen buffer, at 1080p."""

import contextlib
import time

import numpy

import devices
from wall import WallTest


def is_a_pond(pixels):
    """Greenish, and full of stones."""
    red, green, _ = pixels.mean(axis=(0, 1))
    return green > red + 10 and 60 < green < 180 and pixels[:, :, 1].std() > 15


def koi_pixels(pixels):
    red, green, blue = pixels.astype(int).transpose(2, 0, 1)
    return numpy.count_nonzero((red > 170) & (red > green + 60) & (red > blue + 90))


class Water(WallTest):
    size = (1920, 1080)
    # The leaves would count as koi.
    settings = "general.scene = water\ngeneral.seed = 1\nwater.leaves = 0"

    def status(self):
        """An emulated frame of water can take longer than `pond status` waits."""
        for _ in range(5):
            with contextlib.suppress(AssertionError):
                return super().status()
        return super().status()

    def wait_until_showing(self):
        """The emulator's floating point is slow, so the floor takes far longer than other scenes do."""
        return self.wait_for_status(lambda status: status["frames"] > 0, "a frame", seconds=400)

    def test_the_water_shows_answers_a_finger_and_sleeps_within_ninety_seconds(self):
        before = self.wait_for_screen(is_a_pond, "pond")
        self.assertEqual(before.shape[:2], (1080, 1920))
        self.panel.play(devices.tap((0.5, 0.5)))
        touched = time.monotonic()
        self.wait_for_status(lambda status: status["state"] != "asleep" and status["ripples"] > 0, "the tap")
        awake = self.resident_megabytes()

        self.wait_until_asleep(seconds=90)
        rest = time.monotonic() - touched
        self.assertEqual(self.wait_until_sharp()["quality"]["size"], "1920x1080")
        still = self.wait_for_screen(is_a_pond, "still")
        self.assertLess(koi_pixels(still), 100)
        self.expect_sleep(seconds=10)
        self.assertTrue(numpy.array_equal(still, self.screen()))
        asleep = self.resident_megabytes()
        print(f"asleep after {rest:.0f} s, {awake:.0f} MB awake and {asleep:.0f} asleep ... ", end="", flush=True)
        self.assertTrue(40 < rest < 90, rest)
        self.assertLessEqual(max(awake, asleep), 80)
        self.assertFalse(numpy.array_equal(still, before))
        self.assertEqual(self.main_process(), self.process)

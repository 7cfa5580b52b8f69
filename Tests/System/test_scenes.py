"""Each scene on a real screen, its rest, a picture that will not load, and a motion sensor."""

import numpy

import devices
from devices import ABS, X, Y
from machine import PROJECT, wait_for
from wall import WallTest

Z = 2


def change(pixels, other):
    return numpy.count_nonzero(abs(pixels.astype(int) - other).max(axis=2) > 12)


def light_center(pixels):
    """As fractions of the screen; None in the dark."""
    rows, columns = numpy.nonzero(pixels.max(axis=2) > 128)
    return numpy.array([columns.mean() / pixels.shape[1], rows.mean() / pixels.shape[0]]) if len(rows) else None


class Scenes(WallTest):
    settings = "display.mode = 800x600"

    def setUp(self):
        self.panel = self.plug(devices.touchscreen())

    def expect_answer_and_rest(self, scene, settings, at=(0.3, 0.6), marks=300):
        """It sleeps, a finger wakes it and shows, and it sleeps again on the same picture."""
        self.restart(f"general.scene = {scene}\n{settings}")
        self.wait_until_sharp()
        still = self.screen()
        self.panel.play([devices.land(0, *at)])
        self.wait_for_screen(lambda pixels: change(pixels, still) > marks, "touched")
        self.panel.play([devices.lift(0)])
        self.expect_sleep(seconds=10)
        self.assertEqual(change(self.screen(), still), 0)
        return still

    def test_pulse_without_animation(self):
        self.assertEqual(self.expect_answer_and_rest("pulse", "pulse.animate = off").min(), 255)

    def test_sparks_without_idling(self):
        self.assertEqual(self.expect_answer_and_rest("sparks", "sparks.idle = off\nsparks.mirror = on").max(), 0)

    def test_rain_rests(self):
        self.assertEqual(self.expect_answer_and_rest("rain", "general.rest_after = 3").max(), 0)

    def test_shower_rests(self):
        still = self.expect_answer_and_rest("shower", "general.rest_after = 3")
        red, _, blue = still[-100:].mean(axis=(0, 1))
        self.assertGreater(blue, red + 100)

    def test_lens_untouched(self):
        # On an emulated processor the governor would choose a smaller size, at which the scene would then rest.
        wave = "lens.speed = 150\nlens.decay = 2\nlens.duration = 5"
        self.expect_answer_and_rest("lens", f"display.resolution = full\n{wave}", marks=5000)

    def test_lens_falls_back_to_pebbles_when_its_picture_is_broken(self):
        self.sh("printf '\\377\\330\\377 not much of a picture' >/etc/pond/broken.jpg")
        self.addCleanup(self.sh, "rm /etc/pond/broken.jpg")
        self.restart("general.scene = lens\nlens.picture = /etc/pond/broken.jpg")
        self.wait_for_screen(lambda pixels: pixels[:400].std() > 15 and pixels.mean() > 60, "pebbles")
        self.assertIn("cannot show the picture '/etc/pond/broken.jpg': this JPEG is damaged", self.journal())
        picture = self.machine.write((PROJECT / "Tests/Pictures/plain.png").read_bytes())
        self.sh(f"cp {picture} /etc/pond/broken.jpg; systemctl reload pond")
        self.wait_for_status(lambda status: status["problems"] == [], "the mended picture")

    def test_set_warns_of_a_picture_that_only_root_can_read(self):
        picture = self.machine.write((PROJECT / "Tests/Pictures/plain.png").read_bytes())
        self.sh(f"install -m 600 {picture} /etc/pond/private.png; install -m 644 {picture} /etc/pond/public.png")
        self.addCleanup(self.sh, "pond set --reset; rm /etc/pond/private.png /etc/pond/public.png")
        for _ in range(2):
            said = self.sh("pond set general.scene=lens lens.picture=/etc/pond/private.png 2>&1")
            self.assertIn("'/etc/pond/private.png': permission denied. Copy it to a folder that every user", said)
        self.assertNotIn("picture", self.sh("pond set lens.picture=/etc/pond/public.png 2>&1"))

    def test_a_motion_sensor_that_is_plugged_in_later_wakes_and_steers_sparks(self):
        self.restart("general.scene = sparks\nsparks.tilt = on\ngeneral.rest_after = 5")
        wait_for(lambda: "no motion sensor" in self.journal(), "word of the missing sensor")
        self.plug(devices.touchscreen("Another Panel"))
        sensor = self.plug(devices.describe(
            "Wand", axes=[X, Y, Z], properties=[devices.ACCELEROMETER], minimum=-10000, resolution=1000))
        wait_for(lambda: "follow the motion sensor 'Wand'" in self.journal(), "the sensor")
        self.assertEqual(self.journal().count("no motion sensor"), 1)
        self.wait_until_asleep()
        # Level, and then rolled by 0.3 and pitched by -0.2 radians.
        sensor.play([[(ABS, Z, 1000)]] + [[(ABS, X, -296), (ABS, Y, -199), (ABS, Z, 934 + n % 2)] for n in range(20)])
        self.wait_for_screen(
            lambda pixels: (center := light_center(pixels)) is not None and abs(center - (0.8, 0.3)).max() < 0.01,
            "tilted")
        self.expect_sleep(seconds=10)

"""What the system tests share: a booted machine, the service in it, and ways to tell what the screen shows."""

import atexit
import json
import subprocess
import time
import unittest

import numpy

import devices
from machine import PROJECT, Machine, keep, wait_for

PALETTE = [(0x76, 0xD6, 0xFF), (0xD6, 0x76, 0xFF), (0x76, 0xFF, 0xD6), (0xFF, 0x76, 0xD6)]
# Starting `pond status` takes the emulator ten times as long.
STATUS = "printf 'status\\tjson\\n' | socat -t 20 - UNIX:/run/pond/control"
SECOND_CARD = ("-device", "secondary-vga,id=second")
booted = {}


def shut_down():
    while booted:
        booted.popitem()[1].close()


atexit.register(shut_down)


def alone(test):
    """Marks a test that counts frames: a second machine on the same cores would take some."""
    test.runs_alone = True
    return test


def ring_center(pixels, color):
    """The middle of what is drawn in this colour on white, however faded; None if nothing is."""
    ink, hue = 255.0 - pixels, 255.0 - numpy.array(color)
    strength = numpy.linalg.norm(ink, axis=2)
    rows, columns = numpy.nonzero((strength > 25) & (ink @ hue > 0.99 * strength * numpy.linalg.norm(hue)))
    if len(rows) < 20:
        return None
    return (columns.min() + columns.max() + 1) / 2, (rows.min() + rows.max() + 1) / 2


class WallTest(unittest.TestCase):
    """Each test starts with the service freshly running, with `settings`, and a touchscreen plugged in."""

    machine_type = Machine
    card = "VGA"
    size = (1366, 768)
    kernel_options = ""
    more_cards = ()
    # Without, the kernel is Debian's stable one, which finishes a flip at once.
    has_blanks = True
    # Short, slow ripples stay clear of the edges and of each other, and a small mode keeps the emulator quick.
    settings = "ripples.speed = 12\nripples.lifetime = 4\ndisplay.mode = 800x600\ndisplay.max_fps = 15"

    @classmethod
    def kind(cls):
        return cls.machine_type, cls.card, cls.size, cls.kernel_options, cls.more_cards, cls.has_blanks

    @classmethod
    def setUpClass(cls):
        # Classes that ask for the same machine, one after another, share a boot.
        kind = cls.kind()
        if kind not in booted or booted[kind].is_hung:
            shut_down()
            booted[kind] = cls.machine_type(*kind[1:])
        cls.machine = booted[kind]

    def run(self, result=None):
        # It runs after all other clean-ups, so the test that hung its machine also boots the next one.
        self.addCleanup(lambda: self.machine.is_hung and self.setUpClass())
        return super().run(result)

    def setUp(self):
        self.panel = self.plug(devices.touchscreen())
        self.restart()

    def sh(self, script):
        return self.machine.run(script)

    def plug(self, description):
        device = devices.Device(self.machine, description)
        self.addCleanup(device.unplug)
        return device

    def write_settings(self, more=""):
        self.sh(f"cp {self.machine.write(self.settings + chr(10) + more)} /etc/pond/pond.conf")

    def restart(self, more="", showing=True):
        self.write_settings(more)
        self.sh("rm -rf /var/lib/pond/*; systemctl restart pond")
        self.process = self.main_process()
        if showing:
            self.wait_until_showing()

    def override_unit(self, lines):
        """Until the test ends."""
        folder = "/run/systemd/system/pond.service.d"
        self.sh(f"mkdir -p {folder}; cp {self.machine.write('[Service]' + chr(10) + lines)} {folder}/test.conf")
        self.sh("systemctl daemon-reload")
        self.addCleanup(self.sh, f"rm -rf {folder}; systemctl daemon-reload")

    def count_allocations(self):
        """From the next start, /run/pond/allocations holds the allocations made, and the blocks and bytes held."""
        counter = self.machine.share / "count.so"
        subprocess.run(
            ["cc", "-O2", "-shared", "-fPIC", "-o", counter, PROJECT / "Tests/System/guest/count_allocations.c"],
            check=True,
        )
        self.sh("cp /share/count.so /usr/lib")
        self.override_unit("Environment=LD_PRELOAD=/usr/lib/count.so")

    def main_process(self):
        return int(self.sh("systemctl show --value -p MainPID pond"))

    def status(self):
        return json.loads(self.sh(STATUS).splitlines()[0].removeprefix("out "))

    def journal(self):
        return self.sh(f"journalctl --sync; journalctl -o cat _PID={self.process}")

    def wait_for_status(self, condition, what, seconds=40):
        try:
            return wait_for(lambda: condition(status := self.status()) and status, what, seconds, pause=0.5)
        except AssertionError as error:
            raise AssertionError(f"{error}\n{self.status()}\n{self.journal()}") from None

    def wait_until_showing(self):
        return self.wait_for_status(lambda status: status["frames"] > 0, "a frame")

    def wait_until_asleep(self, seconds=40):
        return self.wait_for_status(lambda status: status["state"] == "asleep", "sleep", seconds)

    def screen(self):
        return self.machine.screen()

    def wait_for_screen(self, condition, what):
        """Keeps the last dump, for a look, under the test's name and `what`."""
        dumps = [None]

        def look():
            dumps[0] = self.screen()
            return condition(dumps[0])
        try:
            wait_for(look, what, seconds=20)
        finally:
            keep(dumps[0], f"{type(self).__name__}.{self._testMethodName}.{what.replace(' ', '-')}")
        return dumps[0]

    def expect_rings(self, *places):
        """A ring in each finger's colour, within 2 pixels of these fractions of the screen."""
        def has_rings(pixels):
            size = numpy.array(pixels.shape[1::-1])
            centers = [ring_center(pixels, color) for color in PALETTE[:len(places)]]
            return all(center and abs(center - size * at).max() <= 2 for center, at in zip(centers, places))
        return self.wait_for_screen(has_rings, "rings")

    def expect_ripples_under_a_finger(self, at=(0.3, 0.7), shown_at=None):
        """And the same process as at the start."""
        self.wait_until_showing()
        self.wait_until_asleep()
        self.panel.play(devices.tap(at))
        pixels = self.expect_rings(shown_at or at)
        self.assertEqual(self.main_process(), self.process)
        return pixels

    def wake_ups(self):
        """How often any of the daemon's threads has been given the CPU."""
        lines = self.sh(f"grep -h ctxt_switches /proc/{self.process}/task/*/status").splitlines()
        return sum(int(line.split()[1]) for line in lines if line.startswith("voluntary"))

    def wait_until_sharp(self):
        """The emulator is slow, so a scene may rest at a lower quality. It fades back once, three seconds later."""
        def is_sharp(status):
            quality = status["quality"] or {}
            return status["state"] == "asleep" and not quality.get("enlarged_by") and not quality.get("coarseness")

        self.wait_until_asleep()
        return self.wait_for_status(is_sharp, "its full sharpness", 60)

    def expect_sleep(self, seconds=20):
        """No flip, and at most one wake-up in 10 s."""
        self.wait_until_sharp()
        # It is asleep once its last frame is drawn, and counts that one at the next blank.
        time.sleep(0.5)
        frames = self.status()["frames"]
        time.sleep(1)
        before = self.wake_ups()
        time.sleep(seconds)
        self.assertLessEqual(self.wake_ups() - before, seconds // 10)
        self.assertEqual(self.status()["frames"], frames)

    def resident_megabytes(self):
        """Besides the screen's buffers."""
        program = '/^[0-9a-f]+-/ { screen = /\\/dev\\/(dri|fb)/ } /^Rss:/ && !screen { sum += $2 } END { print sum }'
        return int(self.sh(f"awk '{program}' /proc/{self.process}/smaps")) / 1024

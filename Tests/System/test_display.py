"""Screens that come, go and change. Each test ends with ripples under a finger, from the same process."""

import json

import numpy

from machine import wait_for
from wall import SECOND_CARD, WallTest

CONNECTOR = "/sys/class/drm/card*-Virtual-*"


class DisplayCases:
    def set_connector(self, state):
        self.sh(f"echo {state} | tee {CONNECTOR}/status; udevadm trigger -c change -s drm")

    def unplug_screen(self):
        self.set_connector("off")
        self.addCleanup(self.set_connector, "detect")

    def unbind(self):
        device = self.sh(f"cd {self.driver}; ls -d virtio[0-9]* 0000:* 2>/dev/null || true")
        self.sh(f"echo {device} >{self.driver}/unbind")
        bind = f"[ -e {self.driver}/{device} ] || echo {device} >{self.driver}/bind; udevadm settle"
        self.addCleanup(self.sh, bind)
        return lambda: self.sh(bind)

    def wait_until_waiting(self, reason):
        self.wait_for_status(lambda status: reason in status["display"], reason)
        self.assertIn(reason, self.sh("systemctl show --value -p StatusText pond"))

    def test_screen_absent_at_start(self):
        self.unplug_screen()
        self.restart(showing=False)
        self.wait_until_waiting("no screen is connected")
        self.set_connector("detect")
        self.expect_ripples_under_a_finger()

    def test_screen_unplugged_and_back(self):
        self.unplug_screen()
        self.wait_until_waiting("no screen is connected")
        self.set_connector("detect")
        self.expect_ripples_under_a_finger()

    def test_driver_unbound_and_bound(self):
        bind = self.unbind()
        self.wait_until_waiting("waiting")
        bind()
        self.expect_ripples_under_a_finger()

    def test_card_without_outputs_listed_first(self):
        report = json.loads(self.sh("pond doctor --json"))
        first, second = report["cards"]
        self.assertEqual((first["driver"], first["reason"]), ("vgem", "it has no display output"))
        self.assertEqual((second["chosen"], report["holder"], report["problems"]), (True, "pond", []))
        self.assertIn("atomic", self.status()["display"])
        self.expect_ripples_under_a_finger()

    def test_another_master_that_leaves(self):
        card = self.status()["screen"]["device"]
        self.sh("systemctl stop pond; cp /bin/sleep /tmp/plymouthd")
        holder, _ = self.machine.start(f"/tmp/plymouthd 600 <{card}")
        self.addCleanup(self.machine.attempt, f"kill {holder}")
        self.restart(showing=False)
        self.wait_until_waiting(f"plymouthd (process {holder}) holds {card}")
        self.assertIn("sudo plymouth quit", self.sh("pond doctor"))
        self.sh(f"sleep 2; kill {holder}")
        self.expect_ripples_under_a_finger()
        self.assertEqual(self.journal().count("plymouth quit"), 1)

    def test_mode_1366_wide_and_a_change_of_mode(self):
        self.sh("pond set display.mode=auto")
        self.wait_for_status(lambda status: (status["screen"] or {}).get("size") == "1366x768", "the new mode")
        # QEMU's VGA shows only whole groups of 8 columns.
        shown = self.wait_for_screen(lambda pixels: pixels.shape[1] >= 1360, "wide").shape[1]
        self.expect_ripples_under_a_finger((0.85, 0.8), shown_at=(0.85 * 1366 / shown, 0.8))

    def test_four_rotations(self):
        # The counter stands at the picture's top left, which goes round the panel clockwise.
        for turns, angle in enumerate([0, 90, 180, 270]):
            with self.subTest(angle=angle):
                self.sh(f"pond set general.metrics=on display.rotation={angle}")
                self.wait_for_status(lambda status: status["screen"]["rotation"] == angle, "the turn")
                self.expect_ripples_under_a_finger()
                self.wait_for_screen(
                    lambda pixels: numpy.rot90(pixels, turns)[:70, :130].min() < 160, f"counter {angle}"
                )

    def test_legacy_mode_setting(self):
        self.restart("display.atomic = off")
        self.assertIn("legacy", self.status()["display"])
        self.expect_ripples_under_a_finger()

    def test_framebuffer_alone_and_then_a_screen(self):
        bind = self.unbind()
        self.addCleanup(
            self.machine.attempt, "systemctl stop pond; echo 0 | tee /sys/class/vtconsole/*/bind; rmmod vfb"
        )
        for depth in (16, 32):
            with self.subTest(depth=depth):
                self.sh("systemctl stop pond; modprobe vfb vfb_enable=1 videomemorysize=4000000")
                name = self.sh("basename /sys/devices/platform/vfb.0/graphics/fb*")
                self.sh(f"fbset -fb /dev/{name} -g 640 480 640 480 {depth}; udevadm settle")
                self.restart()
                self.screen = lambda: self.read_framebuffer(name, depth)
                self.expect_ripples_under_a_finger()
        del self.screen
        bind()
        wait_for(lambda: "/dev/dri" in self.status()["display"], "the move to KMS")
        self.expect_ripples_under_a_finger()

    def read_framebuffer(self, name, depth):
        self.sh(f"head -c {640 * 480 * depth // 8} /dev/{name} >/share/framebuffer")
        words = numpy.fromfile(self.machine.share / "framebuffer", f"<u{depth // 8}").reshape(480, 640).astype(int)
        # vfb keeps red in the low bits.
        fields = [(0, 31), (5, 63), (11, 31)] if depth == 16 else [(0, 255), (8, 255), (16, 255)]
        return numpy.dstack([(words >> shift & top) * 255 // top for shift, top in fields]).astype(numpy.uint8)


class Bochs(DisplayCases, WallTest):
    # Only the older driver keeps its buffers in the card's small memory.
    has_blanks = False
    driver = "/sys/bus/pci/drivers/bochs-drm"

    def test_a_card_with_room_for_only_one_buffer(self):
        self.restart("display.mode = 1920x1080")
        self.assertEqual(self.expect_ripples_under_a_finger().shape, (1080, 1920, 3))


class Virtio(DisplayCases, WallTest):
    card = "virtio-gpu-pci"
    has_blanks = False
    driver = "/sys/bus/virtio/drivers/virtio_gpu"


class TwoScreens(WallTest):
    more_cards = SECOND_CARD

    def test_the_screen_that_is_not_chosen_shows_black(self):
        self.expect_ripples_under_a_finger()
        self.assertEqual(self.machine.screen("second").max(), 0)
        other = next(card["path"] for card in json.loads(self.sh("pond doctor --json"))["cards"]
                     if card["driver"].startswith("bochs") and not card["chosen"])
        # The console is on the first screen, and would show there unless the pond covered it.
        self.sh(f"echo some text >/dev/tty1; pond set display.device={other}")
        wait_for(lambda: self.machine.screen("second").mean() > 250, "the pond on the second screen")
        self.wait_for_screen(lambda pixels: pixels.max() == 0, "black")


class MountedPanel(WallTest):
    size = (720, 1280)
    kernel_options = "video=Virtual-1:panel_orientation=left_side_up"
    settings = "ripples.speed = 12\nripples.lifetime = 4\ngeneral.metrics = on"

    def test_auto_follows_the_panel_orientation(self):
        self.assertEqual(self.status()["screen"]["rotation"], 270)
        self.expect_ripples_under_a_finger()
        self.wait_for_screen(lambda pixels: pixels[-130:, :70].min() < 160, "counter on the left side")

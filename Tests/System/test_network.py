"""Two daemons on two cards, with a broker between them and clocks ten hours apart."""

import json
import os
import random
import shutil
import struct
import time

import numpy

import devices
from machine import keep, wait_for
from wall import SECOND_CARD, WallTest, alone

TOUCHES = "pond/shared/hall/touches"


def crowd(sender):
    """A valid report of 256 fingers that leap about the whole pond."""
    chance = random.Random(sender)
    return struct.pack(">BQQ", 1, sender, 10**12) + b"".join(
        struct.pack(">B3sIIII", 1, b"\xd6\x76\xff", finger % 128, chance.getrandbits(32), chance.getrandbits(32), 0)
        for finger in range(256))


class Network(WallTest):
    more_cards = SECOND_CARD
    settings = """ripples.speed = 10\nripples.lifetime = 8\ndisplay.mode = 640x480\ndisplay.max_fps = 8
        mqtt.host = 127.0.0.1\nshare.name = hall\nshare.size = 1280x480"""

    def setUp(self):
        # The cards' driver may come after the boot has ended.
        self.sh("udevadm settle")
        cards = self.sh("ls /sys/bus/pci/drivers/bochs-drm/0000*/drm | grep '^card'").split()
        self.override_unit(f"InaccessiblePaths=/dev/dri/{cards[1]}")
        self.sh("systemctl start mosquitto")
        super().setUp()
        self.first_card = cards[0]
        self.start_neighbor("pond")
        self.addCleanup(self.sh, "systemctl stop neighbor")

    def start_neighbor(self, program, options=""):
        self.sh(f"""systemctl stop neighbor || true
            systemd-run --unit neighbor -p 'InaccessiblePaths=/dev/dri/{self.first_card} /dev/input -/dev/tty1' \\
            unshare --time --fork --monotonic 36000 {program} run --config /etc/pond/pond.conf \\
            --socket /tmp/neighbor --set share.x=640 --set mqtt.id=neighbor {options}""")
        wait_for(lambda: self.machine.attempt("pond status --socket /tmp/neighbor")[0] == 0, "its start")
        self.wait_for_status(lambda status: status["neighbors"] == 1, "the neighbour")

    def neighbor(self):
        return json.loads(self.sh("pond status --json --socket /tmp/neighbor"))

    def both_screens(self):
        self.machine.ask_qemu("stop")
        try:
            return numpy.hstack([self.machine.screen(), self.machine.screen("second")])
        finally:
            self.machine.ask_qemu("cont")

    def expect_sharing(self):
        def is_shared():
            self.panel.play([devices.land(5, 0.1, 0.9)])
            time.sleep(1)
            fingers = self.neighbor()["fingers"]
            self.panel.play([devices.lift(5)])
            return fingers > 0

        wait_for(is_shared, "sharing", seconds=60)

    def test_a_ring_meets_itself_at_the_join(self):
        self.wait_until_asleep()
        self.panel.play(devices.tap((0.99, 0.5)))
        time.sleep(3)
        pixels = self.both_screens()
        keep(pixels, "Network.join")
        rows = [240 + pixels[240:320, column, 0].argmin() for column in (639, 640)]
        print(f"rows {rows} ... ", end="", flush=True)
        self.assertLess(pixels[rows[1], 640, 0], 235)
        self.assertLessEqual(abs(rows[0] - rows[1]), 2)

    def test_the_first_release_shares_ripples_both_ways(self):
        shutil.copy(os.environ["POND_RELEASED_PROGRAM"], self.machine.share / "released")
        # The one library that it needs and today's program does not.
        shutil.copy("/usr/lib/x86_64-linux-gnu/libturbojpeg.so.0", self.machine.share)
        self.start_neighbor("env LD_LIBRARY_PATH=/share /share/released", "--set wall.ambient_rate=60")
        self.assertEqual(self.neighbor()["version"], "0.1.0")
        self.expect_sharing()
        self.wait_until_asleep()
        self.panel.play(devices.tap((0.99, 0.5)))
        wait_for(lambda: self.machine.screen("second")[:, :80].min() < 235, "our ring on its screen")
        self.wait_until_asleep()
        # It has no panel, so it drops its own ripples, and slow ones start on this screen only if they reach it.
        self.sh("pond set ripples.speed=90; pond set --socket /tmp/neighbor wall.ambient_after=1")
        self.wait_for_screen(lambda pixels: pixels.min() < 235, "its ring on ours")

    def test_a_scene_applies_to_both_and_a_koi_is_seen_across_the_join(self):
        self.restart("share.scenes = on\nwater.quality = low\nwater.leaves = 0\ndisplay.resolution = 320x240")
        self.start_neighbor("pond")
        self.sh("pond set general.scene=water")
        wait_for(lambda: self.neighbor()["scene"] == "water", "the scene on the other screen")
        self.panel.play([devices.land(0, 0.97, 0.5)])

        def has_koi_at_join():
            pixels = self.both_screens().astype(int)
            keep(pixels.astype(numpy.uint8), "Network.koi")
            is_orange = pixels[..., 0] - pixels[..., 1] > 50
            return (is_orange[:, 639] & is_orange[:, 640]).sum() > 6

        wait_for(has_koi_at_join, "a koi on both screens", seconds=55)

    def test_a_screen_that_dies_leaves_no_finger_stuck(self):
        self.panel.play([devices.land(0, 0.9, 0.5)])
        time.sleep(4)
        self.assertEqual(self.neighbor()["fingers"], 1)
        self.sh(f"kill -STOP {self.process}")
        self.addCleanup(self.sh, f"kill -CONT {self.process}")
        wait_for(lambda: self.neighbor()["fingers"] == 0, "the finger to lift", seconds=10)

    @alone
    def test_no_trouble_with_the_broker_costs_a_frame_and_sharing_resumes(self):
        # Two daemons, the broker and the flood share two emulated cores.
        self.sh("pond set display.max_fps=4")
        player, _ = self.machine.start(
            self.panel.command(devices.drag([lambda share: (0.2 + 0.6 * share, 0.2)], 900), 0.2)
        )
        self.addCleanup(self.machine.attempt, f"kill {player}")
        self.sh("head -c 3000000 /dev/urandom >/tmp/large")
        time.sleep(3)
        before = self.status()["missed_frames"]
        troubles = {
            "killed": "systemctl kill -s KILL mosquitto; systemctl stop mosquitto; sleep 3; systemctl start mosquitto",
            "stalled": "systemctl kill -s STOP mosquitto; sleep 25; systemctl kill -s CONT mosquitto",
            "flooding": f"""mosquitto_pub -h 127.0.0.1 -t {TOUCHES} -f /tmp/large --repeat 5
                mosquitto_pub -h 127.0.0.1 -t {TOUCHES} -m 'seventeen bytes!!' --repeat 20000""",
            "flooding with touches": "\n".join(
                f"mosquitto_pub -h 127.0.0.1 -t {TOUCHES} -f {self.machine.write(crowd(sender))} --repeat 300"
                for sender in range(10)),
        }
        for name, script in troubles.items():
            with self.subTest(name):
                self.sh(script)
                self.expect_sharing()
                self.assertEqual(self.status()["missed_frames"], before)
        self.assertEqual(self.main_process(), self.process)

    def test_no_network_socket_by_default_and_a_password_from_a_credential(self):
        self.addCleanup(self.sh, "rm -r /etc/mosquitto/conf.d/test.conf /etc/credstore; systemctl restart mosquitto")
        self.sh("""mosquitto_passwd -c -b /etc/mosquitto/users pond hunter2
            chown mosquitto /etc/mosquitto/users
            printf 'allow_anonymous false\\npassword_file /etc/mosquitto/users\\n' >/etc/mosquitto/conf.d/test.conf
            systemctl restart mosquitto; mkdir -pm 700 /etc/credstore; echo hunter2 >/etc/credstore/mqtt-password""")
        self.restart("mqtt.username = nobody")
        wait_for(lambda: "Check mqtt.username and the password" in self.sh("pond doctor"), "the doctor's word")
        self.restart("mqtt.username = pond")
        self.wait_for_status(lambda status: status["mqtt"].startswith("connected"), "the login")
        self.assertNotIn("hunter2", self.sh("pond check --why; pond status; pond doctor --json") + self.journal())

        def network_sockets():
            return self.sh(
                f"""for inode in $(readlink /proc/{self.process}/fd/* | sed -n 's/socket:.\\(.*\\)./\\1/p'); do
                grep -hw $inode /proc/net/tcp* /proc/net/udp* || true; done"""
            )

        self.assertNotEqual(network_sockets(), "")
        self.restart("mqtt.host = off")
        self.assertEqual(network_sockets(), "")

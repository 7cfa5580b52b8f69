"""The service and the console: what it costs, and what is left when it ends."""

import math
import time

import devices
from machine import wait_for
from wall import WallTest, alone

SCRIBBLE = devices.drag(
    [
        lambda share, j=j: (0.5 + 0.4 * math.sin(30 * share + j), 0.5 + 0.4 * math.sin(41 * share + 2 * j))
        for j in range(10)
    ],
    steps=2000,
)


class Console(WallTest):
    def terminal(self):
        return self.sh("cat /sys/class/tty/tty0/active")

    def console_text(self, number=1):
        return self.sh(f"cat /dev/vcs{number} || true")

    def expect_console(self, text, number=1):
        wait_for(lambda: text in self.console_text(number), f"'{text}' on the console")
        self.wait_for_screen(lambda pixels: pixels.mean() < 20 and pixels.max() > 100, "console")

    def type(self, word):
        for letter in word:
            self.machine.press(letter)

    def test_nothing_shows_through_and_no_key_leaks(self):
        self.wait_until_asleep()
        self.sh("echo '<0>loud' >/dev/kmsg; echo text >/dev/tty1")
        self.type("leak")
        self.machine.press("ctrl", "c")
        self.assertEqual(self.screen().min(), 255)
        self.assertNotIn("leak", self.console_text())
        self.expect_ripples_under_a_finger()

    def test_an_installer_reaches_a_login_unless_that_is_forbidden(self):
        self.addCleanup(self.sh, "chvt 1")
        self.machine.press("ctrl", "alt", "f2")
        self.expect_console("login:", number=2)
        self.type("abc")
        self.expect_console("login: abc", number=2)
        self.machine.press("ctrl", "alt", "f1")
        self.expect_ripples_under_a_finger()
        self.sh("pond set console.switching=off")
        self.machine.press("ctrl", "alt", "f2")
        self.expect_ripples_under_a_finger()
        self.assertEqual(self.terminal(), "tty1")

    def test_stopping_brings_the_login_back_and_a_kill_the_pond(self):
        self.sh(f"kill -9 {self.process}")
        self.process = wait_for(lambda: (process := self.main_process()) != self.process and process, "a restart")
        wait_for(lambda: self.machine.attempt("pond status")[0] == 0, "the new daemon")
        self.expect_ripples_under_a_finger()
        self.sh("systemctl stop pond")
        self.assertEqual(self.sh("systemctl show --value -p Result pond"), "success")
        self.expect_console("login:")
        self.type("xyz")
        self.expect_console("login: xyz")

    def test_a_first_boot_with_cloud_init_ends_with_the_pond(self):
        unit = "/run/systemd/system/cloud-init-network.service"
        stand_in = self.machine.write(
            "[Unit]\nWants=pond.service\nBefore=pond.service\n"
            "[Service]\nType=oneshot\nExecStart=systemctl --no-block start getty@tty1\n"
        )
        self.addCleanup(self.sh, f"rm -r {unit} /usr/lib/userconf-pi; systemctl daemon-reload")
        self.addCleanup(self.sh, "systemctl stop pond-first-boot")
        self.sh(f"systemctl stop pond; cp {stand_in} {unit}; mkdir /usr/lib/userconf-pi; systemctl daemon-reload")
        self.sh("systemctl start cloud-init-network")
        wait_for(lambda: self.machine.attempt("pond status")[0] == 0, "the pond")
        self.process = self.main_process()
        self.expect_ripples_under_a_finger()

    def test_started_by_hand_it_ends_with_ctrl_c_or_a_kill(self):
        self.sh("systemctl stop pond; sleep 1; systemctl stop getty@tty1")
        # A shell that stays, as a login's would, so that only Pond can have restored the console.
        session = self.machine.write(
            "pond run --socket /tmp/hand; echo ended $?; read -r line; echo got $line; sleep 99"
        )
        for ending, status in [
            (lambda: self.machine.press("ctrl", "c"), 0),
            (lambda: self.sh("pkill -9 -x pond"), 137),
        ]:
            self.sh("chown installer /dev/tty1")
            shell, _ = self.machine.start(
                "setpriv --reuid installer --regid installer --init-groups "
                f"sh -c 'exec sh {session} <>/dev/tty1 >&0 2>&0'"
            )
            self.wait_for_screen(lambda pixels: pixels.mean() > 250, "pond")
            self.type("no")
            ending()
            self.expect_console(f"ended {status}")
            self.type(["o", "k", "ret"])
            self.expect_console("got ok")
            self.sh(f"kill -- -{shell} || kill -TERM -{shell}; sleep 0.5")


class Service(WallTest):
    def test_a_typo_is_logged_and_shown_and_the_rest_holds(self):
        self.restart("ripples.lifetme = 3\nripples.speed = fast")
        self.assertIn("/etc/pond/pond.conf:5: unknown key 'ripples.lifetme'. Did you mean 'lifetime'?", self.journal())
        self.expect_ripples_under_a_finger((0.3, 0.3))
        self.wait_for_screen(lambda pixels: pixels[500:].min() < 140, "a mistake")

    def test_a_recording_plays_beside_the_live_devices(self):
        frames = [[]] * 300 + devices.tap((0.7, 0.4))
        self.sh(f"cp {self.machine.write(devices.touchscreen() + devices.events(frames))} /etc/pond/replay")
        self.override_unit("ExecStart=\nExecStart=/usr/bin/pond run --replay /etc/pond/replay")
        self.restart()
        self.expect_rings((0.7, 0.4))
        self.expect_ripples_under_a_finger()

    def test_frames_keep_to_max_fps_although_flips_finish_at_once(self):
        self.restart("display.max_fps = 15\nripples.lifetime = 60")
        start, first = time.monotonic(), self.status()
        time.sleep(4)
        frames = self.status()["frames"] - first["frames"]
        self.assertLessEqual(first["screen"]["fps"], 15.2)
        self.assertTrue(10 < frames <= 15.2 * (time.monotonic() - start) + 2, frames)


class Cost(WallTest):
    card = "virtio-gpu-pci"
    settings = "display.mode = 1920x1080\ngeneral.metrics = on"

    def setUp(self):
        self.count_allocations()
        self.panel = self.plug(devices.touchscreen())

    def expect_no_allocations(self, warm_up, gap=0.02):
        player, _ = self.machine.start(self.panel.command(SCRIBBLE, gap))
        try:
            time.sleep(warm_up)
            frames = self.status()["frames"]
            counts = self.sh("for _ in 1 2 3; do sleep 4; od -An -td8 -N8 /run/pond/allocations; done").split()
            frames, megabytes = self.status()["frames"] - frames, self.resident_megabytes()
        finally:
            self.machine.attempt(f"kill {player}")
        self.panel.play([sum(map(devices.lift, range(10)), [])])
        print(f"{megabytes:.1f} MB resident, allocations {counts} over {frames} frames ... ", end="", flush=True)
        self.assertGreater(frames, 10)
        self.assertGreater(int(counts[0]), 0)
        self.assertEqual(len(set(counts)), 1)
        return megabytes

    def test_memory_is_bounded_and_a_warm_frame_allocates_nothing(self):
        self.restart()
        self.assertEqual(self.status()["screen"]["size"], "1920x1080")
        self.assertLessEqual(self.expect_no_allocations(warm_up=12), 40)

    @alone
    def test_no_other_scene_allocates_in_a_warm_frame(self):
        for scene in ("pulse", "sparks", "rain", "lens", "shower", "water", "ink", "sand", "mist", "leaves"):
            with self.subTest(scene):
                # Building the next size down allocates too, though not in a frame.
                # The emulator cannot keep up with a larger simulation.
                size = "160x120" if scene in ("ink", "sand", "mist") else "full"
                self.restart(f"display.mode = 640x480\ndisplay.resolution = {size}\ngeneral.scene = {scene}")
                # An emulated frame can take a second. Faster reports would overflow the kernel's queue, and
                # catching up after that does allocate.
                self.expect_no_allocations(warm_up=6, gap=0.1)

"""Input devices of every kind, plugged in at any time."""

import json
import re

import devices
from devices import ABS, BTN_LEFT, BTN_TOOL_FINGER, BTN_TOOL_PEN, BTN_TOUCH, KEY, MT_X, MT_Y, REL, X, Y, place
from machine import wait_for
from wall import STATUS, WallTest


class HotplugCases:
    def test_touchscreen_arriving_late(self):
        self.panel.unplug()
        self.restart()
        self.assertIn("No touchscreen found", self.status()["problems"][0])
        self.panel = self.plug(devices.touchscreen())
        self.expect_ripples_under_a_finger()
        self.assertEqual(self.status()["problems"], [])

    def test_touchscreen_removed_mid_touch_fifty_times(self):
        description = self.machine.write(devices.touchscreen("Flaky Panel"))
        landing = self.machine.write(devices.events([devices.land(0, 0.5, 0.5)]))

        def cycle(times):
            self.sh(f"""await() {{ until {STATUS} | grep -q "$1"; do sleep 0.05; done; }}
                for _ in $(seq {times}); do
                    evemu-device {description} >/tmp/node &
                    await Flaky
                    read -r _ _ node </tmp/node
                    evemu-play "$node" <{landing}
                    await '"fingers":1'
                    kill $!
                    await '"fingers":0'
                done""")
            self.wait_until_asleep()
            return (
                int(self.sh(f"ls /proc/{self.process}/fd | wc -l")),
                *map(int, self.sh("od -An -td8 -j8 /run/pond/allocations").split()),
                # Counted page by page: the figure in `status` lags by up to 64 pages a thread.
                int(self.sh(f"awk '/^Anonymous/ {{ print $2 }}' /proc/{self.process}/smaps_rollup")),
            )

        # Otherwise the kernel may round a thread's stack up to 2 MB, at a moment of its own choosing.
        huge_pages = "/sys/kernel/mm/transparent_hugepage/enabled"
        self.sh(f"echo never >{huge_pages}")
        self.addCleanup(self.sh, f"echo always >{huge_pages}")
        self.count_allocations()
        self.restart("display.max_fps = 2\nripples.lifetime = 0.6")
        files, blocks, held, resident = before = cycle(5)
        later_files, later_blocks, later_held, later_resident = after = [cycle(10) for _ in range(5)][-1]
        print(f"descriptors, heap blocks, bytes held, resident kB: {before} to {after} ... ", end="", flush=True)
        self.assertEqual(later_files, files)
        self.assertGreater(blocks, 0)
        self.assertLessEqual(later_blocks, blocks)
        # The allocator rounds the same request up by different amounts, and spreads the same blocks over more pages.
        self.assertLessEqual(later_held, held + 1024)
        self.assertLessEqual(later_resident, resident + 256)
        self.sh("pond set display.max_fps=15 ripples.lifetime=4")
        self.expect_ripples_under_a_finger()


class Touch(HotplugCases, WallTest):
    def expect_ring_from(self, device, frames, at):
        self.wait_until_asleep()
        device.play(frames)
        self.expect_rings(at)

    def test_protocol_a_single_touch_and_a_pen(self):
        down, up = [(KEY, BTN_TOUCH, 1)], [(KEY, BTN_TOUCH, 0)]
        anonymous = self.plug(devices.describe("A", keys=[BTN_TOUCH], axes=[MT_X, MT_Y], properties=[]))
        self.expect_ring_from(anonymous, [place(0.2, 0.3) + [devices.MT_REPORT] + down, up], (0.2, 0.3))
        resistive = self.plug(devices.describe("Resistive", keys=[BTN_TOUCH], axes=[X, Y], properties=[]))
        self.expect_ring_from(resistive, [place(0.7, 0.3, X, Y) + down, up], (0.7, 0.3))
        pen = self.plug(devices.describe("Pen", keys=[BTN_TOOL_PEN, BTN_TOUCH], axes=[X, Y]))
        self.expect_ring_from(pen, [place(0.1, 0.1, X, Y), place(0.7, 0.8, X, Y) + down, up], (0.7, 0.8))

    def test_two_panels_at_once_and_no_touchpad(self):
        second = self.plug(devices.touchscreen("Second Panel"))
        self.plug(devices.describe("Pad", keys=[BTN_TOOL_FINGER, BTN_TOUCH], axes=[X, Y], properties=[devices.POINTER]))
        self.assertEqual(
            sorted(device["name"] for device in self.wait_until_asleep()["devices"]), ["Second Panel", "Test Panel"]
        )
        self.sh(f"{self.panel.command([devices.land(0, 0.2, 0.5)])}; {second.command([devices.land(0, 0.8, 0.5)])}")
        self.expect_rings((0.2, 0.5), (0.8, 0.5))

    def test_a_mouse_stands_in_only_without_a_touchscreen(self):
        mouse = self.plug(devices.describe("Mouse", keys=[BTN_LEFT], relative=[X, Y], properties=[]))
        self.assertEqual([device["kind"] for device in self.status()["devices"]], ["slots"])
        self.panel.unplug()
        click = [[(REL, X, 280), (REL, Y, -280)], [(KEY, BTN_LEFT, 1)], [(KEY, BTN_LEFT, 0)]]
        self.expect_ring_from(mouse, click, (0.7, 0.3))

    def test_dropped_events_leave_no_finger_stuck(self):
        self.panel.play([devices.land(0, 0.2, 0.2)])
        self.sh(f"kill -STOP {self.process}")
        flood = [devices.move(1, 0.4 + step % 2 / 10, 0.5) for step in range(4000)]
        self.panel.play([devices.lift(0), devices.land(1, 0.5, 0.5), *flood, devices.move(1, 0.8, 0.7)], gap=0)
        self.sh(f"kill -CONT {self.process}")
        self.assertEqual(self.wait_until_asleep()["fingers"], 1)
        self.panel.play([[(ABS, MT_Y, 3000)], devices.lift(1)])
        self.expect_rings((0.8, 0.3))
        self.assertEqual(self.status()["fingers"], 0)

    def add_udev_rule(self, assignment):
        rule = self.machine.write(f'ATTRS{{name}}=="Test Panel", {assignment}\n')
        apply = "udevadm control --reload; udevadm trigger -c change -s input; udevadm settle"
        self.sh(f"cp {rule} /etc/udev/rules.d/99-test.rules; {apply}")
        self.addCleanup(self.sh, f"rm -f /etc/udev/rules.d/99-test.rules; {apply}")

    def test_udevs_matrix_and_the_settings_that_replace_it(self):
        self.add_udev_rule('ENV{LIBINPUT_CALIBRATION_MATRIX}="-1 0 1 0 1 0"')
        self.expect_ripples_under_a_finger((0.3, 0.8), shown_at=(0.7, 0.8))
        self.sh("pond set 'touch.matrix=1 0 0 0 0.5 0' touch.swap_xy=on touch.invert_y=on")
        self.expect_ripples_under_a_finger((0.3, 0.8), shown_at=(0.8, 0.35))

    def test_udevs_matrix_of_nine_numbers(self):
        self.add_udev_rule('ENV{LIBINPUT_CALIBRATION_MATRIX}="-1 0 1 0 -1 1 0 0 1"')
        self.expect_ripples_under_a_finger((0.25, 0.25), shown_at=(0.75, 0.75))

    def expect_problem(self, words):
        wait_for(lambda: any(words in problem for problem in self.status()["problems"]), words)

    def test_a_udev_matrix_that_cannot_be_read_is_reported(self):
        self.add_udev_rule('ENV{LIBINPUT_CALIBRATION_MATRIX}="-1,0,1,0,1,0"')
        self.expect_problem("LIBINPUT_CALIBRATION_MATRIX")

    def test_a_panel_with_a_pen_bit_and_its_silent_mouse(self):
        self.panel.unplug()
        self.plug(devices.describe("Panel Mouse", keys=[BTN_LEFT], axes=[X, Y], properties=[]))
        keys = [BTN_TOOL_PEN, BTN_TOUCH]
        self.panel = self.plug(devices.describe("Panel", keys=keys, axes=[X, Y], properties=[]))
        tap = [place(0.25, 0.5, X, Y) + [(KEY, key, 1) for key in keys], [(KEY, key, 0) for key in keys]]
        self.expect_ring_from(self.panel, tap, (0.25, 0.5))
        self.panel.unplug()
        self.panel = self.plug(devices.describe("Pressed", keys=keys, axes=[X, Y, devices.PRESSURE], properties=[]))
        self.expect_problem("touch.device = Pressed")

    def test_doctor_names_a_live_ghost(self):
        self.panel.play(devices.tap((0.5, -3)))
        self.expect_problem("ghost")
        self.assertIn("(5000, -30000)", self.sh("pond doctor"))

    def test_a_device_that_udev_ignores_can_be_forced(self):
        self.add_udev_rule('ENV{LIBINPUT_IGNORE_DEVICE}="1"')
        self.assertNotIn("Test Panel", self.sh("pond status"))
        self.sh("pond set 'touch.device=test panel'")
        self.expect_ripples_under_a_finger()

    def test_live_touches_and_their_recording_agree(self):
        listener, log = self.machine.start("pond touches --record /tmp/panel.evemu")
        wait_for(lambda: "listening" in log.read_text(), "pond touches")
        new_id_without_a_lift = [(ABS, devices.TRACKING_ID, 77), *place(0.9, 0.1)]
        self.panel.play([devices.land(0, 0.25, 0.5), devices.move(0, 0.3, 0.5), new_id_without_a_lift])
        self.sh(f"sleep 0.5; kill {listener}; while [ -e /proc/{listener} ]; do sleep 0.1; done")

        def story(text):
            touches = [json.loads(line) for line in text.splitlines() if line.startswith("{")]
            return [(touch["phase"], touch["id"], touch["x"]) for touch in touches]

        expected = [("began", 1, 0.25), ("moved", 1, 0.3), ("ended", 1, 0.3), ("began", 2, 0.9), ("ended", 2, 0.9)]
        self.assertEqual(story(log.read_text()), expected)
        self.assertEqual(story(self.sh("pond touches /tmp/panel.evemu")), expected)
        self.plug(self.sh("cat /tmp/panel.evemu; rm /tmp/panel.evemu") + "\n")
        self.assertEqual(len(self.status()["devices"]), 2)

    def calibrate(self, distort):
        _, log = self.machine.start("sh -c 'pond calibrate; echo status $?'")
        for step in range(1, 6):
            target = wait_for(lambda: re.search(rf"target {step} of 5, at (\S+) (\S+)\n", log.read_text()), "a target")
            if step == 2:
                self.wait_for_screen(lambda pixels: pixels[72, 704, 0] < 60, "target")
            self.panel.play(devices.tap(distort(step, float(target[1]), float(target[2]))))
        return wait_for(lambda: "status" in log.read_text() and log.read_text(), "the result")

    def test_calibration_with_the_service_running_and_without(self):
        def crooked(step, x, y):
            return 0.9 - 0.8 * y, 0.05 + 0.85 * x

        refusal = self.calibrate(lambda step, x, y: (0.5, 0.9) if step == 2 else crooked(step, x, y))
        self.assertRegex(refusal, "do not fit(.|\n)*status 1")
        self.expect_ripples_under_a_finger()
        self.assertIn("status 0", self.calibrate(crooked))
        self.expect_ripples_under_a_finger(crooked(0, 0.3, 0.7), shown_at=(0.3, 0.7))

        self.sh("systemctl stop pond")
        self.assertIn("status 0", self.calibrate(lambda step, x, y: (1 - x, y)))
        self.sh("systemctl start pond; pond set --reset")
        self.process = self.main_process()
        self.expect_ripples_under_a_finger((0.7, 0.7), shown_at=(0.3, 0.7))

    def test_calibration_of_a_panel_whose_ranges_are_swapped(self):
        def units(step, x, y):
            return x * 800 / devices.UNITS, y * 480 / devices.UNITS

        self.panel.unplug()
        ranges = {X: (0, 479), Y: (0, 799), MT_X: (0, 479), MT_Y: (0, 799)}
        self.panel = self.plug(devices.touchscreen("Swapped Panel", ranges=ranges))
        self.wait_until_asleep()
        self.panel.play(devices.tap(units(0, 0.95, 0.5)))
        self.expect_problem("leave the range")
        matrix = re.search(r"touch.matrix = (.*)\n(.|\n)*status 0", self.calibrate(units))[1]
        for found, wanted in zip(matrix.split(), [0.6, 0, 0, 0, 1.6667, 0], strict=True):
            self.assertAlmostEqual(float(found), wanted, delta=0.01)
        self.expect_ripples_under_a_finger(units(0, 0.75, 0.5), shown_at=(0.75, 0.5))
        self.assertEqual(self.status()["problems"], [])

    def test_doctor_tells_an_ordinary_user_which_groups_to_join(self):
        report = self.sh("setpriv --reuid visitor --regid visitor --clear-groups pond doctor")
        self.assertIn("sudo adduser $USER video", report)
        self.assertIn("sudo adduser $USER input", report)


class TouchOnVirtio(HotplugCases, WallTest):
    card = "virtio-gpu-pci"

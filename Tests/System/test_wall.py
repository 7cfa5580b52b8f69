"""Life on a wall, under the shipped unit: live control, ambient drops, night, switches, the menu and the watchdog."""

import time

import devices
from devices import KEY
from machine import wait_for
from wall import PALETTE, WallTest, alone, ring_center

AS_VISITOR = "setpriv --reuid visitor --regid visitor"
ZONES = "/usr/share/zoneinfo"


class Control(WallTest):
    def test_a_change_fades_in_survives_a_restart_and_can_be_reset(self):
        self.assertIn("lost at reboot", self.sh("pond set ripples.background=204060"))
        self.wait_for_screen(lambda pixels: 0x20 < pixels[0, 0, 0] < 0xF0, "fading")
        self.sh("systemctl restart pond")
        self.wait_for_screen(lambda pixels: list(pixels[0, 0]) == [0x20, 0x40, 0x60], "kept")
        self.sh("pond set --reset")
        self.wait_for_screen(lambda pixels: pixels.min() == 255, "reset")
        self.write_settings("ripples.background = 000000")
        self.sh("systemctl reload pond")
        self.wait_for_screen(lambda pixels: pixels.max() == 0, "reloaded")

    def test_only_root_and_the_group_may_use_the_socket(self):
        self.assertEqual(self.sh("stat -c '%a %G' /run/pond/control"), "660 pond")
        status, output = self.machine.attempt(f"{AS_VISITOR} --clear-groups pond set ripples.speed=9")
        self.assertEqual((status, "permission denied" in output), (1, True))
        self.expect_ripples_under_a_finger()
        self.assertRegex(self.sh(f"{AS_VISITOR} --groups pond pond status"), r"touch to flip +[0-9.]+ ms median")

    def test_a_full_or_read_only_disk_is_named_and_the_change_applies(self):
        self.addCleanup(self.sh, "systemctl stop pond; umount /var/lib/pond")
        self.sh("systemctl stop pond; mount -t tmpfs -o size=128k,uid=pond,gid=pond,mode=755 full /var/lib/pond")
        self.restart()
        self.sh("head -c 131072 /dev/zero >/var/lib/pond/filler")
        for color, cause in [("000000", "no space left"), ("ffffff", "read-only file system")]:
            status, output = self.machine.attempt(f"pond set ripples.background={color}")
            self.assertEqual(status, 1)
            self.assertRegex(output, f"cannot save in /var/lib/pond: {cause}.*The change applies")
            self.wait_for_screen(lambda pixels: pixels[0, 0, 0] == int(color[:2], 16), cause)
            self.assertIn("store.unsaved", self.status()["problem_ids"])
            self.sh("mount -o remount,ro /var/lib/pond")
        self.sh("mount -o remount,rw /var/lib/pond; rm /var/lib/pond/filler")
        self.wait_for_status(lambda status: not status["has_problem"], "the save to be tried again")
        self.assertRegex(self.sh("pond check --why"), r"ripples.background = FFFFFF +# /var/lib/pond/pond.db")

    def test_only_the_ponds_own_user_can_read_what_is_stored(self):
        self.sh("pond set wall.menu_pin=90817263")
        self.assertEqual(self.sh("stat -c '%a %U' /var/lib/pond /var/lib/pond/pond.db"), "700 pond\n600 pond")
        output = self.sh(f"{AS_VISITOR} --groups pond pond check 2>&1")
        self.assertEqual(("use sudo" in output, "90817263" in output), (True, False))

    @alone
    def test_clients_that_stall_flood_or_send_rubbish_cost_no_frame(self):
        self.restart("display.max_fps = 8\nripples.lifetime = 120\nripples.speed = 2")
        time.sleep(2)
        before = self.status()
        self.sh("""connect='socat -u - UNIX:/run/pond/control'
            for _ in $(seq 30); do (printf stat; sleep 8) | $connect & done
            for _ in $(seq 10); do
                head -c 3000000 /dev/urandom | $connect || true
                head -c 3000000 /dev/zero | $connect || true
                yes status | timeout 2 $connect || true
            done
            for _ in $(seq 100); do echo status | $connect || true; done
            wait""")
        after = self.status()
        self.assertGreater(after["frames"], before["frames"] + 50)
        self.assertEqual(after["missed_frames"], before["missed_frames"])

    def test_the_watchdog_restarts_a_hung_loop_and_leaves_an_idle_one(self):
        self.wait_until_asleep()
        time.sleep(40)
        self.assertEqual(self.main_process(), self.process)
        self.sh(f"kill -STOP {self.process}")
        self.process = wait_for(
            lambda: (process := self.main_process()) != self.process and process, "the watchdog", 70, 2
        )
        self.assertIn("Watchdog timeout", self.sh("journalctl -u pond -n 30"))
        wait_for(lambda: self.machine.attempt("pond status")[0] == 0, "the new daemon")
        self.expect_ripples_under_a_finger()


class Life(WallTest):
    def expect_dark(self):
        frames = self.wait_for_status(lambda status: status["state"] == "dark", "darkness")["frames"]
        time.sleep(2)
        self.assertEqual(self.screen().max(), 0)
        # The black frame itself may still have been on its way.
        self.assertLessEqual(self.status()["frames"], frames + 1)

    def test_ambient_drops_and_the_playlist(self):
        self.wait_until_asleep()
        self.sh("pond set wall.ambient_after=1 wall.ambient_rate=120")
        self.wait_for_status(lambda status: status["ripples"] >= 4, "drops")
        self.wait_for_screen(lambda pixels: pixels.min() < 230, "drops")
        self.sh("pond set 'wall.playlist=ripples rain' wall.playlist_every=5")
        self.wait_for_screen(lambda pixels: pixels.mean() < 20, "rain")
        self.wait_for_screen(lambda pixels: pixels.mean() > 250, "ripples again")

    def test_night_needs_a_clock_that_was_set_and_follows_summer_time(self):
        self.addCleanup(self.sh, f"date -s @$(cat /sys/class/rtc/rtc0/since_epoch); ln -sf {ZONES}/UTC /etc/localtime")
        self.addCleanup(self.sh, "rm -rf /run/systemd/timesync")
        # The clocks go forward at 02:00, into the night.
        self.sh(f"ln -sf {ZONES}/Europe/Berlin /etc/localtime; date -s '2031-03-30 01:00'")
        self.restart("wall.night = 1am - 7am\nwall.wake_for = 5")
        self.assertIn("the time is not known", self.sh("pond status"))
        self.wait_for_screen(lambda pixels: pixels[0, 0, 0] == 255, "lit")
        self.sh("mkdir /run/systemd/timesync; touch /run/systemd/timesync/synchronized; date -s '2031-03-30 01:59:45'")
        self.sh("pond set wall.night=02:30-07:00")
        self.assertEqual(self.status()["night"], "day")
        self.expect_dark()
        self.panel.play(devices.tap((0.5, 0.5)))
        self.wait_for_screen(lambda pixels: pixels[0, 0, 0] == 255, "woken")
        self.expect_dark()

    def test_a_battery_clock_is_believed_and_the_output_can_be_switched_off(self):
        self.restart("wall.night = 00:00-23:59\ndisplay.power_off = on\nwall.wake_for = 30")
        enabled = "cat /sys/class/drm/card*-Virtual-*/enabled"
        wait_for(lambda: self.sh(enabled) == "disabled", "the output to go off")
        self.panel.play(devices.tap((0.5, 0.5)))
        self.expect_ripples_under_a_finger()

    def test_brightness_uses_a_backlight_where_there_is_one(self):
        self.sh("pond set display.brightness=50%")
        self.wait_for_screen(lambda pixels: pixels[0, 0, 0] == 128, "dim pixels")
        # This kernel has no backlight, so a folder stands in, with the rights that pond.rules gives.
        light = "/sys/class/backlight/panel"
        self.addCleanup(self.sh, "systemctl stop pond; umount /sys/class/backlight")
        self.sh(
            f"""mount -t tmpfs light /sys/class/backlight; mkdir {light}
            echo 200 | tee {light}/max_brightness {light}/brightness
            chgrp video {light}/brightness; chmod g+w {light}/brightness"""
        )
        self.restart("display.brightness = 0.5\nwall.dark_after = 8")
        wait_for(lambda: self.sh(f"cat {light}/brightness") == "100", "half the backlight")
        self.wait_for_screen(lambda pixels: pixels[0, 0, 0] == 255, "full pixels")
        self.expect_dark()
        self.assertEqual(self.sh(f"cat {light}/brightness"), "0")
        self.assertEqual(self.sh(f"systemctl stop pond; cat {light}/brightness"), "100")

    def test_switches_make_ripples_and_a_held_one_draws(self):
        pad = self.plug(devices.describe("Big Buttons", keys=[0x130, 0x131], properties=[]))
        self.sh("pond set switches.enabled=on")
        self.wait_until_asleep()
        pad.play([[(KEY, 0x130, 1), (KEY, 0x131, 1)], [(KEY, 0x130, 0), (KEY, 0x131, 0)]])
        self.expect_rings((0.22, 0.5), (0.7065, 0.3109))
        self.machine.press("spc")
        self.wait_for_screen(lambda pixels: ring_center(pixels, PALETTE[2]), "a key")
        pad.play([[(KEY, 0x130, 1)]])
        self.wait_for_status(lambda status: status["ripples"] > 60, "a path")
        self.wait_for_screen(lambda pixels: ring_center(pixels, PALETTE[0]), "a path")
        pad.unplug()
        self.assertEqual(self.wait_until_asleep()["fingers"], 0)

    def test_the_menu_opens_and_changes_the_scene(self):
        self.sh("pond set wall.menu=on")
        self.panel.play([devices.land(0, 0.03, 0.03)])
        self.wait_for_screen(lambda pixels: pixels[80, 180].max() < 60, "mark")
        self.panel.play([devices.lift(0), *devices.tap((180 / 800, 99 / 600))])
        self.wait_for_screen(lambda pixels: pixels[300, 50].max() < 70, "panel")
        self.panel.play(devices.tap((0.57, 0.19)))
        self.wait_for_status(lambda status: status["scene"] == "rain", "the fourth scene")
        self.wait_for_screen(lambda pixels: pixels[550:].mean() < 20, "panel over rain")
        self.assertIn("general.scene = rain", self.sh("pond check"))

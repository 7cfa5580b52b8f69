"""The life of an installation, in order, on one arm64 machine."""

import json
import os
import re
import shutil
import subprocess

from PIL import Image

import devices
from machine import PROJECT, wait_for
from pi import GUEST, Pi
from wall import WallTest

SETTINGS = "[ripples]\nspeed = 6\nlifetime = 10\n"
PLACES = [(0.25, 0.4), (0.7, 0.6)]
STATE = """import hashlib, pathlib, sqlite3
for path in sorted(filter(pathlib.Path.is_file, pathlib.Path("/var/lib/pond").rglob("*"))):
    if path.name == "upgraded":  # The package's own mark, which spares an upgraded wall the welcome.
        continue
    if path.read_bytes().startswith(b"SQLite"):
        copy = sqlite3.connect(":memory:")
        sqlite3.connect(f"file:{path}?mode=ro", uri=True).backup(copy)
        if path.name == "visits.db":  # The day's end is worked out anew at each start, to within a second.
            copy.execute("UPDATE today SET ends = 0")
        print(path, sorted(copy.iterdump()))
    else:
        print(path, hashlib.sha256(path.read_bytes()).hexdigest())
"""


class Installation(WallTest):
    @classmethod
    def setUpClass(cls):
        cls.machine = Pi()
        cls.addClassCleanup(cls.machine.close)
        shutil.copy(os.environ["POND_PACKAGE"], cls.machine.share / "pond.deb")

    def setUp(self):
        pass

    def status(self):
        return json.loads(self.sh("pond status --json"))

    def is_active(self, unit):
        return self.machine.attempt(f"systemctl is-active {unit}")[0] == 0

    def wait_for_login(self):
        wait_for(lambda: self.machine.attempt("pgrep -t tty1 -x bash")[0] == 0, "a login on tty1", 120, pause=2)

    def type_at_the_screen(self, script):
        """Returns what the script printed. It has to end well, and not be hung up on."""
        self.wait_for_login()
        output = self.machine.write("")
        self.machine.type("sh " + self.machine.write(f"({script}) >{output} 2>&1; echo ended $? >>{output}"))
        log = self.machine.share / os.path.basename(output)
        wait_for(lambda: re.search(r"ended \d", log.read_text()), "the typed command", 900)
        self.assertIn("ended 0", log.read_text())
        return log.read_text()

    def expect_pond(self):
        wait_for(lambda: self.is_active("pond"), "the service", 120, pause=2)
        self.process = self.main_process()
        self.assertEqual(self.wait_until_showing()["kernel"], "neon")
        self.assertFalse(self.is_active("getty@tty1"))
        self.assertEqual(self.sh(f"ps -o user= -p {self.process}"), "pond")
        if self.status().get("welcome"):
            # With no touchscreen, the welcome may already have put up a code for a phone, which would stay.
            self.sh("pond set wall.welcome=off; systemctl restart pond")
            self.process = self.main_process()
        self.wait_for_screen(lambda pixels: pixels.mean() > 240, "the pond")

    def expect_page(self):
        self.sh("pond set web.address=127.0.0.1; pond pair")
        fetch = "import urllib.request; print(urllib.request.urlopen('http://127.0.0.1:7663/main.js').read().decode())"
        self.assertEqual(self.sh(f'python3 -c "{fetch}"'), (PROJECT / "Web/main.js").read_text().strip())
        self.sh("pond pair --forget; pond set --reset")

    def expect_console(self):
        self.assertFalse(self.is_active("pond"))
        self.assertIn("hello", self.type_at_the_screen("echo hello"))
        self.wait_for_screen(lambda pixels: pixels.mean() < 60 and pixels.max() > 100, "the console")

    def expect_backlight_to_go_dark(self):
        """Only the package's udev rule lets the service write it."""
        def wait_for_light(value):
            wait_for(lambda: self.sh("cat /sys/class/backlight/*/actual_brightness") == value, f"backlight {value}")
        self.sh("pond set wall.dark_after=1")
        wait_for_light("0")
        self.sh("pond set --reset")
        wait_for_light("1")

    def stored(self):
        """Every file of the state. A database's bytes may change at any start, so its rows stand for it."""
        script = self.machine.write(STATE)
        return self.sh(f"python3 {script}")

    def expect_kept(self):
        self.assertEqual(self.sh("cat /etc/pond/pond.conf"), SETTINGS.strip())
        self.assertEqual(self.stored(), type(self).state)

    def install_release(self, version):
        shutil.copy(f"{os.environ['POND_RELEASED_PACKAGES']}/pond_{version}_arm64.deb", self.machine.share / "old.deb")
        self.sh("dpkg --purge pond; dpkg --install /share/old.deb; systemctl start pond")
        # Over a login on the first console, the package restarts the pond some seconds later.
        wait_for(lambda: not self.is_active("pond-start"), "the package's own start", 120, pause=2)
        self.sh(f"cp {self.machine.write(SETTINGS)} /etc/pond/pond.conf; systemctl reload pond")
        self.expect_pond()
        self.assertEqual(self.status()["version"], version)

    def test_1_apt_typed_on_the_first_console_finishes_and_then_the_pond_starts(self):
        self.assertEqual(self.sh("getconf PAGESIZE"), "16384")
        # A second command shows that the wait covers more than the one dpkg.
        output = self.type_at_the_screen("apt install -y /share/pond.deb && sleep 3 && apt-get check")
        self.assertIn("The pond takes the first console", output)
        self.assertEqual(self.sh("dpkg-query -W -f '${Status}' pond"), "install ok installed")
        self.assertIn("from a phone, run: sudo pond pair", output)
        self.expect_pond()
        self.expect_page()
        self.expect_backlight_to_go_dark()

    def test_2_it_boots_into_the_pond_and_a_touch_makes_ripples(self):
        self.sh(f"cp {self.machine.write(SETTINGS)} /etc/pond/pond.conf")
        self.machine.reboot()
        self.expect_pond()
        self.panel = self.plug(devices.touchscreen())
        self.wait_until_asleep()
        self.panel.play(devices.tap(*PLACES))
        self.expect_rings(*PLACES)
        self.expect_backlight_to_go_dark()

    def test_3_an_upgrade_restarts_it_and_keeps_settings_and_state(self):
        self.sh("pond set ripples.width=3")
        type(self).state = self.stored()
        self.assertRegex(self.state, r"pond\.db .*ripples\.width.*\s+\S+pond\.db\.copy .*ripples\.width")
        subprocess.run(
            "dpkg-deb -R pond.deb ../newer && sed -i '/^Version:/s/$/+1/' ../newer/DEBIAN/control && "
            "dpkg-deb -Zgzip -z1 -b ../newer newer.deb >/dev/null", shell=True, cwd=self.machine.share, check=True)
        before = self.main_process()
        self.sh("dpkg --install /share/newer.deb")
        self.assertTrue(self.is_active("pond"))
        self.assertNotEqual(self.main_process(), before)
        self.expect_pond()
        self.expect_kept()
        self.assertIn("ripples.width = 3", self.sh("pond check"))

    def test_4_removing_gives_the_console_back_and_purging_leaves_nothing(self):
        self.sh("dpkg --remove pond")
        self.expect_console()
        self.expect_kept()
        self.sh("dpkg --purge pond")
        self.assertEqual(self.leftovers(), "")

    def test_5_a_source_build_installs_and_goes_the_same_way(self):
        source = self.machine.share / "source"
        for folder in ("Scripts", "Systemd", "Config", "Web", "Sources/Services"):
            shutil.copytree(PROJECT / folder, source / folder)
        # Compiling under emulation would take hours, so the package's program stands in for the build.
        self.sh("""cd /share/source; mkdir -p .build/standalone/release /tmp/tools
            dpkg-deb --fsys-tarfile ../pond.deb | tar -xO ./usr/bin/pond >.build/standalone/release/pond
            printf '#!/bin/sh\\necho Swift version 6.0\\n' >/tmp/tools/swift; ln -s /bin/true /tmp/tools/apt-get
            chmod +x /tmp/tools/swift .build/standalone/release/pond""")
        self.type_at_the_screen("PATH=/tmp/tools:$PATH /share/source/Scripts/install")
        self.expect_pond()
        self.assertEqual(self.sh(f"readlink /proc/{self.process}/exe"), "/usr/local/bin/pond")
        self.expect_page()
        self.assertEqual(self.sh("systemctl is-enabled pond"), "enabled")
        self.sh("HOME=/root /share/source/Scripts/install --purge")
        self.expect_console()
        self.assertEqual(self.leftovers(), "")

    def test_6_the_first_release_is_upgraded_with_all_that_it_saved(self):
        self.install_release("0.1.0")
        self.panel = self.plug(devices.touchscreen())
        self.sh("pond set ripples.width=3 'wall.night=3:00-3:01' 'mqtt.name=Zoë; #1'")
        _, said = self.machine.start("pond calibrate")
        for number in range(1, 6):
            line = wait_for(lambda: said.read_text().partition(f"target {number} of 5, at ")[2], "a target", 120)
            x, y = map(float, line.split()[:2])
            self.panel.play(devices.tap((1 - x, y)))
        wait_for(lambda: "touch.matrix" in said.read_text(), "the calibration", 120)
        saved = [line for line in self.sh("pond check --why").splitlines() if "state.conf" in line]

        self.sh("dpkg --force-confold --install /share/pond.deb")
        self.expect_pond()
        status = self.wait_until_asleep(120)
        self.assertNotEqual(status["version"], "0.1.0")
        self.assertEqual((len(saved), status["problems"]), (3, []))
        after = [line for line in self.sh("pond check --why").splitlines() if "pond.db" in line]
        self.assertEqual(*[[line.rpartition(" # ")[0].strip() for line in lines] for lines in (after, saved)])
        self.panel.play(devices.tap(*[(1 - x, y) for x, y in PLACES]))
        self.expect_rings(*PLACES)

    def test_7_the_second_release_is_upgraded_with_its_phone_photo_logo_and_profiles(self):
        def ask(token, path, body=""):
            return json.loads(self.sh(f"python3 /share/phone {token} {path} {body}"))

        def status_with_a_panel():
            self.plug(devices.touchscreen())
            self.wait_for_status(lambda status: "No touchscreen" not in str(status["problems"]), "the panel")
            return ask(token, "status")

        def expect_photo():
            self.wait_for_screen(lambda pixels: abs(pixels[240, 400] - (20, 60, 200)).max() < 10, "the photo")

        shutil.copy(GUEST / "phone", self.machine.share)
        Image.new("RGB", (800, 480), (20, 60, 200)).save(self.machine.share / "photo.png")
        Image.new("RGB", (90, 60), (250, 0, 0)).save(self.machine.share / "logo.png")
        self.install_release("0.2.0")
        self.sh("pond set web.address=127.0.0.1")
        code = json.loads(self.sh("pond pair --json"))["code"]
        token = ask("none", "pair", self.machine.write(f"code={code}"))["token"]
        photo = ask(token, "pictures", "/share/photo.png")["name"]
        logo = ask(token, "logos", "/share/logo.png")["name"]
        self.sh("pond set ripples.width=3; pond profile save 'Zoë; #1'")
        self.sh(f"pond set general.scene=lens lens.picture={photo} overlay.logo={logo}; pond profile save Ben")
        expect_photo()
        files = "cd /var/lib/pond; sha256sum photos/* logos/*"
        stored = self.sh(files)

        self.sh("dpkg --force-confold --install /share/pond.deb")
        self.process = self.main_process()
        expect_photo()
        self.wait_for_screen(lambda pixels: (pixels[..., 0] > 180).sum() > 500, "the logo")
        status = status_with_a_panel()
        self.assertNotEqual(status["version"], "0.2.0")
        self.assertEqual((status["problems"], bool(status.get("welcome")), self.sh(files)), ([], False, stored))
        self.sh("pond profile use 'Zoë; #1'")
        self.assertIn("ripples.width = 3", self.sh("pond check"))
        self.expect_pond()
        self.doCleanups()
        self.machine.reboot()
        self.expect_pond()
        self.sh("pond profile use Ben")
        expect_photo()
        self.assertEqual(status_with_a_panel()["problems"], [])

    def leftovers(self):
        return self.sh("find /etc /usr/bin /usr/libexec /usr/local /usr/lib/systemd /usr/lib/udev /var/lib "
                       "-name 'pond*' -o -name '*-pond*'")

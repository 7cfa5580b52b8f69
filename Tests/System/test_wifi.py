"""The card's network, under the shipped unit and rules: NetworkManager on one radio, a router and a phone on others."""

import re
import shutil
import subprocess

import devices
from machine import PROJECT, SCREENS, Machine, keep, wait_for
from radios import Phone, Router
from wall import WallTest

HOTSPOT = "http://192.0.2.1:7663"
# Markup, a line break and a byte that is no UTF-8.
HOME = b"<b>Home\n\xff"
PASSWORD = "correct horse"
CARD = {
    "usr/lib/systemd/system/pond.service.d/card.conf": "[Service]\nEnvironment=POND_CARD=1\n",
    "usr/lib/systemd/system/pond-erase.service": "[Service]\nType=oneshot\nExecStart=touch /run/erased\n",
    "etc/NetworkManager/conf.d/test.conf": "[keyfile]\nunmanaged-devices=interface-name:wlan1;interface-name:wlan2\n",
    "etc/hostname": "pond-1a2b\n",
}


class CardMachine(Machine):
    guest = "POND_WIFI_MACHINE"
    files = CARD

    def lay_out_build(self):
        super().lay_out_build()
        files = self.share / "files"
        shutil.copytree(PROJECT / "Systemd/card/network", files, dirs_exist_ok=True)
        shutil.copy(PROJECT / "Systemd/pond-polkit.rules", files / "usr/share/polkit-1/rules.d/50-pond.rules")
        for path, text in self.files.items():
            (files / path).parent.mkdir(parents=True, exist_ok=True)
            (files / path).write_text(text)


class WifiMachine(CardMachine):
    files = {**CARD, "etc/modules-load.d/radios.conf": "mac80211_hwsim\n"}

    def wait_for_boot(self):
        super().wait_for_boot()
        self.router = Router(self, "router", "wlan1")
        self.phone = Phone(self, "phone", "wlan2")


class Wifi(WallTest):
    machine_type = WifiMachine
    kernel_options = "mac80211_hwsim.radios=3"
    has_blanks = False
    size = (800, 480)
    settings = "display.max_fps = 4\nwall.menu = on"

    def setUp(self):
        self.router, self.phone = self.machine.router, self.machine.phone
        self.router.switch_off()
        self.phone.switch_off()
        self.sh("rm -f /run/jar /etc/NetworkManager/system-connections/*; nmcli connection reload")
        super().setUp()
        # NetworkManager lists the last test's router until several scans have missed it.
        scan = "nmcli -g SSID device wifi list --rescan yes"
        wait_for(lambda: not self.sh(scan), "an empty list of networks", 180, pause=1)

    def wait_for_wifi(self, state):
        return self.wait_for_status(lambda status: status["wifi"] == state, f"the state {state}", 180)

    def codes(self, name, count):
        """Those that the screen shows in turn, as another library reads them."""

        def read():
            keep(self.screen(), f"Wifi.{name}")
            command = ["zbarimg", "--quiet", "--raw", "--nodbus", SCREENS / f"Wifi.{name}.png"]
            return subprocess.run(command, capture_output=True, text=True).stdout.splitlines()

        def only(start):
            return wait_for(lambda: len(found := read()) == 1 and found[0].startswith(start) and found, start, 120, 1)

        if count == 1:
            return only("http")
        first = only("WIFI:")
        self.panel.play(devices.tap((0.5, 0.5)))
        return first + only("http")

    def join_hotspot(self, code):
        self.phone.join(*re.fullmatch("WIFI:T:WPA;S:(.*);P:(.*);;", code).groups())

    def pair(self, url):
        page, _, code = url.partition("/#")
        self.phone.ask(f"{page}/api/pair", {"code": code})
        return page

    def pair_over_the_hotspot(self):
        self.sh("pond pair")
        hotspot, url = self.codes("hotspot", 2)
        self.join_hotspot(hotspot)
        self.assertEqual(self.pair(url), HOTSPOT)
        return hotspot

    def ports(self):
        """All but those of DHCP's clients."""
        return {line.split()[4] for line in self.sh("ss -Hltun").splitlines() if not re.search(r":(68|546) ", line)}

    def profiles(self):
        return self.sh("ls /etc/NetworkManager/system-connections").split()

    def test_from_no_network_to_a_router_that_goes_and_comes_back(self):
        self.router.switch_on(HOME, PASSWORD)
        self.wait_for_wifi("idle")
        self.assertEqual(self.ports(), set())
        hotspot = self.pair_over_the_hotspot()
        self.assertEqual(self.sh("nmcli -g 802-11-wireless-security.pmf connection show pond-hotspot"), "1")

        probe = "http://connectivitycheck.example/generate_204"
        self.assertEqual(self.phone.fetch(probe)[0], 302)
        self.assertIn("second code", self.phone.fetch(probe, options="-L")[1])
        self.phone.fetch("http://192.0.2.1/stay")
        self.assertEqual(self.phone.fetch(probe)[0], 204)

        state = self.phone.ask(f"{HOTSPOT}/api/time", {"seconds": 2210198400, "zone": "Asia/Tokyo"})
        self.assertEqual(state["values"]["wall.time_zone"], "Asia/Tokyo")
        self.phone.ask(f"{HOTSPOT}/api/wifi/country", {"country": "JP"})
        wait_for(lambda: "country JP" in self.sh("iw reg get"), "the country")
        self.phone.ask(f"{HOTSPOT}/api/name", {"name": "Zoë’s room"})
        self.wait_for_status(lambda status: status["local_name"] == "zoes-room.local", "the name")
        by_name = self.pair("http://zoes-room.local:7663/#" + self.phone.ask(f"{HOTSPOT}/api/pass", {})["code"])

        (network,) = self.phone.ask(f"{by_name}/api/wifi")["networks"]
        self.assertEqual((network["name"], network["security"]), ("<b>Home\ufffd\ufffd", "wpa2"))
        self.phone.ask(f"{HOTSPOT}/api/wifi/join", {"id": network["id"], "password": "wrong horse"})
        self.wait_for_wifi("hotspot")
        self.assertEqual(self.codes("wrong", 2), [hotspot, f"{by_name}/"])
        self.join_hotspot(hotspot)
        self.assertIn("was wrong", self.phone.ask(f"{HOTSPOT}/api/wifi")["failure"])
        self.assertEqual(self.profiles(), [])

        self.phone.ask(f"{HOTSPOT}/api/wifi/join", {"id": network["id"], "password": PASSWORD})
        self.wait_for_wifi("joined")
        (url,) = self.codes("joined", 1)
        self.phone.join(HOME, PASSWORD)
        address = wait_for(lambda: self.phone.look_up("zoes-room.local"), "the wall's name")
        self.assertTrue(url.startswith(f"http://{address}:7663/#"), url)

        def status_by_name():
            resolve = f"--resolve zoes-room.local:7663:{self.phone.look_up('zoes-room.local')}"
            return self.phone.fetch(f"{by_name}/api/status", options=resolve)[0]

        self.assertEqual(status_by_name(), 200)
        self.assertNotIn(PASSWORD, self.sh("journalctl -b -o cat"))
        self.assertEqual(len(self.profiles()), 1)

        # The password is on the disk, and the router gives another address when it is back.
        self.router.switch_off()
        self.sh("systemctl restart NetworkManager")
        self.wait_for_wifi("idle")
        self.router.switch_on(HOME, PASSWORD, network="192.168.8")
        self.wait_for_wifi("joined")
        self.phone.join(HOME, PASSWORD)
        wait_for(lambda: status_by_name() == 200, "the page at its new address")
        self.expect_sleep()

        page = f"http://{self.phone.look_up('zoes-room.local')}:7663"
        self.pair(re.search(r"http\S+", self.sh("pond pair"))[0])
        self.phone.ask(f"{page}/api/wifi/forget", {"id": network["id"]})
        self.wait_for_wifi("hotspot")
        self.assertEqual((self.codes("forgotten", 2)[0], self.profiles()), (hotspot, []))
        self.assertEqual(self.main_process(), self.process)

    def test_a_hidden_network_is_tried_again_after_a_failed_handshake(self):
        self.router.switch_on("Attic", PASSWORD, is_hidden=True)
        self.pair_over_the_hotspot()
        self.assertEqual(self.phone.ask(f"{HOTSPOT}/api/wifi")["networks"], [])
        self.phone.ask(f"{HOTSPOT}/api/wifi/join", {"name": "Attic", "password": PASSWORD})
        self.assertEqual(self.wait_for_wifi("joined")["wifi_network"], "Attic")
        failures = "journalctl -u NetworkManager | grep -c \"failed (reason 'no-secrets'\" || true"
        before = self.sh(failures)
        self.router.switch_on("Attic", "still starting", is_hidden=True)
        wait_for(lambda: self.sh(failures) != before, "NetworkManager to give up", 240, pause=3)
        self.router.switch_on("Attic", PASSWORD, is_hidden=True)
        self.wait_for_wifi("joined")

    def test_an_open_network_has_no_page_and_the_hotspot_ends_with_the_daemon(self):
        self.router.switch_on("Cafe")
        hotspot = self.pair_over_the_hotspot()
        self.phone.ask(f"{HOTSPOT}/api/wifi/join", {"name": "Cafe"})
        self.wait_for_wifi("joined")
        wait_for(lambda: not self.ports(), "every port to close")
        self.sh("systemctl restart pond")
        self.wait_for_wifi("joined")
        self.assertEqual(self.ports(), set())
        self.sh("pond do hotspot")
        self.assertEqual(self.codes("reopened", 2), [hotspot, f"http://{self.sh('uname -n')}.local:7663/"])
        self.join_hotspot(hotspot)
        self.assertEqual(self.phone.ask(f"{HOTSPOT}/api/status")["wifi"], "hotspot")
        self.sh("systemctl restart pond")
        self.assertEqual(self.wait_for_wifi("joined")["wifi_network"], "Cafe")

    def test_the_daemon_may_erase_and_shut_down_and_no_more(self):
        as_pond = "setpriv --reuid pond --regid pond --clear-groups"
        for command in ("systemctl start getty@tty5", "systemctl stop pond-erase", "nmcli networking off"):
            status, words = self.machine.attempt(f"{as_pond} {command}")
            self.assertTrue(status and re.search("authentication|authorized|denied", words, re.I), words)
        self.assertEqual(self.machine.attempt("pond do erase")[0], 2)
        self.sh("pond do erase --yes")
        wait_for(lambda: self.machine.attempt("test -e /run/erased")[0] == 0, "the erasing unit")

        # With the package it erases by itself, and starts again.
        self.override_unit("Environment=POND_CARD=0")
        self.restart()
        self.sh("pond set general.scene=rain; mkdir /var/lib/pond/photos; touch /var/lib/pond/photos/mine.jpg")
        self.sh("chown -R pond /var/lib/pond; pond do erase --yes")
        wait_for(lambda: self.main_process() not in (0, self.process), "a new start")
        wait_for(lambda: self.machine.attempt("pond status")[0] == 0, "the daemon")
        # Fontconfig keeps its list of the system's fonts there.
        self.assertEqual((self.status()["scene"], self.sh("ls -A -I .cache /var/lib/pond")), ("ripples", ""))


class ShuttingDown(WallTest):
    # Apart from the others' machine, which it would end.
    machine_type = CardMachine
    has_blanks = False
    size = Wifi.size
    settings = Wifi.settings

    def setUp(self):
        self.restart()

    def test_the_owner_shuts_the_wall_down(self):
        self.machine.start("pond do shut-down --yes")
        wait_for(lambda: self.machine.qemu.poll() is not None, "the power to go", 180)
        self.assertIn("Power down", self.machine.console())

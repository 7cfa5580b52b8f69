"""Trackers: two senders that others wrote, into `pond touches`; and one into the shipped unit."""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
import unittest

from host import POND
from machine import wait_for
from wall import WallTest

sys.path.append(os.environ["POND_SENDERS"])
import pythontuio  # noqa: E402


def free_port():
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Senders(unittest.TestCase):
    def setUp(self):
        self.port = free_port()
        self.options = ["--config", "/dev/null", "--set", "tuio.enabled=on", "--set", "tuio.address=127.0.0.1"]
        self.options += ["--set", f"tuio.port={self.port}"]

    def touches(self, send):
        with subprocess.Popen([POND, "touches", *self.options], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as pond:
            while b"listening" not in pond.stderr.readline():
                self.assertIsNone(pond.poll())
            send()
            time.sleep(1)
            pond.send_signal(signal.SIGINT)
            lines = [json.loads(line) for line in pond.stdout]
        return [(line["phase"], line["id"], line["x"], line["y"], line.get("size")) for line in lines]

    def test_python_tuio(self):
        def send():
            server = pythontuio.TuioServer("127.0.0.1", self.port)
            cursor, blob = pythontuio.Cursor(0), pythontuio.Blob(1)
            blob.position, blob.dimension = (0.25, 0.5), (0.09, 0.04)
            server.cursors, server.blobs = [cursor], [blob]
            for cursor.position in [(0.25, 0.5), (0.25, 0.5), (0.75, 0.125)]:
                server.send_bundle()
            server.cursors, server.blobs = [], []
            server.send_bundle()
            server.blobs = [blob]
            server.send_bundle()

        self.assertEqual(self.touches(send), [
            ("began", 1, 0.25, 0.5, 0.06), ("moved", 1, 0.75, 0.125, 0.06), ("ended", 1, 0.75, 0.125, 0.06),
            ("began", 2, 0.25, 0.5, 0.06), ("ended", 2, 0.25, 0.5, 0.06)])

    def test_liblo_tools_with_lone_messages_and_with_bundles(self):
        def send():
            for words in ["siff set 4 0.5 0.25", "siff set 4 0.5 0.75", "s alive"]:
                subprocess.run(["oscsend", "127.0.0.1", str(self.port), "/tuio/2Dcur", *words.split()], check=True)
            with tempfile.NamedTemporaryFile("w") as file:
                file.write("0.00000001 /tuio2/frm iiis 7 0 0 table\n0.00000001 /tuio2/ptr iiiff 2 0 0 0.125 0.5\n")
                file.write("0.00000001 /tuio2/alv i 2\n0.10000000 /tuio2/frm iiis 8 0 0 table\n")
                file.write("0.10000000 /tuio2/alv i 9\n")
                file.flush()
                subprocess.run(["oscsendfile", "127.0.0.1", str(self.port), file.name], check=True)

        self.assertEqual(self.touches(send), [
            ("began", 1, 0.5, 0.25, None), ("moved", 1, 0.5, 0.75, None), ("ended", 1, 0.5, 0.75, None),
            ("began", 2, 0.125, 0.5, None), ("ended", 2, 0.125, 0.5, None)])

    def test_the_doctor_names_what_it_hears_and_a_port_that_is_taken(self):
        server = pythontuio.TuioServer("127.0.0.1", self.port)
        command = [POND, "doctor", "--json", "--socket", "/none", *self.options]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as doctor:
            while doctor.poll() is None:
                server.send_bundle()
                time.sleep(0.1)
            self.assertIn("@127.0.0.1, not calibrated", json.load(doctor.stdout)["trackers"])
        with socket.socket(type=socket.SOCK_DGRAM) as holder:
            holder.bind(("127.0.0.1", self.port))
            self.assertIn(b"change tuio.port", subprocess.run(command, stdout=subprocess.PIPE).stdout)


class Floor(WallTest):
    def send(self, *places):
        """The datagram is python-tuio's, sent from within the machine."""
        server = pythontuio.TuioServer()
        for number, place in places:
            server.cursors.append(pythontuio.Cursor(number))
            server.cursors[-1].position = place
        server.send = lambda bundle: self.sh(f"socat -u {self.machine.write(bundle.dgram)} UDP:127.0.0.1:3333")
        server.send_bundle()
        server._sock.close()

    def test_a_tracker_makes_ripples_is_calibrated_by_standing_and_lets_the_pond_sleep(self):
        def seen(x, y):
            return (0.1 + 0.8 * x) / (1 + 0.3 * y), (0.1 + y) / (1 + 0.3 * y)

        self.sh("pond set tuio.enabled=on")
        self.wait_until_asleep()
        self.send((0, (0.25, 0.75)))
        self.expect_rings((0.25, 0.75))
        self.send()
        _, said = self.machine.start("pond calibrate")
        for number in range(1, 6):
            line = wait_for(lambda: said.read_text().partition(f"target {number} of 5, at ")[2], "a target")
            self.send((number, seen(*map(float, line.split()[:2]))))
        wait_for(lambda: "perspective = " in said.read_text(), "the result")
        self.sh("systemctl restart pond")
        self.process = self.main_process()
        self.wait_until_showing()
        self.wait_until_asleep()
        self.send((9, seen(0.7, 0.3)))
        self.expect_rings((0.7, 0.3))
        self.send()
        self.assertIn("@127.0.0.1, calibrated", self.sh("pond doctor || true"))
        self.expect_sleep()

    def test_a_mask_and_the_mirror_reach_the_screen(self):
        self.sh("pond set mask.shape=circle mask.x=30% mask.size=60% display.mirror=on")
        self.wait_for_screen(lambda pixels: pixels[300, 560].min() == 255 and pixels[:, :370].max() == 0, "a disc")

"""Kills during saves. These run on this machine, whose disk is real, with its screens and panels hidden."""

import pathlib
import random
import socket
import subprocess
import tempfile
import time
import unittest

from machine import PROJECT, wait_for

POND = str(PROJECT / ".build/release/pond")
HIDE_DEVICES = 'for class in drm graphics input; do mount -t tmpfs none /sys/class/$class 2>/dev/null; done; exec "$@"'


class Saves(unittest.TestCase):
    def test_two_hundred_kills_leave_the_old_or_the_new(self):
        chance, outcomes, saved = random.Random(1), {"old": 0, "new": 0}, "40"
        with tempfile.TemporaryDirectory(dir=PROJECT / ".build") as folder, tempfile.TemporaryDirectory() as sockets:
            options, path = ["--config", "/dev/null", "--state", folder], f"{sockets}/control"
            for value in map(str, range(100, 300)):
                command = ["unshare", "--mount", "sh", "-c", HIDE_DEVICES, "-", POND, "run", *options, "--socket", path]
                with subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as daemon:
                    with socket.socket(socket.AF_UNIX) as client:
                        try:
                            wait_for(lambda: client.connect_ex(path) == 0, "the daemon", pause=0.01)
                            before = {file: file.stat().st_mtime_ns for file in pathlib.Path(folder).iterdir()}
                            client.sendall(f"set\tripples.speed={value}\tsparks.rate={value}\n".encode())
                            self.wait_for_writing(folder, before)
                            time.sleep(chance.random() ** 3 * 0.01)
                        finally:
                            daemon.kill()
                printed = subprocess.run([POND, "check", *options], check=True, capture_output=True, text=True).stdout
                settings = dict(line.split(" = ") for line in printed.splitlines())
                self.assertIn(settings["ripples.speed"], (saved, value))
                self.assertEqual(settings["ripples.speed"] == value, settings["sparks.rate"] == value)
                saved = settings["ripples.speed"]
                outcomes["new" if saved == value else "old"] += 1
        print(f"{outcomes} ... ", end="", flush=True)
        self.assertTrue(all(outcomes.values()), "no kill fell inside a save")

    @staticmethod
    def wait_for_writing(folder, before):
        def has_begun():
            try:
                return {file: file.stat().st_mtime_ns for file in pathlib.Path(folder).iterdir()} != before
            except FileNotFoundError:
                return True
        wait_for(has_begun, "the save", pause=0)

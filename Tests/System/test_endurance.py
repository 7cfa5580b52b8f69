"""Kills during saves, a month on a wall, and a long recording. These run on this machine."""

import os
import pathlib
import random
import socket
import subprocess
import tempfile
import time
import unittest

import devices
from host import POND, settings_in_force, start_daemon
from machine import PROJECT, wait_for


class Saves(unittest.TestCase):
    def test_two_hundred_kills_leave_the_old_or_the_new(self):
        chance, outcomes, saved = random.Random(1), {"old": 0, "new": 0}, "40"
        with tempfile.TemporaryDirectory(dir=PROJECT / ".build") as folder, tempfile.TemporaryDirectory() as sockets:
            options, path = ["--config", "/dev/null", "--state", folder], f"{sockets}/control"
            for value in map(str, range(100, 300)):
                with start_daemon(*options, "--socket", path) as daemon:
                    with socket.socket(socket.AF_UNIX) as client:
                        try:
                            wait_for(lambda: client.connect_ex(path) == 0, "the daemon", pause=0.01)
                            before = {file: file.stat().st_mtime_ns for file in pathlib.Path(folder).iterdir()}
                            client.sendall(f"set\tripples.speed={value}\tsparks.rate={value}\n".encode())
                            self.wait_for_writing(folder, before)
                            time.sleep(chance.random() ** 3 * 0.01)
                        finally:
                            daemon.kill()
                settings = settings_in_force(*options)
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


class Memory(unittest.TestCase):
    def test_thirty_days_leave_memory_flat(self):
        # Otherwise glibc keeps up to a megabyte of what was freed, which would hide a leak or look like one.
        tidy = {**os.environ, "MALLOC_MMAP_THRESHOLD_": "4096", "MALLOC_TRIM_THRESHOLD_": "0", "MALLOC_TOP_PAD_": "0"}
        # Its caches of small freed blocks take weeks to fill, and pin the pages that they lie in.
        tidy["GLIBC_TUNABLES"] = "glibc.malloc.tcache_count=0:glibc.malloc.mxfast=0"
        printed = subprocess.check_output([PROJECT / ".build/release/Soak"], text=True, env=tidy)
        days = [int(line.split()[2]) for line in printed.splitlines()]
        print(
            f"heap {max(days[:10])} kB in the first ten days, {max(days[20:])} kB in the last ... ", end="", flush=True
        )
        self.assertEqual(len(days), 30)
        self.assertLessEqual(max(days[20:]), max(days[:10]) + 64)

    def test_a_recording_ten_times_as_long_takes_no_more_memory(self):
        costs = []
        for taps in (20_000, 200_000):
            with tempfile.NamedTemporaryFile("w") as recording:
                recording.write(devices.touchscreen() + devices.events(devices.tap((0.5, 0.5)) * taps))
                recording.flush()
                # A child of this process would inherit its peak, so a small one stands between.
                measure = ["/usr/bin/time", "-f", "%U %M", POND, "touches", "--config", os.devnull, recording.name]
                result = subprocess.run(
                    measure, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
                )
                costs.append([float(number) for number in result.stderr.split()])
        print(f"seconds and kB: {costs} ... ", end="", flush=True)
        self.assertLessEqual(costs[1][1], costs[0][1] + 1024)

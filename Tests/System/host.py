"""The daemon on this machine, for what needs a real disk or a large peer and no screen."""

import subprocess

from machine import PROJECT

POND = str(PROJECT / ".build/release/pond")
HIDE_DEVICES = 'for class in drm graphics input; do mount -t tmpfs none /sys/class/$class 2>/dev/null; done; exec "$@"'


def start_daemon(*options):
    """With this machine's screens and panels hidden from it."""
    command = ["unshare", "--mount", "sh", "-c", HIDE_DEVICES, "-", POND, "run", *options]
    return subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def settings_in_force(*options):
    return dict(
        line.split(" = ") for line in subprocess.check_output([POND, "check", *options], text=True).splitlines()
    )

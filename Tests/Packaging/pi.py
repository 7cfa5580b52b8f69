"""A QEMU machine with a Pi 5's CPU and page size, a backlight, a disk that lasts over a reboot, and no Pond on it."""

import os
import pathlib
import shutil
import subprocess
import tempfile
import time

from machine import Machine, connect

GUEST = pathlib.Path(__file__).resolve().parent / "guest"
BOARD = ["qemu-system-aarch64", "-M", "virt", "-cpu", "cortex-a76", "-accel", "tcg", "-smp", "2", "-m", "1024",
         "-nodefaults", "-display", "none"]
MODULES = ["virtio_pci", "virtio_blk", "crc32c_generic", "ext4", "9pnet_virtio", "9p"]


def make_initramfs(root, folder):
    for name in ("bin", "modules", "root"):
        (folder / name).mkdir(parents=True)
    shutil.copy(root / "usr/bin/busybox", folder / "bin")
    shutil.copy(GUEST / "init", folder)
    version = next(root.glob("usr/lib/modules/*")).name
    steps = subprocess.check_output(
        ["modprobe", "--dirname", root, "--set-version", version, "--show-depends", "-a", *MODULES], text=True)
    paths = dict.fromkeys(pathlib.Path(step.split()[1]) for step in steps.splitlines() if step.startswith("insmod"))
    for path in paths:
        (folder / "modules" / path.stem).write_bytes(subprocess.check_output(["xz", "-dcf", path]))
    (folder / "order").write_text("".join(f"{path.stem}\n" for path in paths))
    subprocess.run(f"find . | cpio --quiet -o -H newc >{folder}.cpio", shell=True, cwd=folder, check=True)
    return f"{folder}.cpio"


def make_device_tree(path):
    """The board's own, with a backlight on a spare GPIO pin."""
    subprocess.run([*BOARD, "-machine", f"dumpdtb={path}"], check=True, capture_output=True)
    pins = subprocess.check_output(["fdtget", path, "/pl061@9030000", "phandle"], text=True).strip()
    subprocess.run(["fdtput", "-p", "-ts", path, "/backlight", "compatible", "gpio-backlight"], check=True)
    subprocess.run(["fdtput", path, "/backlight", "gpios", pins, "5", "0"], check=True)
    return path


class Pi(Machine):
    def __init__(self):
        root = pathlib.Path(os.environ["POND_MACHINE"])
        self.folder = pathlib.Path(tempfile.mkdtemp(prefix="pond-pi-"))
        self.share = self.folder / "share"
        self.count = 0
        self.share.mkdir()
        shutil.copy(GUEST / "first-boot", self.share)
        subprocess.run(["mke2fs", "-q", "-t", "ext4", "-d", root, self.folder / "disk", "2G"], check=True,
                       stdout=subprocess.DEVNULL)
        self.qemu = subprocess.Popen([
            *BOARD, "-dtb", make_device_tree(self.folder / "board.dtb"), "-device", "virtio-gpu-pci,xres=800,yres=480",
            "-device", "virtio-keyboard-pci", "-drive", f"file={self.folder}/disk,format=raw,if=virtio,cache=unsafe",
            "-kernel", next(root.glob("boot/vmlinuz-*")), "-initrd", make_initramfs(root, self.folder / "initramfs"),
            "-append", "console=tty3 quiet mitigations=off systemd.debug_shell=ttyAMA0 systemd.getty_auto=no",
            "-virtfs", f"local,path={self.share},mount_tag=share,security_model=none",
            "-serial", f"unix:{self.folder}/shell,server=on,wait=on",
            "-qmp", f"unix:{self.folder}/qmp,server=on,wait=off",
        ], stderr=subprocess.DEVNULL)
        try:
            self.shell = connect(self.folder / "shell")
            with connect(self.folder / "qmp") as link:
                self.monitor = link.makefile("rw")
            self.ask_qemu("qmp_capabilities")
            self.wait_for_boot()
        except BaseException:
            self.close()
            raise

    def wait_for_boot(self):
        """The screen and the keyboard come long after the boot's target, under emulation."""
        self.shell.settimeout(900)
        super().wait_for_boot()
        self.run("udevadm settle --timeout=600")

    def reboot(self):
        self.shell.sendall(b"systemctl reboot; exec sleep 600\n")
        while '"RESET"' not in self.monitor.readline():
            pass
        self.shell.setblocking(False)
        try:
            while self.shell.recv(4096):
                pass
        except BlockingIOError:
            self.wait_for_boot()

    def type(self, line):
        """On the keyboard, at whatever is on the screen."""
        names = {" ": "spc", "/": "slash", "\n": "ret"}
        for letter in line + "\n":
            # Down and up at once: a slow guest would repeat a key that is held.
            key = {"type": "qcode", "data": names.get(letter, letter)}
            self.ask_qemu("input-send-event", events=[
                {"type": "key", "data": {"down": down, "key": key}} for down in (True, False)])
            time.sleep(0.3)

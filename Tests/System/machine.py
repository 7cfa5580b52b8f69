"""A QEMU machine with the build installed, a root shell on a serial port, and a view of its screen."""

import json
import os
import pathlib
import re
import shutil
import socket
import subprocess
import tempfile
import time

import numpy
from PIL import Image

PROJECT = pathlib.Path(__file__).resolve().parents[2]
SCREENS = PROJECT / ".build/screens"
INSTALLED = {
    ".build/release/pond": "usr/bin/pond",
    "Systemd/pond.service": "usr/lib/systemd/system/pond.service",
    "Systemd/pond-first-boot.service": "usr/lib/systemd/system/pond-first-boot.service",
    "Systemd/pond.sysusers": "usr/lib/sysusers.d/pond.conf",
    "Config/pond.conf": "etc/pond/pond.conf",
    **{f"Web/{file.name}": f"usr/share/pond/web/{file.name}" for file in (PROJECT / "Web").iterdir()},
    **{
        f"Translations/{file.name}": f"usr/share/pond/translations/{file.name}"
        for file in (PROJECT / "Translations").glob("*.po")
    },
}


def wait_for(condition, what, seconds=40, pause=0.2):
    """Returns the condition's first true value. Emulated time is elastic, so tests wait and never just sleep."""
    end = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > end:
            raise AssertionError(f"gave up after {seconds} s waiting for {what}")
        time.sleep(pause)
    return value


def connect(path):
    link = socket.socket(socket.AF_UNIX)
    wait_for(lambda: link.connect_ex(str(path)) == 0, "QEMU to start")
    link.settimeout(240)
    return link


class Machine:
    is_hung = False
    # The variable that names its root folder.
    guest = "POND_MACHINE"

    def __init__(self, card, size, kernel_options="", more_cards=(), has_blanks=False):
        root = pathlib.Path(os.environ[self.guest])
        kernel = pathlib.Path(os.environ["POND_BLANK_KERNEL"]) if has_blanks else root
        self.folder = pathlib.Path(tempfile.mkdtemp(prefix="pond-machine-"))
        self.share = self.folder / "share"
        self.count = 0
        self.lay_out_build()
        self.qemu = subprocess.Popen(
            [
                "qemu-system-x86_64",
                "-accel",
                "tcg",
                "-cpu",
                "max",
                "-smp",
                "2",
                "-m",
                "1024",
                "-nodefaults",
                "-display",
                "none",
                "-device",
                f"{card},xres={size[0]},yres={size[1]}",
                "-kernel",
                str(next(kernel.glob("boot/vmlinuz-*"))),
                "-initrd",
                f"{kernel}.initramfs",
                "-append",
                # Now and then the emulator trips a kernel up in its first seconds. That one then starts again.
                "console=ttyS1 quiet panic=1 mitigations=off systemd.debug_shell=ttyS0 "
                # At random addresses each process is translated anew, until the emulator stalls to clear its cache.
                "norandmaps "
                # For a trace to have names, the kernel would patch its running scheduler, which trips it up too.
                f"trace_options=norecord-cmd {kernel_options}",
                "-virtfs",
                f"local,path={root},mount_tag=root,security_model=none,readonly=on",
                "-virtfs",
                f"local,path={self.share},mount_tag=share,security_model=none",
                "-serial",
                f"unix:{self.folder}/shell,server=on,wait=on",
                "-serial",
                f"file:{self.folder}/console",
                "-qmp",
                f"unix:{self.folder}/qmp,server=on,wait=off",
                *more_cards,
            ],
            stderr=subprocess.DEVNULL,
        )
        try:
            self.shell = connect(self.folder / "shell")
            with connect(self.folder / "qmp") as link:
                self.monitor = link.makefile("rw")
            self.ask_qemu("qmp_capabilities")
            self.wait_for_boot()
        except BaseException:
            print(self.console())
            self.close()
            raise

    def lay_out_build(self):
        # These are opened at their first use, so the program itself does not name them.
        late = [
            f"/usr/lib/x86_64-linux-gnu/lib{name}"
            for name in ("heif.so.1", "lcms2.so.2", "pangocairo-1.0.so.0", "webpdemux.so.2")
        ]
        linked = subprocess.check_output(["ldd", PROJECT / ".build/release/pond", *late], text=True)
        libraries = late + re.findall(r"=> (/\S+)", linked)
        files = {PROJECT / source: target for source, target in INSTALLED.items()}
        files.update({path: "usr/lib/x86_64-linux-gnu/" + os.path.basename(path) for path in libraries})
        for source, target in files.items():
            # The guest's own copy of a library is the one that fits the rest of it.
            if not os.path.exists(f"{os.environ[self.guest]}/{target}"):
                (self.share / "files" / target).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(source, self.share / "files" / target)
        # alsa-lib knows no device's name without these.
        shutil.copytree("/usr/share/alsa", self.share / "files/usr/share/alsa", ignore=shutil.ignore_patterns("ucm*"))
        shutil.copy(PROJECT / "Tests/System/guest/install", self.share)

    def wait_for_boot(self):
        self.read_until(rb"# ")
        wait_for(lambda: self.attempt("systemctl is-active multi-user.target")[0] == 0, "the boot", 240, pause=2)

    def close(self):
        self.qemu.kill()
        self.qemu.wait()
        for link in (getattr(self, "shell", None), getattr(self, "monitor", None)):
            if link:
                link.close()
        shutil.rmtree(self.folder)

    def console(self):
        """What the kernel has printed, unless this machine prints it on its screen."""
        log = self.folder / "console"
        return log.read_text(errors="replace") if log.exists() else ""

    def read_until(self, pattern):
        seen = b""
        while not (match := re.search(pattern, seen)):
            try:
                more = self.shell.recv(4096)
            except TimeoutError:
                self.is_hung = True
                raise AssertionError(f"the machine does not answer\n{self.console()[-4000:]}") from None
            if not more:
                raise AssertionError("the machine has stopped")
            seen += more
        return match

    def write(self, content):
        """Returns the guest's path of a new file."""
        self.count += 1
        (self.share / str(self.count)).write_bytes(content.encode() if isinstance(content, str) else content)
        return f"/share/{self.count}"

    def attempt(self, script):
        """Runs a shell script as root, and returns its status and all that it printed."""
        assert not self.is_hung, "the machine hung earlier"
        path = self.write(script)
        self.shell.sendall(f"sh -e {path} >{path}.out 2>&1 </dev/null; echo done-{self.count}-$?-\n".encode())
        status = int(self.read_until(rb"done-%d-(\d+)-" % self.count)[1])
        return status, (self.share / f"{self.count}.out").read_text(errors="replace").strip()

    def run(self, script):
        status, output = self.attempt(script)
        assert status == 0, f"'{script}' ended with {status}: {output}"
        return output

    def start(self, script):
        """Leaves a command running, and returns its process ID and the host's path of what it prints."""
        log = self.write("")
        return int(self.run(f"setsid {script} >{log} 2>&1 & echo $!")), self.share / os.path.basename(log)

    def ask_qemu(self, command, **arguments):
        self.monitor.write(json.dumps({"execute": command, "arguments": arguments}) + "\n")
        self.monitor.flush()
        while "return" not in (reply := json.loads(self.monitor.readline())):
            assert "error" not in reply, reply
        return reply["return"]

    def press(self, *keys):
        self.ask_qemu("send-key", keys=[{"type": "qcode", "data": key} for key in keys])
        time.sleep(0.15)

    def screen(self, device=None):
        """What is really on the screen, as rows of RGB."""
        self.ask_qemu("screendump", filename=f"{self.folder}/screen.ppm", **({"device": device} if device else {}))
        _, size, _, data = (self.folder / "screen.ppm").read_bytes().split(b"\n", 3)
        width, height = map(int, size.split())
        # Some versions of QEMU pad each row to four bytes, which PPM does not allow.
        rows = numpy.frombuffer(data, numpy.uint8).reshape(height, -1)
        return rows[:, : width * 3].reshape(height, width, 3).copy()


def keep(pixels, name):
    SCREENS.mkdir(parents=True, exist_ok=True)
    Image.fromarray(pixels).save(SCREENS / f"{name}.png")

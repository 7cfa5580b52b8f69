"""Every instruction that Raster runs in one frame of `pond bench`, in the order in which QEMU ran them."""

import array
import bisect
import os
import re
import subprocess

TRANSLATION = re.compile(rb"^0x([0-9a-f]+):  ([0-9a-f]{8})  ", re.M)
EXECUTION = re.compile(rb"^Trace \S+ \S+ \[[0-9a-f]+/([0-9a-f]+)/", re.M)


def output(*call, given=None):
    return subprocess.run(call, input=given, stdout=subprocess.PIPE, text=True, check=True).stdout


class Program:
    def __init__(self, sysroot, path):
        self.path = path
        self.qemu = ["qemu-aarch64", "-cpu", "cortex-a53", "-L", sysroot]
        pages = output(*self.qemu, "-d", "page", "-D", "/dev/stdout", path, "--version")
        self.base = int(re.search(r"start_code +0x(\w+)", pages)[1], 16)
        headers = output("llvm-objdump-19", "--private-headers", path)
        self.base -= int(re.search(r"LOAD .* vaddr 0x(\w+) .*\n.* flags r-x", headers)[1], 16)
        rows = [line.split(maxsplit=2) for line in output("llvm-nm-19", "-n", "--defined-only", path).splitlines()]
        rows = [row for row in rows if row[1] in "tTW" and not re.match(r"\$[xd]", row[2])]
        self.starts = [self.base + int(row[0], 16) for row in rows]
        self.names = output("swift", "demangle", "--compact", given="\n".join(row[2] for row in rows)).splitlines()
        stubs = output("llvm-objdump-19", "-d", "--section=.plt", path)
        self.clock = self.base + int(re.search(r"^(\w+) <clock_gettime@plt>", stubs, re.M)[1], 16)

    def function(self, address):
        return self.names[bisect.bisect(self.starts, address) - 1]

    def logged_ranges(self):
        """Only Raster's code: a scene's paints a floor before the first frame, and logging that takes an hour."""
        own = [index for index, name in enumerate(self.names)
               if "Raster.NEONKernel" in name or name.startswith("Raster.Band.")]
        ranges, start = [f"{self.clock:#x}+4"], self.starts[own[0]]
        # QEMU tries every range for every block, so there are few: all but what a painter calls for each pixel.
        for index in range(own[0], own[-1]):
            if self.names[index].startswith(("Raster.Picture.subscript", "Raster.Color.")):
                ranges += [f"{start:#x}..{self.starts[index] - 1:#x}"] if start < self.starts[index] else []
                start = self.starts[index + 1]
        return ",".join([*ranges, f"{start:#x}..{self.starts[own[-1] + 1] - 1:#x}"])


class Frame:
    """`blocks` are the addresses that straight runs of code began at, and `code` has each run's assembly."""

    def __init__(self, program, arguments):
        self.blocks = array.array("Q")
        words = {}
        reading, writing = os.pipe()
        qemu = subprocess.Popen([
            *program.qemu, "-d", "in_asm,exec,nochain", "-dfilter", program.logged_ranges(), "-D", f"/dev/fd/{writing}",
            program.path, "bench", *arguments, "--frames", "2", "--threads", "1",
        ], pass_fds=[writing], stdout=subprocess.DEVNULL)
        os.close(writing)
        # The benchmark reads the clock before and after each frame, and the second frame is a warm one.
        readings = 0
        with open(reading, "rb") as log:
            while text := log.read(1 << 22):
                while not text.endswith(b"\n") or not text[text.rfind(b"\n", 0, -1) + 1:].startswith(b"Trace"):
                    if not (line := log.readline()):
                        break
                    text += line
                for translation in text.split(b"\nIN:")[1:]:
                    rows = TRANSLATION.findall(translation[:translation.find(b"\n\n")])
                    words[int(rows[0][0], 16)] = [word.decode() for _, word in rows]
                for index, part in enumerate(text.split(b"/%016x/" % program.clock)):
                    readings += index > 0
                    if readings == 3:
                        self.blocks.extend(int(address, 16) for address in EXECUTION.findall(part))
        if qemu.wait() != 0 or readings != 4:
            raise SystemExit(f"estimate-pi: 'pond bench {' '.join(arguments)}' did not give two frames.")
        assembly = disassembled({word for block in set(self.blocks) for word in words[block]})
        self.code = {block: [assembly[word] for word in words[block]] for block in set(self.blocks)}


def disassembled(words):
    words = list(words)
    listing = output("llvm-mc-19", "--disassemble", "-triple=aarch64", given="\n".join(
        " ".join(f"{byte:#x}" for byte in bytes.fromhex(word)[::-1]) for word in words))
    lines = [line.strip() for line in listing.splitlines() if not line.strip().startswith((".", "//"))]
    assert len(lines) == len(words)
    # llvm-mca guesses 100 cycles for a call, but here the called function follows: calls and returns are only jumps.
    return dict(zip(words, (re.sub(r"^bl(r?)\t", r"b\1\t", re.sub("^ret$", "br x30", line)) for line in lines)))

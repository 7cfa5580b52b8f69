"""The instructions of one frame of `pond bench`, as QEMU ran them: those that the cores share, and the rest."""

import array
import bisect
import collections
import os
import re
import subprocess

TRANSLATION = re.compile(rb"^0x([0-9a-f]+):  ([0-9a-f]{8})  ", re.M)
EXECUTION = re.compile(rb"^Trace (\d+): \S+ \[[0-9a-f]+/([0-9a-f]+)/", re.M)
CORES = 4
# What a frame runs outside Raster. The rest of Scenes paints before the first frame, and logging that takes an hour.
BOOKKEEPING = [f"Scenes.{name}." for name in (
    "Stirring", "Waves", "PondLife", "Koi", "WaterScene", "WaveTrain", "FlashGuard", "FlashWindows", "FlashHold",
    "Pouring", "InkStroke",
)] + ["Tools.ScribbleWorkload.", "Raster.Flow.", "Raster.StreamSolver.", "Raster.InkField."]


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
        # Workers wakes its threads with a broadcast, and the one that finishes a job sends a signal.
        self.sharing, self.finishing = (
            self.base + int(re.search(rf"^(\w+) <{name}@plt>", stubs, re.M)[1], 16)
            for name in ("pthread_cond_broadcast", "pthread_cond_signal"))
        # Not clock_gettime, which waiting threads call too.
        self.clock = next(start for start, name in zip(self.starts, self.names) if ".Instant.now.getter" in name)

    def function(self, address):
        return self.names[bisect.bisect(self.starts, address) - 1]

    def logged_ranges(self):
        own = [index for index, name in enumerate(self.names)
               if "Raster.NEONKernel" in name or name.startswith("Raster.Band.")]
        ranges = [f"{stub:#x}+4" for stub in (self.clock, self.sharing, self.finishing)]
        for prefix in BOOKKEEPING:
            found = [index for index, name in enumerate(self.names) if name.startswith(prefix)]
            # A file's functions lie together. Stragglers in other files would take in all that lies between.
            runs = [[]]
            for index in found:
                runs += [[]] if runs[-1] and index - runs[-1][-1] > 12 else []
                runs[-1].append(index)
            if run := max(runs, key=len):
                ranges.append(f"{self.starts[run[0]]:#x}..{self.starts[run[-1] + 1] - 1:#x}")
        start = self.starts[own[0]]
        # QEMU tries every range for every block, so there are few: all but what a painter calls for each pixel.
        for index in range(own[0], own[-1]):
            if self.names[index].startswith(("Raster.Picture.subscript", "Raster.Color.")):
                ranges += [f"{start:#x}..{self.starts[index] - 1:#x}"] if start < self.starts[index] else []
                start = self.starts[index + 1]
        return ",".join([*ranges, f"{start:#x}..{self.starts[own[-1] + 1] - 1:#x}"])


class Frame:
    """`blocks` are the addresses that straight runs of code began at, and `code` has each run's assembly.
    `serial` are those of the blocks that ran while the other cores had nothing to do."""

    def __init__(self, program, arguments):
        self.serial, threads = array.array("Q"), collections.defaultdict(lambda: array.array("Q"))
        words = {}
        reading, writing = os.pipe()
        qemu = subprocess.Popen([
            *program.qemu, "-d", "in_asm,exec,nochain", "-dfilter", program.logged_ranges(), "-D", f"/dev/fd/{writing}",
            program.path, "bench", *arguments, "--frames", "2", "--threads", str(CORES),
        ], pass_fds=[writing], stdout=subprocess.DEVNULL)
        os.close(writing)
        # The benchmark reads the clock before and after each frame, and the second frame is a warm one.
        readings, is_shared = 0, False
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
                    for thread, text_address in EXECUTION.findall(part) if readings == 3 else []:
                        address = int(text_address, 16)
                        if address in (program.sharing, program.finishing):
                            is_shared = address == program.sharing
                        else:
                            (threads[thread] if is_shared else self.serial).append(address)
        self.shared = sum(threads.values(), array.array("Q"))
        self.blocks = self.serial + self.shared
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

"""Run by Scripts/estimate-pi, with the sysroot, the program and any arguments for `pond bench`."""

import collections
import itertools
import math
import re
import sys

from frame import CORES, Frame, Program, output

Board = collections.namedtuple("Board", "name model gigahertz copied_gigabytes_a_second")
# LLVM times the Cortex-A76 as an A57. The Neoverse N1 is the A76's server twin, and has a model of its own.
BOARDS = [Board("Pi 3", "cortex-a53", 1.2, 1.2), Board("Pi 4", "cortex-a72", 1.5, 2.4),
          Board("Pi 5", "neoverse-n1", 2.4, 5.5)]
SAMPLES, SAMPLE_LENGTH = 40, 1500
# Fluids are traced at 720p, to be quick. `copies` is how often a picture passes through memory: writing it is half.
Case = collections.namedtuple("Case", "name arguments size copies")
GUARDED = ["--set", "general.flash_guard=on"]
CASES = [Case("scribble", ["scribble"], (1920, 1080), 0.5), Case("lens", ["lens"], (1920, 1080), 1)] + [
    Case(f"water, {quality}", ["water", "--set", f"water.quality={quality}"], (1280, 720), 1.5)
    for quality in ("high", "medium", "low")] + [Case("ink", ["ink"], (1280, 720), 1.5)]
# The governor's steps for each screen, from the best down, and the most of a 60 Hz frame that it leaves one to take.
LADDERS = {"1920 × 1080": [(1920, 1080), (1280, 720), (960, 540)], "720 × 1280": [(720, 1280), (480, 853)],
           "800 × 480": [(800, 480), (533, 320)]}
BEARABLE_MS = 0.9 * 1000 / 60


def cycles_an_instruction(frame, blocks):
    """For each board, from stretches spread evenly over the instructions of these blocks."""
    ends = list(itertools.accumulate(len(frame.code[block]) for block in blocks))
    step, stretches, due = max(SAMPLE_LENGTH, ends[-1] // SAMPLES), [], 0
    for block, end in zip(blocks, ends):
        if end > due:
            stretches.append([])
            due += step
        if len(stretches[-1]) < SAMPLE_LENGTH:
            stretches[-1] += frame.code[block]
    source = "".join("# LLVM-MCA-BEGIN\n" + "\n".join(lines) + "\n# LLVM-MCA-END\n" for lines in stretches)
    reports = [output(
        "llvm-mca-19", "-mtriple=aarch64", f"-mcpu={board.model}", "-iterations=1", "-all-views=false",
        "-summary-view", "-skip-unsupported-instructions=lack-sched", given=source) for board in BOARDS]
    return [sum(map(int, re.findall(r"Total Cycles: +(\d+)", report))) / sum(map(len, stretches)) for report in reports]


def count(frame, blocks, pattern=""):
    return sum(times * sum(bool(re.search(pattern, line)) for line in frame.code[block])
               for block, times in collections.Counter(blocks).items())


def millions_of_cycles(frame, blocks):
    return [ratio * count(frame, blocks) / 1e6 for ratio in cycles_an_instruction(frame, blocks)]


def short(name):
    name = re.sub(r"^.*(?: of | for )(?=\(extension|Raster|Scenes)|\(extension in \w+\):| in conformance.*", "", name)
    return re.sub(r"[(<].*", "", name)[-44:]


def print_functions(program, arguments):
    frame = Frame(program, arguments)
    names = {block: short(program.function(block)) for block in frame.code}
    functions = collections.defaultdict(list)
    for block in frame.blocks:
        functions[names[block]].append(block)
    total = count(frame, frame.blocks)
    print(f"{'millions of':44}{'instructions':>13}{'on stack':>10}" + "".join(f"{b.model:>13}" for b in BOARDS))
    for name, blocks in sorted([*functions.items(), ("all", frame.blocks)], key=lambda item: -count(frame, item[1])):
        if count(frame, blocks) > total / 100:
            spills = count(frame, blocks, r"\[(sp|x29)\b")
            print(f"{name:44}{count(frame, blocks) / 1e6:13.2f}{spills / 1e6:10.2f}"
                  + "".join(f"{cycles:13.1f}" for cycles in millions_of_cycles(frame, blocks)), flush=True)


def print_row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def print_heading(*cells):
    print_row(*cells, *(board.name for board in BOARDS))
    print("|---" * (len(cells) + len(BOARDS)) + "|")


class Estimate:
    def __init__(self, program, case):
        frame = Frame(program, [*case.arguments, "--size", "{}x{}".format(*case.size), *GUARDED])
        self.case, self.instructions = case, count(frame, frame.blocks)
        self.serial_share = count(frame, frame.serial) / self.instructions
        self.serial, self.shared = (millions_of_cycles(frame, blocks) for blocks in (frame.serial, frame.shared))

    def milliseconds(self, size):
        """On each board. Shared work follows the number of pixels; serial work does not, and has one core."""
        growth = math.prod(size) / math.prod(self.case.size)
        megabytes = self.case.copies * math.prod(size) * 4 / 1e6
        return [(serial + shared * growth / CORES) / board.gigahertz + megabytes / board.copied_gigabytes_a_second
                for board, serial, shared in zip(BOARDS, self.serial, self.shared)]


def spelled(time):
    return f"{time:.{0 if time >= 10 else 1}f} ms"


def settling(estimates, sizes, board):
    """The first step that a board can bear. The size goes down once before any detail does."""
    steps = [(sizes[0], estimates[0])] + [(sizes[1], estimate) for estimate in estimates]
    for size, estimate in steps + [(size, estimates[-1]) for size in sizes[2:]]:
        time = estimate.milliseconds(size)[board]
        words = "{} × {}".format(*size) + estimate.case.name.removeprefix(estimate.case.name.split(",")[0])
        if time <= BEARABLE_MS:
            return f"{words} ({spelled(time)})"
    return f"{words}, half rate ({spelled(time)})"


def print_tables(program):
    estimates = collections.defaultdict(list)
    print_heading("`pond bench`", "traced at", "instructions", "serial")
    for case in CASES:
        estimate = Estimate(program, case)
        estimates[case.arguments[0]].append(estimate)
        print_row(case.name, "{} × {}".format(*case.size), f"{estimate.instructions / 1e6:.0f} M",
                  f"{estimate.serial_share:.0%}", *map(spelled, estimate.milliseconds((1920, 1080))))
    print()
    print_heading("scene", "screen")
    for scene in ("water", "ink", "lens"):
        for screen, sizes in LADDERS.items():
            print_row(f"`{scene}`", screen, *(settling(estimates[scene], sizes, board) for board in range(len(BOARDS))))


if __name__ == "__main__":
    if len(sys.argv) > 3:
        print_functions(Program(*sys.argv[1:3]), sys.argv[3:])
    else:
        print_tables(Program(*sys.argv[1:3]))

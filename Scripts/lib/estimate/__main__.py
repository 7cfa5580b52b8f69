"""Run by Scripts/estimate-pi, with the sysroot, the program and any arguments for `pond bench`."""

import collections
import itertools
import re
import sys

from frame import Frame, Program, output

Board = collections.namedtuple("Board", "name model gigahertz copied_gigabytes_a_second")
# LLVM times the Cortex-A76 as an A57. The Neoverse N1 is the A76's server twin, and has a model of its own.
BOARDS = [Board("Pi 3", "cortex-a53", 1.2, 1.2), Board("Pi 4", "cortex-a72", 1.5, 2.4),
          Board("Pi 5", "neoverse-n1", 2.4, 5.5)]
CORES = 4
SAMPLES, SAMPLE_LENGTH = 40, 1500
# Each with how many times its picture passes through memory, in copies: writing it alone is half of one.
CASES = [(["scribble"], 0.5), (["lens"], 1), (["water"], 1.5)]
FRAME_MEGABYTES = 1920 * 1080 * 4 / 1e6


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


def print_table(program):
    print("| `pond bench` | instructions | cycles: A53, A72, A76 | " + " | ".join(b.name for b in BOARDS) + " |")
    print("|---" * (3 + len(BOARDS)) + "|")
    for arguments, copies in CASES:
        frame = Frame(program, arguments)
        cycles = millions_of_cycles(frame, frame.blocks)
        times = [spent / board.gigahertz / CORES + copies * FRAME_MEGABYTES / board.copied_gigabytes_a_second
                 for board, spent in zip(BOARDS, cycles)]
        print(f"| `{' '.join(arguments)}` | {count(frame, frame.blocks) / 1e6:.0f} M | "
              + ", ".join(f"{spent:.0f}" for spent in cycles) + " M | "
              + " | ".join(f"{time:.{0 if time >= 10 else 1}f} ms" for time in times) + " |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) > 3:
        print_functions(Program(*sys.argv[1:3]), sys.argv[3:])
    else:
        print_table(Program(*sys.argv[1:3]))

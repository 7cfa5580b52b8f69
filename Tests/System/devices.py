"""Input devices for the guest: evemu descriptions, and the events of fingers on them."""

from machine import wait_for

SYN, KEY, REL, ABS = 0, 1, 2, 3
X, Y, PRESSURE, SLOT, MT_X, MT_Y, TRACKING_ID = 0, 1, 0x18, 0x2F, 0x35, 0x36, 0x39
BTN_LEFT, BTN_TOOL_PEN, BTN_TOOL_FINGER, BTN_TOUCH = 0x110, 0x140, 0x145, 0x14A
REPORT, MT_REPORT = (SYN, 0, 0), (SYN, 2, 0)
POINTER, DIRECT, ACCELEROMETER = 0, 1, 6
UNITS = 10000


def mask(prefix, bits):
    data = sum(1 << bit for bit in bits).to_bytes(max(bits, default=0) // 64 * 8 + 8, "little")
    return [f"{prefix} {data[start:start + 8].hex(' ')}" for start in range(0, len(data), 8)]


def describe(name, keys=(), axes=(), relative=(), properties=(DIRECT,), minimum=0, resolution=0, ranges=None):
    kinds = {KEY: keys, REL: relative, ABS: axes}
    lines = ["# EVEMU 1.2", f"N: {name}", "I: 0003 1234 5678 0001", *mask("P:", properties)]
    lines += mask("B: 00", [SYN] + [kind for kind, codes in kinds.items() if codes])
    for kind, codes in kinds.items():
        lines += mask(f"B: {kind:02x}", codes)
    limits = {SLOT: (0, 9), TRACKING_ID: (0, 65535), **(ranges or {})}
    lines += ["A: %02x %d %d 0 0 %d" % (axis, *limits.get(axis, (minimum, UNITS - 1)), resolution) for axis in axes]
    return "\n".join(lines) + "\n"


def touchscreen(name="Test Panel", **options):
    return describe(name, keys=[BTN_TOUCH], axes=[X, Y, SLOT, MT_X, MT_Y, TRACKING_ID], **options)


def events(frames, gap=0.02):
    return "".join(
        f"E: {index * gap + 0.000001:.6f} {kind:04x} {code:04x} {value}\n"
        for index, frame in enumerate(frames) for kind, code, value in [*frame, REPORT])


def place(u, v, x=MT_X, y=MT_Y):
    return [(ABS, x, round(u * UNITS)), (ABS, y, round(v * UNITS))]


def land(slot, u, v):
    return [(ABS, SLOT, slot), (ABS, TRACKING_ID, slot + 1), *place(u, v)]


def move(slot, u, v):
    return [(ABS, SLOT, slot), *place(u, v)]


def lift(slot):
    return [(ABS, SLOT, slot), (ABS, TRACKING_ID, -1)]


def tap(*places):
    """All at once, a finger each."""
    return [sum((land(slot, *at) for slot, at in enumerate(places)), []), sum(map(lift, range(len(places))), [])]


def drag(paths, steps):
    """Each path takes 0…1 to a place."""
    def frame(action, step):
        return sum((action(slot, *path(step / steps)) for slot, path in enumerate(paths)), [])
    return [frame(land, 0), *(frame(move, step + 1) for step in range(steps)), sum(map(lift, range(len(paths))), [])]


class Device:
    """A uinput device, plugged in until `unplug`."""

    def __init__(self, machine, description):
        self.machine = machine
        self.process, log = machine.start(f"evemu-device {machine.write(description)}")
        self.node = wait_for(lambda: "/dev/input" in log.read_text() and log.read_text().split()[-1], "the device")
        machine.run("udevadm settle")

    def command(self, frames, gap=0.02):
        return f"evemu-play {self.node} <{self.machine.write(events(frames, gap))}"

    def play(self, frames, gap=0.02):
        self.machine.run(self.command(frames, gap))

    def unplug(self):
        self.machine.attempt(f"kill {self.process}; while [ -e {self.node} ]; do sleep 0.05; done; udevadm settle")

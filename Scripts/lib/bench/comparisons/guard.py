"""What the flash guard adds to a frame of the scribble, and of water."""

from timing import compare, pond

GUARD = ("--set", "general.flash_guard=on")


def run():
    runs = {
        "scribble": pond(frames=100), "scribble, guarded": pond(*GUARD, frames=100),
        "water": pond("water", frames=100), "water, guarded": pond("water", *GUARD, frames=100),
    }
    compare("guard", runs, [("scribble, guarded", "scribble"), ("water, guarded", "water")])

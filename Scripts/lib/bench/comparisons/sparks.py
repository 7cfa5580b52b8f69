"""Ten mirrored fingers of sparks, beside the scribble."""

from timing import compare, pond


def run():
    runs = {"scribble": pond(frames=100), "sparks": pond("sparks", frames=100)}
    compare("sparks", runs, [("sparks", "scribble")])

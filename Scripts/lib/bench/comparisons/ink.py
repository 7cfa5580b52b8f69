"""A whole frame of ink, beside the same cv2.remap that water is timed against."""

from comparisons.water import remap
from timing import compare, pond


def run():
    runs = {
        "cv2.remap": remap(),
        "Pond": pond("ink", frames=60),
        "Pond, on paper": pond("ink", "--set", "ink.style=paper", frames=60),
        "Pond, two threads": pond("ink", threads=2, frames=60),
    }
    compare("ink", runs, [("Pond", "cv2.remap"), ("Pond, on paper", "cv2.remap"), ("Pond", "Pond, two threads")])

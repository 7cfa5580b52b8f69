"""A whole frame of water, beside the same cv2.remap that lens is timed against."""

import cv2
import numpy
from comparisons.lens import wave_maps
from timing import HEIGHT, WIDTH, compare, pond, timed


def remap():
    cv2.setNumThreads(1)
    picture = numpy.random.default_rng(1).integers(0, 256, (HEIGHT, WIDTH, 4), dtype=numpy.uint8)
    maps = wave_maps()
    target = numpy.empty_like(picture)
    return timed(lambda _: cv2.remap(picture, *maps, cv2.INTER_LINEAR, target, cv2.BORDER_REPLICATE), range(40))


def run():
    high, medium, low = (
        pond("water", "--set", f"water.quality={quality}", frames=60) for quality in ("high", "medium", "low"))
    # The machine's speed drifts, so the highest quality runs between the two that it is compared with.
    runs = {
        "cv2.remap": remap(), "Pond, high": high, "Pond, high, two threads": pond("water", threads=2, frames=60),
        "Pond, medium": medium, "Pond, low": low,
    }
    ratios = [(f"Pond, {quality}", "cv2.remap") for quality in ("high", "medium", "low")]
    compare("water", runs, ratios + [("Pond, high", "Pond, high, two threads")])

"""Ten waves through a picture, beside one bilinear cv2.remap that is given its map for free."""

import math

import cv2
import numpy
from timing import HEIGHT, WIDTH, compare, pond, timed


def wave_maps(count=10, scale=1.35):
    """Where each pixel looks in the workload's first frame."""
    y, x = numpy.mgrid[:HEIGHT, :WIDTH].astype(numpy.float32)
    across, down = x.copy(), y.copy()
    for index in range(count):
        dx, dy = x - (960 + 700 * math.sin(1.3 * index)), y - (540 + 400 * math.sin(2.21 * index))
        distance = numpy.hypot(dx, dy) + 1e-3
        time = numpy.maximum(0, (index + 0.5) / count - distance / (1200 * scale))
        amount = 12 * scale * numpy.sin(15 * time) * numpy.exp(-8 * time) / distance
        across += amount * dx
        down += amount * dy
    return across, down


def run():
    cv2.setNumThreads(1)
    picture = numpy.random.default_rng(1).integers(0, 256, (HEIGHT, WIDTH, 4), numpy.uint8)
    result = numpy.empty_like(picture)

    def remap(maps):
        cv2.remap(picture, *maps, cv2.INTER_LINEAR, dst=result, borderMode=cv2.BORDER_REPLICATE)
    runs = {"cv2.remap": timed(remap, [wave_maps()] * 40), "Pond": pond("lens", frames=80)}
    compare("lens", runs, [("Pond", "cv2.remap")])

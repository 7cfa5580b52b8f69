"""A thousand rings, beside three libraries that stroke circles."""

import math

import blend2d
import cairo
import skia
from timing import HEIGHT, WIDTH, compare, pond, timed

PALETTE = [0x76D6FF, 0xD676FF, 0x76FFD6, 0xFF76D6, 0xFFD676, 0xD6FF76]


def scribble_rings(frame, count=1000):
    rings = []
    for index in range(count):
        k, age = index + frame, 1 - (index + 0.5) / count
        color = [(PALETTE[k % 6] >> shift & 255) / 255 * (1 - age) + age for shift in (16, 8, 0)]
        rings.append((960 + 700 * math.sin(0.013 * k), 540 + 400 * math.sin(0.0221 * k), 560 * age, (*color, 0.5)))
    return rings


def blend2d_rings():
    image = blend2d.BLImage(WIDTH, HEIGHT)
    context = blend2d.BLContext(image)
    context.stroke_width = 2

    def draw(rings, image=image):
        context.set_fill_style((1.0, 1.0, 1.0, 1.0))
        context.fill_all()
        for x, y, radius, color in rings:
            context.set_stroke_style(color)
            context.stroke_circle(x, y, radius)
        context.flush()
    return draw


def skia_rings():
    surface = skia.Surface(WIDTH, HEIGHT)
    paint = skia.Paint(AntiAlias=True, Style=skia.Paint.kStroke_Style, StrokeWidth=2)

    def draw(rings):
        canvas = surface.getCanvas()
        canvas.clear(skia.ColorWHITE)
        for x, y, radius, color in rings:
            paint.setColor4f(skia.Color4f(*color))
            canvas.drawCircle(x, y, radius, paint)
    return draw


def cairo_rings():
    context = cairo.Context(cairo.ImageSurface(cairo.FORMAT_RGB24, WIDTH, HEIGHT))
    context.set_line_width(2)

    def draw(rings):
        context.set_source_rgb(1, 1, 1)
        context.paint()
        for x, y, radius, color in rings:
            context.set_source_rgba(*color)
            context.arc(x, y, radius, 0, 2 * math.pi)
            context.stroke()
    return draw


def run():
    frames = [scribble_rings(frame) for frame in range(10, 200, 20)]
    turns = {f"Pond, turned {angle}": pond("--set", f"display.rotation={angle}") for angle in (90, 180, 270)}
    runs = {
        "Cairo": timed(cairo_rings(), frames[::3]),
        "Skia": timed(skia_rings(), frames[::3]),
        "Blend2D": timed(blend2d_rings(), frames),
        "Pond": pond(),
        "Pond, two threads": pond(threads=2),
        **turns,
        "Pond, 10,000 rings": pond("--count", "10000", frames=30),
    }
    slower = ["Cairo", "Skia", "Blend2D", *turns, "Pond, 10,000 rings"]
    compare("scribble", runs, [(name, "Pond") for name in slower] + [("Pond", "Pond, two threads")])

#!/usr/bin/env python3
"""Prints the picture that a scene.test expects, traced by brute force from an eye at X Y Z.

It refuses an eye for which a ray passes so near an edge that rounding could decide a pixel.
"""

import math
import sys
from collections.abc import Iterator

Vector = tuple[float, ...]

WIDTH, HEIGHT = 24, 16
LIGHT = (-0.48, 0.8, -0.36)
# The centre and the three radii of each.
ELLIPSOIDS = [((-1.5, 1.0, 1.0), (1.0, 1.0, 1.0)), ((2.0, 0.75, 2.5), (1.5, 0.75, 1.0))]
FENCE_ROWS = ["1111", "1001", "0110", "1010"]


def dot(a: Vector, b: Vector) -> float:
    return sum(x * y for x, y in zip(a, b, strict=True))


def along(origin: Vector, direction: Vector, t: float) -> Vector:
    return tuple(o + t * d for o, d in zip(origin, direction, strict=True))


def over(a: Vector, b: Vector) -> Vector:
    return tuple(x / y for x, y in zip(a, b, strict=True))


def hits(origin: Vector, direction: Vector) -> Iterator[tuple[float, Vector, float]]:
    """The distance, normal and albedo of every surface on a line."""
    t = -origin[1] / direction[1]
    x, _, z = along(origin, direction, t)
    if abs(x) < 6 and abs(z) < 6:
        yield t, (0, 1, 0), 0.5 + 0.25 * ((math.floor(x / 2) + math.floor(z / 2)) % 2)
    # The fence is 3 wide and 2 high, and stands in z = -1 from x = 0.5.
    t = (-1 - origin[2]) / direction[2]
    x, y, _ = along(origin, direction, t)
    column, row = (x - 0.5) / 3 * 4, y / 2 * 4
    if 0 <= column < 4 and 0 <= row < 4 and FENCE_ROWS[int(row)][int(column)] == "1":
        yield t, (0, 0, -1), 0.9
    for centre, radii in ELLIPSOIDS:
        start, step = over(along(origin, centre, -1), radii), over(direction, radii)
        a, b = dot(step, step), dot(start, step)
        discriminant = b * b - a * (dot(start, start) - 1)
        if discriminant > 0:
            t = (-b - math.sqrt(discriminant)) / a
            yield t, over(along(start, step, t), radii), 1


def shade(eye: Vector, x: float, y: float) -> float:
    direction = ((x - WIDTH / 2) / 20, (HEIGHT / 2 - y) / 20 - 0.4, 1)
    nearest = min((hit for hit in hits(eye, direction) if hit[0] > 0.01), default=None)
    if nearest is None:
        return 0
    t, normal, albedo = nearest
    is_shadowed = any(hit[0] > 0.01 for hit in hits(along(eye, direction, t), LIGHT))
    lit = 0 if is_shadowed else max(0, dot(normal, LIGHT) / math.hypot(*normal))
    return 99 * albedo * (0.2 + 0.8 * lit)


def pixel(eye: Vector, x: int, y: int) -> str:
    offsets = (0.4995, 0.5, 0.5005)
    near = [shade(eye, x + dx, y + dy) for dx in offsets for dy in offsets]
    if max(near) - min(near) > 0.4:
        sys.exit(f"pixel {x}, {y} is on an edge")
    return f"{near[4]:2.0f}"


def main() -> None:
    eye = tuple(float(argument) for argument in sys.argv[1:])
    rows = (",".join(pixel(eye, x, y) for x in range(WIDTH)) for y in range(HEIGHT))
    print(",\n".join("      " + row for row in rows))


if __name__ == "__main__":
    main()

"""The flat drawings that a biome's `symbol` names. Each is about 28 units wide."""

from locations.render.svg import fill, placed, stroke

PALM = (
    "M-1 0q.4-6 .4-11q-4 0-6.6 4q-.4-5 5.4-5.6q-3-2-6.4-.6q3-4 7.6-.6q0-3.4 3-4.6q-1.6 2-1.6 4.4"
    "q4.4-2.4 7 1.6q-3.4-1.4-6.2-.2q5 1.4 4.4 6q-2.4-4-6-4.4q.4 5 .2 11z"
)
ACACIA = "M-.8 0l.2-5l-4.4-4h-4.5q1-3 5-3.4q4-2 9 0q4 .4 5 3.4h-4.5l-4.2 4l.2 5zM-3-9l3.1 2.8l3-2.8z"
"""Trees about 16 units high that stand on their origin."""
_BROADLEAF = "M-1 0v-3.4a4 4 0 0 1-4-6a5 5.4 0 1 1 10 0a4 4 0 0 1-4 6v3.4z"


def pictogram(symbol: str, dark: str, light: str) -> str:
    match symbol:
        case "swell":
            swell = "q2.7 3.4 5.5 0" * 3
            return stroke(f"M-11-2{swell}M-5.5 5{swell}", dark, 1.3)
        case "wave":
            return stroke("M-9 2q3-3.4 6 0t6 0t6 0", dark, 1.3)
        case "tuft":
            blades = "M-6 1v-5M-8.4 1l-1.8-3.6M-3.6 1l1.8-3.6M6 8v-5M3.6 8l-1.8-3.6M8.4 8l1.8-3.6"
            return stroke(blades, dark, 1.2)
        case "firs":
            firs = (_fir(-8, 7, 0.85), _fir(8, 7, 0.85), _fir(0, 11, 1.1))
            return "".join(fill(fir, dark, stroke=light, stroke_width=0.8) for fir in firs)
        case "mounds":
            mounds = ("M-3 3q8-17 17 0z", "M-14 8q9-20 19 0z")
            sheen = stroke("M-9.5 5q2-4 4.5-4.6", light, 1.1)
            return "".join(fill(mound, dark, stroke=light, stroke_width=1) for mound in mounds) + sheen
        case "peaks":
            front = fill("M-15 10l12-20l12 20z", dark, stroke=light, stroke_width=0.9)
            sheen = fill("M-3-7.6l-9.6 16.2h5.4l3.4-6l-1.4-3.4z", light)
            return fill("M1 10l7-14l8 14z", dark) + front + sheen
        case "reeds":
            reeds = stroke("M0 4v-11M-3 4l-2.6-8M3 4l2.6-8M-11 4.5h22M-7 8.5h6M3 8.5h6", dark, 1.2)
            return reeds + stroke("M0-8v3.4M-5.8-4.8l.8 2.6M5.8-4.8l-.8 2.6", dark, 2.6)
        case "dunes":
            return stroke("M-12 2q6-1 9-6q3 5 8 5M-4 9q6-1 9-6q3 5 8 5", dark, 1.3)
        case "flake":
            return stroke("M0-7v16M-7-3l14 8M7-3l-14 8", dark, 1.3)
        case "trees":
            trees = ((-8, 7, 0.85), (8, 7, 0.85), (0, 11, 1.1))
            return "".join(
                fill(_BROADLEAF, dark, stroke=light, stroke_width=0.8, transform=placed(*each))
                for each in trees
            )
        case "palms":
            palms = (placed(-6, 9, 0.9, -8), placed(5, 11, 1.1, 6))
            return "".join(fill(PALM, dark, transform=each) for each in palms)
        case "acacias":
            return fill(ACACIA, dark, transform=placed(0, 9, 1.25))
        case "shrubs":
            bush = "m-5 0a2.6 2.6 0 0 1 1.6-4.4a3.5 3.5 0 0 1 6.8 0a2.6 2.6 0 0 1 1.6 4.4z"
            return fill(f"M-6 1{bush}M6 8{bush}", dark) + stroke("M2 0h8M-11 8h7", dark, 1)
        case "moss":
            return stroke("M-11 1q2-4 4 0q2-4 4 0M2 8q2-4 4 0q2-4 4 0M2-2h7M-9 8h6", dark, 1.2)
        case "heather":
            stems = stroke("M-6 3v-5M-6 3l-4-4M-6 3l4-4M6 9v-5M6 9l-4-4M6 9l4-4", dark, 1)
            return stems + stroke("M-6-4h.1M-11-2h.1M-1-2h.1M6 2h.1M1 4h.1M11 4h.1", dark, 2.6)
        case "cinders":
            return fill("M-13 3l3-7l3 3l2-5l3 9zM0 9l3-5l2 2l3-7l4 10zM4-4l2-4l2 4z", dark)
        case _:
            return stroke("M0-4h.1M-6 5h.1M6 5h.1", dark, 4)


def _fir(x: float, y: float, size: float) -> str:
    outline = ((1, 0), (1, -3), (6, -3), (2.6, -8.4), (4.4, -8.4), (0, -17))
    points = [*outline, *((-across, down) for across, down in outline[-2::-1])]
    return "M" + "L".join(f"{x + across * size:.1f} {y + down * size:.1f}" for across, down in points) + "z"

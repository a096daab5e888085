"""The flat drawings that a biome's `symbol` names. Each is about 28 units wide."""

from locations.render.svg import fill, stroke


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
        case _:
            return stroke("M0-4h.1M-6 5h.1M6 5h.1", dark, 4)


def _fir(x: float, y: float, size: float) -> str:
    outline = ((1, 0), (1, -3), (6, -3), (2.6, -8.4), (4.4, -8.4), (0, -17))
    points = [*outline, *((-across, down) for across, down in outline[-2::-1])]
    return "M" + "L".join(f"{x + across * size:.1f} {y + down * size:.1f}" for across, down in points) + "z"

"""Mixing colours that are given as CSS text."""

from PIL import ImageColor


def mix(color: str, other: str, share: float) -> str:
    """The colour that lies `share` of the way from one to the other."""
    pairs = zip(ImageColor.getrgb(color)[:3], ImageColor.getrgb(other)[:3], strict=True)
    return "#" + bytes(min(max(round(a + (b - a) * share), 0), 255) for a, b in pairs).hex()


def lighten(color: str, light: float) -> str:
    """The colour made warmer and lighter as `light` goes up to 1, or cooler and darker down to −1."""
    return mix(color, "#fff8e0" if light > 0 else "#14121c", abs(light))

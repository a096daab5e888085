"""Makes a picture small enough for an MCP client. Common ones refuse an answer of more than 1 MB."""

from io import BytesIO

from PIL import Image

# Base64 makes it 960,000 characters, which leaves room for the rest of the answer.
MAX_PICTURE_BYTES = 720_000


def within_limit(png: bytes) -> bytes:
    """The PNG as it is if it fits. Otherwise it gets a palette of 256 colours, and then fewer pixels."""
    if len(png) <= MAX_PICTURE_BYTES:
        return png
    with Image.open(BytesIO(png)) as opened:
        original = opened.convert("RGB")
    scale = 1.0
    while len(png) > MAX_PICTURE_BYTES:
        size = max(1, round(original.width * scale)), max(1, round(original.height * scale))
        packed = BytesIO()
        resized = original.resize(size, Image.Resampling.LANCZOS)
        resized.quantize(256, Image.Quantize.FASTOCTREE).save(packed, "PNG")
        png = packed.getvalue()
        scale *= 0.95 * (MAX_PICTURE_BYTES / len(png)) ** 0.5
    return png

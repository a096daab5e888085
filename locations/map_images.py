"""A picture that serves as a location's map, and its decoding. Importing this loads no imaging library."""

import re
from collections.abc import Callable, Mapping
from dataclasses import InitVar, dataclass
from io import BytesIO
from math import ceil, floor
from typing import TYPE_CHECKING

from locations.errors import Forbidden, InvalidInput

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_BYTES = 48 * 2**20
MAX_PIXELS = 8192 * 8192
MAX_WEBP_PIXELS = 6000 * 6000
"""Its decoder holds four copies of the pixels."""
MAX_SIDE = 16384


@dataclass(frozen=True)
class MapImage:
    """A row of `location_images`.

    The file is no field, so that it stays out of whatever prints or serialises a sheet: it is the whole
    picture, of which a party may have seen only a part.
    """

    sha256: str
    pixels_per_cell: float
    content: InitVar[bytes]
    seen: Mapping[int, int] | None = None
    """For a party, the cells that it has seen: by y, a number in which the bit x is set."""

    def __post_init__(self, content: bytes) -> None:
        vars(self)["_content"] = content

    def whole_file(self) -> bytes:
        """The file as it was imported, which a party may not have."""
        if self.seen is not None:
            raise Forbidden("A party gets only the part of a picture that it has seen.")
        content: bytes = vars(self)["_content"]
        return content

    def pixels(self, blank: str) -> "Image":
        """The picture, with the colour `blank` on every pixel that touches an unseen cell."""
        picture, scale = decode(vars(self)["_content"]), self.pixels_per_cell
        picture.info.clear()
        if self.seen is None:
            return picture
        columns, rows = (ceil(side / scale) for side in picture.size)
        for y in range(rows):
            bits = f"{self.seen.get(y, 0):0{columns}b}"[::-1]
            for run in re.finditer("0+", bits):
                left, top = floor(run.start() * scale), floor(y * scale)
                picture.paste(blank, (left, top, ceil(run.end() * scale), ceil((y + 1) * scale)))
        return picture


def image_format(content: bytes) -> str | None:
    """`PNG`, `JPEG` or `WebP`, by the file's first bytes."""
    if content.startswith(b"RIFF") and content[8:12] == b"WEBP":
        return "WebP"
    return "PNG" if content.startswith(b"\x89PNG") else "JPEG" if content.startswith(b"\xff\xd8") else None


def decode(content: bytes) -> "Image":
    """The picture in RGB, upright and on white. It is refused before decoding if it is past a limit."""
    from PIL import ImageOps, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

    # Not `Image.open`, whose own limit on pixels is a warning that names no size.
    openers: dict[str, Callable[[BytesIO], Image]] = {
        "PNG": PngImagePlugin.PngImageFile,
        "JPEG": JpegImagePlugin.JpegImageFile,
        "WebP": WebPImagePlugin.WebPImageFile,
    }
    if (format := image_format(content)) is None:
        raise InvalidInput("The picture is not a PNG, JPEG or WebP file.")
    if len(content) > MAX_BYTES:
        raise InvalidInput(f"The picture is larger than the limit of {MAX_BYTES:,} bytes. Save it as a JPEG.")
    try:
        image = openers[format](BytesIO(content))
        most = MAX_WEBP_PIXELS if format == "WebP" else MAX_PIXELS
        if image.width * image.height > most or max(image.size) > MAX_SIDE:
            raise InvalidInput(
                f"The picture has {image.width:,}×{image.height:,} pixels, and the limit is {MAX_SIDE:,}"
                f" a side and {most:,} in all. Scale it down."
            )
        ImageOps.exif_transpose(image, in_place=True)
        return _in_rgb(image)
    except (InvalidInput, MemoryError):
        raise
    except Exception as error:  # Pillow raises many kinds of error on a damaged file.
        raise InvalidInput(f"The {format} picture is cut off or damaged ({error}).") from None


def _in_rgb(image: "Image") -> "Image":
    from PIL import Image

    if image.mode.startswith("I"):  # 16 bits of grey, which a conversion would clip.
        image = image.point(lambda value: value / 256).convert("L")
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    clear = image if image.mode == "RGBA" else image.convert("RGBA")
    white = Image.new("RGB", image.size, "white")
    white.paste(clear, mask=clear)
    return white

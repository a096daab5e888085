"""The fonts for a picture's text: the packaged Source Serif Pro, the user's file and the installed ones."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from hashlib import blake2b
from pathlib import Path
from weakref import WeakValueDictionary

import uharfbuzz as hb  # type: ignore[import-untyped]
from fontTools.pens.svgPathPen import SVGPathPen  # type: ignore[import-untyped]

from locations.errors import InvalidInput

FAMILY = "Source Serif Pro"
EM = 1000
FACES = {"r": "Regular", "b": "Semibold", "i": "It", "j": "SemiboldIt"}
FONT_VARIABLE = "LOCATIONS_FONT"

_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_OUTLINE_TABLES = {"glyf", "CFF ", "CFF2"}
_COLOR_TABLES = {"COLR", "CBDT", "sbix", "SVG "}

_by_key: "WeakValueDictionary[str, Font]" = WeakValueDictionary()
_chosen: "ContextVar[Font | None]" = ContextVar("font", default=None)


class Font:
    """One face of a font file, measured in thousandths of an em. `key` names it in the ids of an SVG."""

    def __init__(self, key: str, path: Path, face: hb.Face) -> None:
        self.key, self.path = key, path
        self.shaper = hb.Font(face)
        self.shaper.scale = (EM, EM)
        tables = set(face.table_tags)
        self.has_outlines = bool(tables & _OUTLINE_TABLES) and not tables & _COLOR_TABLES
        self._outlines: dict[int, str] = {}

    def covers(self, letters: str) -> bool:
        return all(self.shaper.get_nominal_glyph(ord(letter)) for letter in letters)

    def outline(self, glyph: int) -> str:
        """A glyph's SVG path, with y upwards. It is empty for a space."""
        if glyph not in self._outlines:
            pen = SVGPathPen(None, ntos=lambda value: str(round(value)))
            self.shaper.draw_glyph_with_pen(glyph, pen)
            self._outlines[glyph] = pen.getCommands()
        return self._outlines[glyph]


def font_by_key(key: str) -> Font:
    return _by_key[key]


@cache
def packaged_font(face: str) -> Font:
    """The face of the packaged font that has this key in `FACES`."""
    path = Path(__file__).with_name("typeface") / f"SourceSerifPro-{FACES[face]}.ttf"
    return _registered(face, path, hb.Face(path.read_bytes()))


@contextmanager
def using_font(path: str | os.PathLike[str] | None) -> Iterator[None]:
    """Within this block, `chosen_font` is this file. A file that is no font is refused at once."""
    token = _chosen.set(chosen_font() if path is None else _read(path, "The font"))
    try:
        yield
    finally:
        _chosen.reset(token)


def chosen_font() -> Font | None:
    """The font of the enclosing `using_font`, else the one that the environment names, if any."""
    named = os.environ.get(FONT_VARIABLE)
    return _chosen.get() or (_read(named, f"The font in {FONT_VARIABLE}") if named else None)


@cache
def installed_fonts() -> tuple[Font, ...]:
    """The machine's fonts, those that suit a map first. They are listed once in each process."""
    files = {
        Path(parent, name)
        for folder in font_folders()
        for parent, _, names in os.walk(folder)
        for name in names
        # The LastResort font of macOS claims every letter, and draws each as a box.
        if name.lower().endswith(_SUFFIXES) and not name.startswith("LastResort")
    }
    fonts = []
    for path in files:
        try:
            face = hb.Face(hb.Blob.from_file_path(path))
        except (hb.HarfBuzzError, UnicodeError):  # An unreadable file must not stop every picture.
            continue
        fonts.append(_registered(_digest(os.fsencode(path)), path, face))
    return tuple(sorted(fonts, key=_preference))


def font_folders() -> list[str]:
    """Where Linux, macOS and Windows keep fonts."""
    shared = os.environ.get("XDG_DATA_DIRS", "").split(os.pathsep)
    data = [os.environ.get("XDG_DATA_HOME") or "~/.local/share", *shared, "/usr/local/share", "/usr/share"]
    folders = [f"{folder}/fonts" for folder in data if folder]
    folders += ["~/.fonts", "~/Library/Fonts", "/Library/Fonts", "/System/Library/Fonts"]
    for variable, inside in (("SYSTEMROOT", "Fonts"), ("LOCALAPPDATA", "Microsoft/Windows/Fonts")):
        if variable in os.environ:
            folders.append(f"{os.environ[variable]}/{inside}")
    return [*dict.fromkeys(map(os.path.expanduser, folders))]


def _preference(font: Font) -> tuple[object, ...]:
    """Upright before slanted, regular before bold or narrow, and serif before the rest."""
    style, name = font.shaper.get_style_value, font.path.name.lower()
    return (
        bool(style(hb.StyleTag.ITALIC) or style(hb.StyleTag.SLANT_ANGLE)),
        "mono" in name,
        abs(style(hb.StyleTag.WEIGHT) - 400) + abs(style(hb.StyleTag.WIDTH) - 100),
        "serif" not in name,
        font.path,
    )


def _read(file: str | os.PathLike[str], subject: str) -> Font:
    try:
        path = Path(file).expanduser().absolute()
        if not path.is_file():
            raise InvalidInput(f"{subject}, {file}, is not a file.")
        status = path.stat()
        font = _parsed(path, status.st_mtime_ns, status.st_size)
    except (OSError, RuntimeError, TypeError) as error:
        raise InvalidInput(f"{subject}, {file}, cannot be read: {error}.") from None
    if not (font.has_outlines and len(font.shaper.face.unicodes)):
        raise InvalidInput(
            f"{subject}, {file}, is not a TrueType or OpenType font with plain outlines. "
            "Use a .ttf, .otf or .ttc file."
        )
    return font


@lru_cache(maxsize=4)
def _parsed(path: Path, _modified: int, _size: int) -> Font:
    content = path.read_bytes()
    return _registered(_digest(os.fsencode(path) + content), path, hb.Face(content))


def _registered(key: str, path: Path, face: hb.Face) -> Font:
    return _by_key.setdefault(key, Font(key, path, face))


def _digest(content: bytes) -> str:
    return blake2b(content, digest_size=5).hexdigest()

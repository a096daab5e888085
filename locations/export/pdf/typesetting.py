"""Runs Typst on a template, in a temporary folder that holds all that the template may read.

Users' text reaches a template only as strings in a JSON file, so it is never read as markup.
"""

import json
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typst

from locations.export.pdf.options import PAPERS, PrintOptions, check_pages
from locations.notices import notify
from locations.render.fonts import FAMILY, FONT_VARIABLE, chosen_font, installed_fonts, packaged_font
from locations.render.frames import Drawing
from locations.render.output import to_svg
from locations.render.text_shaper import missing_scripts
from locations.values import Location

_MAP_TEXT = re.compile("<text [^>]*>([^<]*)")
_TOO_LONG = "too many pages: "
"""How the templates' error begins."""


class Typesetter:
    """Collects the maps of one PDF, and then sets its pages."""

    def __init__(self, folder: Path, location: Location, options: PrintOptions) -> None:
        self._folder, self._location, self._options = folder, location, options
        self._maps = 0
        self._map_letters: set[str] = set()

    def add_map(self, svg: str, *, repeated: bool = False) -> str:
        """Stores a map for the template, and returns its file's name.

        A `repeated` map becomes a PDF first. Typst stores that once, and an SVG on every page that shows it.
        """
        self._maps += 1
        file = self._folder / f"map-{self._maps}.svg"
        file.write_text(svg, "utf-8")
        self._map_letters.update(*_MAP_TEXT.findall(svg))
        if repeated:
            page = self._compile("map", {"file": file.name}, _fonts())
            file = file.with_suffix(".pdf")
            file.write_bytes(page)
        return file.name

    def pdf(self, template: str, data: Mapping[str, Any]) -> bytes:
        """The finished file. It holds no date, so the same data gives the same bytes."""
        letters = "".join(
            filter(str.isprintable, self._map_letters.union(json.dumps(data, ensure_ascii=False)))
        )
        if scripts := missing_scripts(letters):
            notify(
                f"No font on this machine has some of the characters in {', '.join(scripts)}, so the PDF "
                "shows boxes. Install a font that has them, such as one of the Noto family, "
                f"or name a font file in the environment variable {FONT_VARIABLE}."
            )
        fonts, families = self._fonts_for(letters)
        common = {
            "paper": PAPERS[self._options.paper],
            "audience": "Players’ handout" if self._options.handout else "Game master’s copy",
            "families": families,
        }
        try:
            return self._compile(template, {**common, **data}, fonts)
        except typst.TypstError as error:
            if _TOO_LONG in error.message:
                check_pages(self._location, int(error.message.rpartition(_TOO_LONG)[2]))
            raise

    def _fonts_for(self, letters: str) -> tuple[typst.Fonts, list[str]]:
        """The fonts that have these letters, and their families in the order in which pictures try them."""
        packaged, families = packaged_font("r"), [FAMILY]
        folders = [packaged.path.parent]
        lacking = {each for each in letters if not packaged.covers(each)}
        for font in filter(None, (chosen_font(), *installed_fonts()) if lacking else ()):
            if covered := set(filter(font.covers, lacking)):
                lacking -= covered
                # Typst reads whole folders, so each font gets one of its own.
                folders.append(self._folder / f"font-{len(folders)}")
                folders[-1].mkdir()
                shutil.copyfile(font.path, folders[-1] / "font.ttf")
                families += _fonts(folders[-1]).families()
        return _fonts(*folders), families

    def _compile(self, template: str, data: Mapping[str, Any], fonts: typst.Fonts) -> bytes:
        (self._folder / "data.json").write_text(json.dumps(data), "utf-8")
        main = self._folder / f"{template}.typ"
        return typst.compile(main, root=self._folder, font_paths=fonts, pdf_tags=False)


@contextmanager
def typesetter(location: Location, options: PrintOptions) -> Iterator[Typesetter]:
    with TemporaryDirectory(prefix="locations-pdf-") as folder:
        for template in Path(__file__).with_name("templates").glob("*.typ"):
            shutil.copyfile(template, Path(folder, template.name))
        yield Typesetter(Path(folder), location, options)


def as_svg(drawing: Drawing) -> str:
    return to_svg(drawing, (round(drawing.frame.width), round(drawing.frame.height)))


def _fonts(*folders: Path) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=False, include_embedded_fonts=False, font_paths=list(folders))

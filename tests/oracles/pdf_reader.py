"""Reads a PDF with Poppler's programs, which share no code with what wrote it."""

import io
import re
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

needs_poppler = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="Install poppler-utils.")


class Pdf:
    def __init__(self, content):
        self.content = content

    def _run(self, *command):
        done = subprocess.run(command, input=self.content, capture_output=True, check=True)
        assert not done.stderr
        return done.stdout

    def sizes(self):
        """Each page's width and height in inches."""
        info = self._run("pdfinfo", "-l", "9999", "-").decode()
        return [(float(w) / 72, float(h) / 72) for w, h in re.findall(r"size: +([\d.]+) x ([\d.]+)", info)]

    def texts(self):
        """Each page's words, with single spaces and without direction marks."""
        text = re.sub("[\u200e\u202a-\u202c]", "", self._run("pdftotext", "-raw", "-", "-").decode())
        return [" ".join(page.split()) for page in text.split("\f")[:-1]]

    def words(self):
        """Each word with its right edge, in inches."""
        found = re.findall(
            r'xMax="([\d.]+)"[^>]*>([^<]*)<', self._run("pdftotext", "-bbox", "-", "-").decode()
        )
        return [(word, float(right) / 72) for right, word in found]

    def fonts(self):
        """The names of the embedded fonts."""
        return re.findall(r"^[A-Z]{6}\+(\S+)", self._run("pdffonts", "-").decode(), re.MULTILINE)

    def pixels(self, page, dpi):
        """The page as `[y, x, colour]`. The first page is 1."""
        ppm = self._run("pdftoppm", "-r", str(dpi), "-f", str(page), "-l", str(page), "-")
        return np.asarray(Image.open(io.BytesIO(ppm))).astype(int)

    def bookmarks(self):
        """The depth, title and page of each."""

        def walk(outline, depth):
            for each in outline:
                if each.tag == "item":
                    yield depth, each.text, int(each.get("page"))
                else:
                    yield from walk(each, depth + 1)

        xml = self._run("pdftohtml", "-xml", "-i", "-q", "-stdout", "-", "unused")
        return list(walk(ElementTree.fromstring(xml).find("outline"), 1))

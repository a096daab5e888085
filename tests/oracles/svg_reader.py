"""Reads an SVG as a viewer would: where its letters and lines end up."""

import math
import re
from functools import cache
from xml.etree import ElementTree

from fontTools.misc.transform import Transform
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path
from shapely import STRtree, polygons

SVG = "{http://www.w3.org/2000/svg}"


def _transform(text):
    total = Transform()
    for name, numbers in re.findall(r"(\w+)\(([^)]*)\)", text or ""):
        values = [float(each) for each in numbers.split()]
        if name == "matrix":
            total = total.transform(values)
        else:
            total = getattr(total, name)(*([math.radians(values[0])] if name == "rotate" else values))
    return total


@cache
def _ink(d):
    pen = BoundsPen(None)
    parse_path(d, pen)
    left, top, right, bottom = pen.bounds
    return (left, top), (right, top), (right, bottom), (left, bottom)


class Picture:
    def __init__(self, svg):
        self.root = ElementTree.fromstring(svg)
        self.ids = {each.get("id"): each for each in self.root.iter() if each.get("id")}
        self.size = [float(each) for each in self.root.get("viewBox").split()[2:]]
        self._placed = {}
        self._place(self.root, Transform())

    def _place(self, element, above):
        self._placed[element] = here = above.transform(_transform(element.get("transform")))
        for child in element:
            if child.tag != f"{SVG}defs":
                self._place(child, here)

    def find(self, class_):
        return [each for each in self.root.iter() if each.get("class") == class_ and each in self._placed]

    def words(self, class_=None):
        """All the text, or that inside the elements of one class."""
        groups = self.find(class_) if class_ else [self.root]
        return [text.text for group in groups for text in group.iter(f"{SVG}text")]

    def origin(self, use):
        return self._placed[use].transformPoint((float(use.get("x", 0)), float(use.get("y", 0))))

    def markers(self):
        """Where each place is drawn, by its id."""
        return {int(each.get("data-id")): self.origin(each.find(f"{SVG}use")) for each in self.find("place")}

    def lines(self, path):
        """The points of each part of a path of straight steps."""
        pen, lines = RecordingPen(), []
        parse_path(path.get("d"), pen)
        for verb, points in pen.value:
            if verb == "moveTo":
                lines.append([])
            lines[-1] += self._placed[path].transformPoints(points)
        return lines

    def letters(self):
        """The words of the label, the label, and the box around the ink, for every letter."""
        for label in self.find("text"):
            for use in label.findall(f"{SVG}use"):
                shape = self.ids[use.get("href")[1:]]
                to_sheet = self._placed[use].translate(float(use.get("x", 0)), 0)
                corners = to_sheet.transform(_transform(shape.get("transform"))).transformPoints(
                    _ink(shape.get("d"))
                )
                yield label.find(f"{SVG}text").text, label, corners

    def collisions(self):
        """The pairs of labels whose letters touch."""
        words, labels, corners = zip(*self.letters(), strict=True)
        boxes = polygons(corners)
        pairs = STRtree(boxes).query(boxes, predicate="intersects").T
        return {(words[a], words[b]) for a, b in pairs if a < b and labels[a] is not labels[b]}

    def cut_off(self):
        """The labels that leave the sheet."""
        width, height = self.size
        return {
            words
            for words, _, corners in self.letters()
            for x, y in corners
            if not (0 <= x <= width and 0 <= y <= height)
        }

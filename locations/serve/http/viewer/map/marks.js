// Draws marks over the map. They keep their size on screen however far it is zoomed.

import { h } from "../vendor/preact.js";

/** The looks that have no outline. */
const WASHES = ["stroke", "fog"];
const FLAG = "M0-5C-3-13-11-18-11-27a11 11 0 0 1 22 0C11-18 3-13 0-5z";

/** @param {Mark} mark @param {import("./camera.js").Camera} camera */
export function drawMark(mark, camera) {
  const { picture } = camera;
  const { look, place, label, color } = mark;
  /** @param {number} x @param {number} y */
  const onScreen = (x, y) => {
    const point = camera.toScreen(picture.project({ x, y }));
    return `${point.x.toFixed(1)} ${point.y.toFixed(1)}`;
  };
  /** @param {string} d @param {Child} [more] */
  const outlined = (d, more) =>
    h(
      "g",
      { class: `mark ${look}`, style: color && { "--mark": color } },
      more,
      h("path", { class: "halo", d }),
      h("path", { class: "line", d }),
    );

  if (mark.line) return outlined(`M${mark.line.map(([x, y]) => onScreen(x + 0.5, y + 0.5)).join("L")}`);
  const ground = place && !label ? picture.drawing.areas.filter((area) => area.location_id === place.id) : [];
  const rects = mark.rects ?? ground.flatMap((area) => area.rects);
  if (rects.length) {
    const corners = rects.map(([x, y, w, t]) => [
      onScreen(x, y),
      onScreen(x + w, y),
      onScreen(x + w, y + t),
      onScreen(x, y + t),
    ]);
    const area = corners.map((each) => `M${each.join("L")}z`).join("");
    if (WASHES.includes(look)) return outlined("", h("path", { class: "area", d: area }));
    const rim =
      rects.length === 1
        ? area
        : rimOf(rects)
            .map(([x, y, toX, toY]) => `M${onScreen(x, y)}L${onScreen(toX, toY)}`)
            .join("");
    return outlined(rim, h("path", { class: "area", d: area }));
  }
  const spot = mark.at ? picture.project(mark.at) : place && picture.spotOf(place);
  if (!spot) return null;
  const { x, y } = camera.toScreen(spot);
  const radius = label ? 9 : 15;
  const shape =
    look === "end"
      ? [h("path", { class: "solid", d: FLAG })]
      : label
        ? [h("circle", { class: "solid", r: radius })]
        : ["halo", "line"].map((part) => h("circle", { class: part, r: radius }));
  const words = label && h("text", { y: look === "end" ? -23 : 4 }, label);
  return h("g", { class: `mark ${look}`, transform: `translate(${x} ${y})` }, shape, words);
}

/**
 * The sides of the rectangles' cells that no other cell shares, each from one corner to another.
 * @param {Rect[]} rects
 */
function rimOf(rects) {
  /** @type {Map<string, Rect>} */
  const sides = new Map();
  const flip = (/** @type {Rect} */ ...side) => sides.delete(String(side)) || sides.set(String(side), side);
  for (const [left, top, width, height] of rects) {
    for (let x = left; x < left + width; x++) for (const y of [top, top + height]) flip(x, y, x + 1, y);
    for (let y = top; y < top + height; y++) for (const x of [left, left + width]) flip(x, y, x, y + 1);
  }
  return [...sides.values()];
}
